//! The three pasted files, mounted as modules, and the harness around them.
//!
//! The lasting interface is [`isaac`], [`rpg`] and [`maze_tower`]. The hidden modules are visible only
//! because this package's own binaries, tests and benchmarks need them.
//!
//! ```
//! use isaac::isaac::{dungeon::Dungeon, map, run, seed::Seed, solver};
//!
//! let dungeon = Dungeon::generate(Seed::parse(b"ZZZZ-ZZZZ").unwrap()).unwrap();
//! assert!(solver::can_clear(&dungeon));
//! assert_eq!(run(b"ZZZZ-ZZZZ\n").unwrap(), format!("CLEAR\n{}", map::draw(&dungeon)));
//! assert!(run(b"000S-DLXF\n").unwrap_err().contains("no dungeon"));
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

#[doc(hidden)]
pub mod explore;
#[doc(hidden)]
pub mod judge;
#[doc(hidden)]
pub mod problem;
#[doc(hidden)]
pub mod reference;
mod seed_text;
#[cfg(test)]
mod solver_tests;
