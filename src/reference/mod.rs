//! Slow, literal models of the three statements. They share no logic with the submissions.
//!
//! Each model takes its statement's rules as a value, so a misreading is a change to one field.

pub mod isaac;
pub mod maze_tower;
pub mod rpg;

use crate::problem::{Model, Problem, nth_input, text};
use anyhow::{Context, Result};
use itertools::iproduct;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub static PROBLEMS: &[Problem] = &[
    Problem {
        name: "isaac",
        run: crate::isaac::run,
        model: &isaac::Isaac,
    },
    Problem {
        name: "rpg",
        run: crate::rpg::run,
        model: &rpg::Rpg,
    },
    Problem {
        name: "maze-tower",
        run: crate::maze_tower::run,
        model: &maze_tower::MazeTower,
    },
];

pub fn problem_named(name: &str) -> Option<&'static Problem> {
    PROBLEMS.iter().find(|problem| problem.name == name)
}

/// An input from a file, or else from stdin. It is cut off once no submission would take it.
pub fn read_input(file: Option<&Path>) -> Result<Vec<u8>> {
    const TOO_LONG: u64 = 5 << 20;
    let read = |source: &mut dyn Read| -> io::Result<Vec<u8>> {
        let mut input = Vec::new();
        text::decoded(source)
            .take(TOO_LONG)
            .read_to_end(&mut input)?;
        Ok(input)
    };
    match file {
        Some(path) => File::open(path)
            .and_then(|mut file| read(&mut file))
            .with_context(|| format!("cannot read {path:?}")),
        None => read(&mut io::stdin()).context("cannot read stdin"),
    }
}

/// Built-in cases that are drawn with no aim, for the faults that nobody thought of. They are small,
/// so that even a slow program runs them at once.
fn unaimed_inputs(model: &dyn Model) -> Vec<(String, String)> {
    const SEEDS: [u64; 2] = [1001, 1002];
    const RUNS: u64 = 30;
    let draws = iproduct!(0..RUNS, SEEDS).map(|(run, seed)| nth_input(model, seed, run));
    let case = |(number, input)| (format!("random-{number:02}"), input);
    (1..).zip(draws).map(case).collect()
}

/// All the numbers of an input, none of which may be negative.
fn numbers(input: &str) -> Option<Vec<usize>> {
    input
        .split(|c: char| c.is_whitespace() || c == '\u{FEFF}')
        .filter(|token| !token.is_empty())
        .map(|token| token.parse::<i64>().ok()?.try_into().ok())
        .collect()
}
