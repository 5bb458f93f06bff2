//! A stored case: an input with an answer, a snapshot, both or neither.

use crate::files::data::Data;
use crate::problem::folder::Files;
use crate::problem::snapshot::{self, Record};
use crate::run::Run;
use crate::trial::solution::Solution;
use anyhow::Result;

/// A run that has passed, but for the comparison with its snapshot.
pub struct Checked {
    /// As the solution got it.
    pub input: Data,
    pub run: Run,
    /// The checker's or the interactor's.
    pub message: String,
    /// What the comparison has overlooked, if anything.
    pub remark: String,
    /// Unless the case has no snapshot and needs none.
    pub snapshot: Option<SnapshotCheck>,
}

pub struct SnapshotCheck {
    pub stored: Option<Record>,
    pub found: Record,
    pub matches: bool,
}

/// An answer is judged on the input as a judge would hold it, whatever editor saved it. A snapshot is
/// of a run on the file's very bytes, so it can pin how odd input is handled.
pub fn check(solution: &Solution, case: &Files) -> Result<Checked> {
    let stored = Record::stored(&snapshot::path(&solution.problem.name, &case.name))?;
    let (input, has_a_referee) = (Data::stored(&case.input)?, solution.rules.has_a_referee());
    let run = if case.answer.is_some() {
        return check_against_answer(solution, case, stored);
    } else if solution.settings().refuses(&case.name) {
        solution.must_refuse(&input)?
    } else if stored.as_ref().is_some_and(Record::is_a_refusal) {
        solution.must_answer_or_refuse(&input)?
    } else if has_a_referee {
        return check_against_answer(solution, case, stored);
    } else {
        let run = solution.must_pass_once(&input, None)?.run;
        solution.must_pass_with_crlf(&input, Some(&run.stdout))?;
        run
    };
    Ok(Checked {
        snapshot: Some(SnapshotCheck::of(solution, stored, &run)?),
        input,
        run,
        message: String::new(),
        remark: String::new(),
    })
}

/// An answer file, a checker or an interactor decides, so the case needs no snapshot.
fn check_against_answer(
    solution: &Solution,
    case: &Files,
    stored: Option<Record>,
) -> Result<Checked> {
    let answer = match (&case.answer, &stored) {
        (Some(path), _) => Some(Data::stored(path)?.cleaned()?),
        // A snapshot is an output that was once accepted, so a checker may take it as the answer.
        (None, Some(record)) => Some(Data::of(record.printed())?),
        (None, None) => None,
    };
    let (raw, has_a_referee) = (Data::stored(&case.input)?, solution.rules.has_a_referee());
    let mut input = raw.cleaned()?;
    let mut judgement = solution.must_pass(&input, answer.as_ref())?;
    let mut snapshot = None;
    if stored.is_some() {
        if !has_a_referee && input.path() != raw.path() {
            (judgement, input) = (solution.must_pass(&raw, answer.as_ref())?, raw);
        }
        let check = snapshot.insert(SnapshotCheck::of(solution, stored, &judgement.run)?);
        check.matches |= has_a_referee;
    }
    Ok(Checked {
        input,
        run: judgement.run,
        message: judgement.message,
        remark: judgement.reason,
        snapshot,
    })
}

impl SnapshotCheck {
    fn of(solution: &Solution, stored: Option<Record>, run: &Run) -> Result<SnapshotCheck> {
        let found = Record::of(run)?;
        let is_alike = |stored: &Record| are_alike(solution, stored, &found);
        Ok(SnapshotCheck {
            matches: stored.as_ref().is_some_and(is_alike),
            stored,
            found,
        })
    }
}

/// They must be the same to the letter, unless the problem compares outputs more loosely than usual.
fn are_alike(solution: &Solution, stored: &Record, found: &Record) -> bool {
    let comparison = solution.rules.comparison;
    let is_loose =
        comparison != Default::default() && !stored.is_a_refusal() && !found.is_a_refusal();
    stored == found
        || (is_loose
            && comparison
                .difference(stored.printed(), found.printed())
                .is_none())
}
