//! Tests of the three pasted files.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod isaac;
mod maze_tower;
mod paste;
mod properties;
mod rpg;
mod samples;
#[cfg(target_os = "linux")]
mod streams;
