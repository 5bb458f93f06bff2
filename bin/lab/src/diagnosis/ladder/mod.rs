//! An examination rule by rule, for a problem whose answer is one number.
//!
//! The rules are the rungs of a ladder, and each input needs some of them. A rung is tried on
//! inputs that need it and otherwise only rungs that the program has passed (`climb`). A failure
//! is shrunk, and traced to one rung (`blame`). Inputs that need that rung are then left out, so
//! one fault is reported once, and a second fault can still be found.

mod blame;
mod climb;

use super::examinee::{Examinee, Pace, Trial};
use super::finding::{Finding, Id, Rule};
use super::outside;
use anyhow::Result;
use itertools::Itertools;

/// A longer input gets the whole time limit.
const SMALL_INPUT: usize = 256;

/// A situation that an input may hold, and the rule that it calls on.
pub type Rung<Situation> = (Situation, Kind, Id, &'static str);

/// The rungs are tried kind by kind, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A fault here shows on the inputs that need the rung, and on no others.
    Plain,
    /// Likewise, and it can only make the answer too high, or too low.
    TooHigh,
    TooLow,
    /// A fault here shows only through plain rungs, so it is trusted until those have been tried.
    Latent,
    /// Its inputs would bring out a latent fault too.
    Late,
    /// Its inputs are large, so a stall on one is slowness.
    Large,
}

/// One phase of the game that an input describes.
pub struct Phase<Situation> {
    pub situations: Vec<Situation>,
    /// Allowed inputs whose games are the rest of this one. The last phase has none.
    pub sequels: Vec<String>,
}

/// Something that an input has more or less of: its name after a number, and how to count it.
pub type Measure = (&'static str, fn(&str) -> usize);

pub struct Ladder<Situation: 'static> {
    /// From the most basic up; at most 64.
    pub rungs: &'static [Rung<Situation>],
    /// Those of an allowed input.
    pub situations: fn(&str) -> Vec<Situation>,
    /// The first few phases of an allowed input, if the problem has phases.
    pub phases: fn(&str) -> Vec<Phase<Situation>>,
    /// Allowed inputs, many and mostly small, from which the probes are chosen.
    pub inputs: fn() -> Vec<String>,
    /// Allowed inputs that differ a little from this one, without being smaller.
    pub neighbours: fn(&str) -> Vec<String>,
    pub measures: &'static [Measure],
    pub most_findings: usize,
}

/// One bit for each rung.
type Rungs = u64;

/// A rung, by its index, that a program fails with the witness and passes without.
pub struct Accusation {
    pub rung: usize,
    pub witness: Trial,
    /// `None` for a stall on a large input, which is too dear to trace.
    pub like_input: Option<String>,
}

impl<Situation: PartialEq + Sync> Ladder<Situation> {
    /// The finding, under the rung's own rule unless the problem knows a better one.
    pub fn finding(&self, program: &Examinee, charge: &Accusation, rule: Option<Rule>) -> Finding {
        let (witness, (_, kind, id, text)) = (&charge.witness, &self.rungs[charge.rung]);
        // Whatever does anything needs the first rung, so a stall there says nothing about its rule.
        let is_slow = (*kind == Kind::Large || charge.rung == 0) && witness.has_stalled();
        let own_rule = if is_slow { outside::TIME } else { (*id, *text) };
        let mut finding = Finding::new(rule.unwrap_or(own_rule), witness);
        finding.like_input.clone_from(&charge.like_input);
        if *kind == Kind::Large {
            finding.notes.extend(self.threshold(program, witness));
        }
        finding
    }

    /// A sentence on the measure from which on the program fails most often. Only failures that end
    /// like the witness count, and none may have less of it.
    fn threshold(&self, program: &Examinee, witness: &Trial) -> Option<String> {
        let sizes = self.rungs_where(|rung| rung.1 == Kind::Large);
        let (passes, mut failures): (Vec<_>, Vec<_>) =
            program.trials().iter().partition(|trial| trial.is_right());
        failures.retain(|trial| trial.reply.ending == witness.reply.ending);
        failures.retain(|trial| self.needs(&trial.input) & sizes != 0);
        let thresholds = self.measures.iter().filter_map(|&(name, count)| {
            let least = failures.iter().map(|trial| count(&trial.input)).min()?;
            let passed = passes.iter().map(|trial| count(&trial.input));
            let (below, above): (Vec<_>, Vec<_>) = passed.partition(|&value| value < least);
            Some((above.len(), name, least, below.into_iter().max()?))
        });
        let (_, name, least, most_passed) = thresholds.min()?;
        Some(format!(
            "It was seen to fail from {least} {name} on; it passes with {most_passed}."
        ))
    }

    fn needs(&self, input: &str) -> Rungs {
        let situations = (self.situations)(input);
        self.rungs_where(|rung| situations.contains(&rung.0))
    }

    fn rungs_where(&self, holds: impl Fn(&Rung<Situation>) -> bool) -> Rungs {
        let indices = self.rungs.iter().positions(holds);
        indices.map(|index| 1 << index).sum()
    }
}

/// `None` if the time for the examination is used up.
pub fn probe(program: &mut Examinee, input: &str) -> Result<Option<Trial>> {
    let is_small = input.len() <= SMALL_INPUT;
    program.trial(input, if is_small { Pace::Brief } else { Pace::Full })
}

fn first_where(
    program: &mut Examinee,
    inputs: impl IntoIterator<Item = String>,
    suits: fn(&Trial) -> bool,
) -> Result<Option<Trial>> {
    for input in inputs {
        if let Some(trial) = probe(program, &input)?.filter(suits) {
            return Ok(Some(trial));
        }
    }
    Ok(None)
}
