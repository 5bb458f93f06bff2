//! The three pasted files, mounted as modules: [`isaac`], [`rpg`] and [`maze_tower`].
//!
//! ```
//! use isaac::isaac::dungeon::{Dungeon, Kind};
//! use isaac::isaac::{map, run, solver};
//!
//! let dungeon = Dungeon::generate("ZZZZ-ZZZZ".parse()?)?;
//! assert!(solver::can_clear(&dungeon));
//! assert!(dungeon.rooms().any(|room| room.kind == Kind::Shop));
//! assert_eq!(run(b"ZZZZ-ZZZZ\n")?, format!("CLEAR\n{}", map::draw(&dungeon)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A `#[test]` in a pasted file runs with its binary, and must not run a second time here.
#![cfg(not(test))]

// src/build.rs sets `mounted` for each file that compiles as a module.
//
// Dead code is allowed because nothing here calls a file's `main`.
//
// cargo-mutants meets each file twice, as a binary and as a module. It is told to skip the paths
// that begin with `src/../`, which is why even `main.rs` is reached through `../`.
#[cfg(mounted = "isaac")]
#[path = "../src/main.rs"]
#[allow(dead_code)]
pub mod isaac;
#[cfg(mounted = "maze-tower")]
#[path = "../bin/maze_tower.rs"]
#[allow(dead_code)]
pub mod maze_tower;
#[cfg(mounted = "rpg")]
#[path = "../bin/rpg.rs"]
#[allow(dead_code)]
pub mod rpg;
