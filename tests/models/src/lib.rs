//! Each problem's statement, read literally: its rules, random inputs, and smaller versions of an
//! input. Nothing here depends on a pasted file, or agreement between the two would mean nothing.

pub mod digest;
pub mod isaac;
pub mod maze_tower;
pub mod numbered;
pub mod rpg;
pub mod shrink;
pub mod workloads;

use anyhow::{Context, Result, bail};
use rand::SeedableRng;

/// The text of [`digest`], to be built beside a pasted file.
pub const DIGEST_SOURCE: &str = include_str!("digest.rs");

/// The source of random inputs: the same sequence on every platform.
pub type Random = rand::rngs::ChaCha8Rng;

/// The model of one of our three problems.
pub fn named(problem: &str) -> Option<&'static dyn Model> {
    match problem {
        "isaac" => Some(&isaac::Isaac),
        "rpg" => Some(&rpg::Rpg),
        "maze-tower" => Some(&maze_tower::MazeTower),
        _ => None,
    }
}

/// Each input of one of our problems, with its right output.
pub fn answered(problem: &str, inputs: &[String]) -> Result<Vec<(String, String)>> {
    let model = named(problem).context("it has no model")?;
    let pair = |input: &String| match model.answer(input) {
        Some(answer) => Ok((input.clone(), answer)),
        None => bail!("{input:?} has no answer"),
    };
    inputs.iter().map(pair).collect()
}

/// A slow, literal reading of a statement.
pub trait Model: Sync {
    /// The right output; `None` if the input has none.
    fn answer(&self, input: &str) -> Option<String>;

    /// Whether the statement allows the input, byte for byte, and leaves no doubt about its answer.
    fn allows(&self, input: &str) -> bool;

    /// An allowed input, from tiny at `size` 0 to the statement's limits at `size` 100.
    fn random_input(&self, random: &mut Random, size: usize) -> String;

    /// Strictly smaller inputs to try in place of an allowed one, the boldest first.
    fn smaller_inputs(&self, input: &str) -> Vec<String>;

    /// Whether the real judge seems to have no such input, though the statement allows it.
    fn is_unusual(&self, _input: &str) -> bool {
        false
    }
}

/// Input number `run` of the endless sequence that `seed` names. Sizes rise over each hundred runs.
pub fn nth_input(model: &dyn Model, seed: u64, run: u64) -> String {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(run);
    model.random_input(&mut random, (run % 100) as usize + 1)
}

/// All the numbers of an input, none of which may be negative.
fn numbers(input: &str) -> Option<Vec<usize>> {
    input
        .split(|c: char| c.is_whitespace() || c == '\u{FEFF}')
        .filter(|token| !token.is_empty())
        .map(|token| token.parse::<i64>().ok()?.try_into().ok())
        .collect()
}
