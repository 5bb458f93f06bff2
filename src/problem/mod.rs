//! What the judge needs of any problem.

pub mod saving;
pub mod shrink;
pub mod text;

use anyhow::{Result, ensure};
use itertools::Itertools;
use rand::SeedableRng;

/// The source of random inputs: the same sequence on every platform.
pub type Random = rand_chacha::ChaCha8Rng;

/// A pasted file and its reference model.
pub struct Problem {
    /// The name of its binary and of its folder in `cases`.
    pub name: &'static str,
    /// The pasted file's output for an input, or its refusal.
    pub run: fn(&[u8]) -> Result<String, String>,
    pub model: &'static dyn Model,
}

impl Problem {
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

/// A slow, literal reading of a statement. The first four methods are all that `judge` and `stress`
/// need; the others make their reports more useful.
pub trait Model: Sync {
    /// For a compiled language.
    fn limits(&self) -> Limits;

    /// The right output; `None` if the input has none, or is beyond what the model can work out.
    fn answer(&self, input: &str) -> Option<String>;

    /// Whether the statement allows the input, byte for byte, and leaves no doubt about its answer.
    fn allows(&self, input: &str) -> bool;

    /// An allowed input, from tiny at `size` 0 to the statement's limits at `size` 100.
    fn random_input(&self, random: &mut Random, size: usize) -> String;

    /// Built-in cases that have no file of their own: the name and the input of each.
    fn listed_inputs(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Strictly smaller inputs to try in place of an allowed one, the boldest first.
    fn smaller_inputs(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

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
