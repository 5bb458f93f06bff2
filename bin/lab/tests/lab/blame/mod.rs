//! One fault gives one rule, that of the step which does the damage. These programs' faults are not
//! matched by the catalogue, so the examination alone finds them.

mod isaac;
mod maze_tower;
mod outside;
mod rpg;
