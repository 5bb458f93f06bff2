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

// A file is left out once a plain `fn main` has replaced it; see tests/mounting/build.rs.
// In a module, a pasted file's `main` is dead code; built as a binary, it is checked in full.
// All three paths start with `../`, so that cargo-mutants can skip this second sight of them.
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
