//! The three pasted files, mounted as modules, and the lab around them.
//!
//! The lasting interface is [`isaac`], [`rpg`] and [`maze_tower`], which need no feature and no
//! other crate. The hidden modules of the `lab` feature are visible only because this package's own
//! binaries, tests and benchmarks need them.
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

// In a module, a pasted file's `main` is dead code; built as a binary, it is checked in full.
// All three paths start with `../`, so that cargo-mutants can skip this second sight of them.
#[path = "../src/main.rs"]
#[allow(dead_code)]
pub mod isaac;
#[path = "../bin/maze_tower.rs"]
#[allow(dead_code)]
pub mod maze_tower;
#[path = "../bin/rpg.rs"]
#[allow(dead_code)]
pub mod rpg;

#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod diagnosis;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod explore;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod judge;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod problem;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod reference;
