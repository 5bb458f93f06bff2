//! A stored case: an input with an answer, a snapshot, both or neither.

use crate::data::Data;
use crate::find::folder::Files;
use crate::find::snapshot::{self, Record};
use crate::run::Run;
use crate::solution::Solution;
use anyhow::Result;

/// A run with which nothing is wrong, unless its snapshot says so.
pub struct Checked {
    /// As the solution got it.
    pub input: Data,
    pub run: Run,
    /// The checker's or the interactor's.
    pub message: String,
    /// Unless the case has no snapshot and needs none.
    pub recording: Option<Recording>,
}

pub struct Recording {
    pub stored: Option<Record>,
    pub found: Record,
    pub matches: bool,
}

/// An answer is judged on the input as a judge would hold it, whatever editor saved it. A snapshot is
/// of a run on the file's very bytes, so it can pin how odd input is handled.
pub fn check(solution: &Solution, case: &Files) -> Result<Checked> {
    let stored = Record::stored(&snapshot::path(&solution.problem.name, &case.name))?;
    let was_refused = stored.as_ref().is_some_and(Record::is_a_refusal);
    let (raw, has_a_referee) = (Data::stored(&case.input)?, solution.rules.has_a_referee());
    let (mut input, mut message) = (raw.clone(), String::new());
    let (run, is_decided) = match &case.answer {
        None if solution.settings().refuses(&case.name) => (solution.refuse(&raw)?, false),
        None if was_refused => (solution.answer_or_refuse(&raw)?, false),
        None if !has_a_referee => (solution.judge(&raw, None)?.run, false),
        file => {
            // A snapshot is an output that was once accepted, so a checker may take it as the answer.
            let answer = match file {
                Some(path) => Some(Data::stored(path)?.cleaned()?),
                None => stored
                    .as_ref()
                    .map(|record| Data::of(record.gist()))
                    .transpose()?,
            };
            input = raw.cleaned()?;
            let mut judgement = solution.judge(&input, answer.as_ref())?;
            if stored.is_some() && !has_a_referee && input.path() != raw.path() {
                (judgement, input) = (solution.judge(&raw, answer.as_ref())?, raw);
            }
            message = judgement.message;
            (judgement.run, true)
        }
    };
    let mut recording = None;
    if stored.is_some() || !is_decided {
        let found = Record::of(&run)?;
        let is_alike = |stored: &Record| are_alike(solution, stored, &found);
        let matches = (is_decided && has_a_referee) || stored.as_ref().is_some_and(is_alike);
        recording = Some(Recording {
            stored,
            found,
            matches,
        });
    }
    Ok(Checked {
        input,
        run,
        message,
        recording,
    })
}

/// They must be the same to the letter, unless the problem compares outputs more loosely than usual.
fn are_alike(solution: &Solution, stored: &Record, found: &Record) -> bool {
    let comparison = solution.rules.comparison;
    let is_loose =
        comparison != Default::default() && !stored.is_a_refusal() && !found.is_a_refusal();
    stored == found || (is_loose && comparison.difference(stored.gist(), found.gist()).is_none())
}
