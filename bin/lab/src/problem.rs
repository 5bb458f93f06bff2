//! The three problems: for each its pasted file, its model and its limits.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use itertools::iproduct;
use judge::problem::settings::Settings;
use judge::run::Limits;
use judge::text;
use models::{Model, nth_input};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const JUDGES: &str = include_str!("../../../cases/judges.toml");

/// A pasted file and its reference model.
pub struct Problem {
    /// The name of its binary and of its folder in `cases`.
    pub name: &'static str,
    /// The pasted file's output for an input, or its refusal.
    pub run: fn(&[u8]) -> Result<String, String>,
    pub model: &'static dyn Model,
    /// Its folder in `cases`.
    pub files: Dir<'static>,
}

impl Problem {
    /// Built-in cases that have no file of their own: the name and the input of each.
    pub fn listed_inputs(&self) -> Vec<(String, String)> {
        if self.name != "isaac" {
            return unaimed_inputs(self.model);
        }
        let seeds = text::listed_words(include_str!("../../../cases/isaac/seeds.txt"));
        let case = |seed: &str| (format!("seed-{seed}"), format!("{seed}\n"));
        seeds.map(case).collect()
    }

    /// The model's answer, if the input is valid and within the limits of the pasted file.
    pub fn answer(&self, input: &[u8]) -> Option<String> {
        let text = std::str::from_utf8(input).ok()?;
        let is_valid = self.model.allows(text) || (self.run)(input).is_ok();
        is_valid.then(|| self.model.answer(text))?
    }

    /// For a compiled language.
    pub fn limits(&self) -> Result<Limits> {
        let file = self.files.get_file(Settings::FILE);
        let text = file.and_then(|file| file.contents_utf8()).unwrap_or("");
        Ok(Settings::parse(text, || Ok(JUDGES.into()))?.limits())
    }
}

pub static PROBLEMS: &[Problem; 3] = &[
    Problem {
        name: "isaac",
        run: crate::isaac::run,
        model: &models::isaac::Isaac,
        files: include_dir!("$CARGO_MANIFEST_DIR/../../cases/isaac"),
    },
    Problem {
        name: "rpg",
        run: solutions::rpg::run,
        model: &models::rpg::Rpg,
        files: include_dir!("$CARGO_MANIFEST_DIR/../../cases/rpg"),
    },
    Problem {
        name: "maze-tower",
        run: solutions::maze_tower::run,
        model: &models::maze_tower::MazeTower,
        files: include_dir!("$CARGO_MANIFEST_DIR/../../cases/maze-tower"),
    },
];

pub fn problem_named(name: &str) -> Option<&'static Problem> {
    PROBLEMS.iter().find(|problem| problem.name == name)
}

/// An input from a file, or else from stdin. It is cut off once no submission would take it.
pub(crate) fn read_input(file: Option<&Path>) -> Result<Vec<u8>> {
    const TOO_LONG: u64 = 5 << 20;
    let complaint = || {
        file.map_or("cannot read stdin".into(), |path| {
            format!("cannot read {path:?}")
        })
    };
    let source: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path).with_context(complaint)?),
        None => Box::new(io::stdin()),
    };
    let mut input = Vec::new();
    let read = text::decoded(source).take(TOO_LONG).read_to_end(&mut input);
    read.map(|_| input).with_context(complaint)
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
