//! The three problems: for each its pasted file, its model and its limits.

use anyhow::{Context, Result, ensure};
use casebook::text;
use itertools::{Itertools, iproduct};
use models::{Model, nth_input};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A pasted file and its reference model.
pub struct Problem {
    /// The name of its binary and of its folder in `cases`.
    pub name: &'static str,
    /// The pasted file's output for an input, or its refusal.
    pub run: fn(&[u8]) -> Result<String, String>,
    pub model: &'static dyn Model,
    /// For a compiled language.
    pub limits: Limits,
}

impl Problem {
    /// Built-in cases that have no file of their own: the name and the input of each.
    pub fn listed_inputs(&self) -> Vec<(String, String)> {
        if self.name != "isaac" {
            return unaimed_inputs(self.model);
        }
        let seeds = text::listed_words(include_str!("../../../cases/isaac/seeds.txt"));
        seeds
            .map(|seed| (format!("seed-{seed}"), format!("{seed}\n")))
            .collect()
    }

    /// Fails if the pasted file is itself wrong on an allowed input. The model is too slow to
    /// answer every input, but no program is blamed before it has been asked.
    pub fn check_own_answer(&self, input: &str) -> Result<()> {
        ensure!(
            (self.run)(input.as_bytes()).ok() == self.model.answer(input),
            "our own solution of {} differs from its reference model on the input `{}`, so it \
             cannot judge yours; mend it with the help of `cargo test`, and rebuild isaac-lab",
            self.name,
            text::clipped(&input.split_whitespace().join(" "), 200)
        );
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub seconds: f64,
    pub megabytes: u64,
}

pub static PROBLEMS: &[Problem] = &[
    Problem {
        name: "isaac",
        run: crate::isaac::run,
        model: &models::isaac::Isaac,
        limits: Limits {
            seconds: 0.5,
            megabytes: 1024,
        },
    },
    Problem {
        name: "rpg",
        run: solutions::rpg::run,
        model: &models::rpg::Rpg,
        limits: Limits {
            seconds: 2.0,
            megabytes: 128,
        },
    },
    Problem {
        name: "maze-tower",
        run: solutions::maze_tower::run,
        model: &models::maze_tower::MazeTower,
        limits: Limits {
            seconds: 1.0,
            megabytes: 256,
        },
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
