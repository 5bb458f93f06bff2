//! The one judge behind `cargo test`, the benchmarks and the lab. It knows no problem by name.
//!
//! The work goes through four steps:
//!
//! 1. [`find`] the problems, their settings and their cases.
//! 2. [`build`] a file as its online judge would.
//! 3. [`run`] a program under limits, with all that it starts.
//! 4. Give the [`verdict`]. That is done in [`verdict::Rules::judge`].
//!
//! A [`solution::Solution`] is a problem's file, built and ready to be judged: on a stored [`case`],
//! in a [`stress`] test, on a [`batch`] of inputs, or for [`timing`]. What goes wrong is told as a
//! [`failure::Failure`]. The other modules are tools for files and text.

pub mod batch;
pub mod build;
pub mod case;
pub mod data;
pub mod driver;
pub mod failure;
pub mod find;
mod generator;
pub mod helper;
pub mod overflow;
pub mod pairs;
pub mod run;
pub mod saving;
pub mod say;
pub mod shell;
pub mod solution;
pub mod stress;
pub mod temporary;
pub mod timed;
pub mod timing;
pub mod verdict;

pub use judge_text as text;
