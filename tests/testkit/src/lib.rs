//! What the tests of the pasted files, of the harness and of the lab share.

mod command;
pub mod memory;
mod scratch;

pub use command::{Check, DEADLINE, Ran, command, finish, holds_within, in_time, wait_until};
pub use scratch::Scratch;

use judge::problem::Problem;
use judge::trial::solution::Solution;
use std::path::PathBuf;

/// A problem's pasted file, built.
pub fn binary(problem: &str) -> PathBuf {
    let built = Problem::named(problem).and_then(Solution::of);
    built.unwrap_or_else(|error| panic!("{error:#}")).program
}

/// So many rounds of a random test, times the factor in `THOROUGH` if that is set.
pub fn rounds(quick: u32) -> u32 {
    let factor = std::env::var("THOROUGH").map_or(1, |factor| factor.parse().unwrap());
    quick * factor
}
