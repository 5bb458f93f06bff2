//! Each problem's rules with mistakes switched in.

pub mod maze_tower;
pub mod rpg;
