//! How the right answer to an input comes about, step by step.

pub mod isaac;
pub mod maze_tower;
pub mod rpg;
