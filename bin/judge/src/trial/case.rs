//! A stored case: an input with an answer, a snapshot, both or neither.

use super::failure::Failure;
use super::solution::Solution;
use crate::files::data::Data;
use crate::problem::folder::Files;
use crate::problem::shown;
use crate::problem::snapshot::{self, Record};
use crate::text::normal;
use crate::verdict::{Case, Judgement, Remark, Verdict};
use anyhow::Result;
use std::path::PathBuf;

/// A run that has passed, but for the comparison with its snapshot.
pub struct Checked {
    pub case: Case,
    pub judgement: Judgement,
    /// Unless the case has no snapshot and needs none.
    pub snapshot: Option<SnapshotCheck>,
}

pub struct SnapshotCheck {
    pub path: PathBuf,
    pub stored: Option<Record>,
    pub found: Record,
    pub matches: bool,
}

/// An answer is judged on the input as a judge would hold it, whatever editor saved it. A snapshot is
/// of a run on the file's very bytes, so it can pin how odd input is handled.
pub fn check(solution: &Solution, files: &Files) -> Result<Checked> {
    let path = snapshot::path(&solution.problem.name, &files.name);
    let (stored, raw) = (Record::stored(&path)?, Data::stored(&files.input)?);
    let has_many_outputs = solution.rules.has_a_checker_or_interactor();
    let mut case = Case::new(&raw, None);
    // Whether a checker, an interactor or an answer has decided.
    let mut is_decided = false;
    let judgement = if files.answer.is_none() && solution.settings().refuses(&files.name) {
        solution.must_refuse(&raw)?
    } else if files.answer.is_none() && stored.as_ref().is_some_and(Record::is_a_refusal) {
        solution.must_answer_or_refuse(&case)?
    } else if files.answer.is_none() && !has_many_outputs {
        let judgement = solution.must_pass_once(&case)?;
        solution.must_pass_with_crlf(&Case::new(&raw, Some(&judgement.output)))?;
        judgement
    } else {
        (case, is_decided) = (cleaned(solution, files)?, true);
        let judgement = solution.must_pass(&case)?;
        if stored.is_some() && !has_many_outputs && case.input.path() != raw.path() {
            case = Case::new(&raw, case.answer.as_ref());
            solution.must_pass(&case)?
        } else {
            judgement
        }
    };
    is_decided &= judgement.verdict.remark() != Some(Remark::InteractorsOutputNotChecked)
        || !solution.rules.needs_answer;
    let mut snapshot = None;
    if stored.is_some() || !is_decided {
        let found = Record::of(&judgement.run, &judgement.output)?;
        let matches = (is_decided && has_many_outputs)
            || stored
                .as_ref()
                .is_some_and(|stored| are_alike(solution, stored, &found));
        snapshot = Some(SnapshotCheck {
            path,
            stored,
            found,
            matches,
        });
    }
    Ok(Checked {
        case,
        judgement,
        snapshot,
    })
}

/// As a judge would hold it. With no answer file, a checker gets the snapshot, which is an output that
/// was once accepted, or else the brute force's answer.
pub(super) fn cleaned(solution: &Solution, files: &Files) -> Result<Case> {
    let input = Data::stored(&files.input)?.cleaned()?;
    let rules = &solution.rules;
    let answer = if let Some(path) = &files.answer {
        Some(Data::stored(path)?.cleaned()?)
    } else if let Some(record) =
        Record::stored(&snapshot::path(&solution.problem.name, &files.name))?
    {
        Some(Data::of(record.printed())?)
    } else if rules.checker.is_some() && rules.needs_answer {
        let brute_force = solution.brute_force()?;
        brute_force.map(|one| one.output(&[], &input)).transpose()?
    } else {
        None
    };
    Ok(Case::new(&input, answer.as_ref()))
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

impl Checked {
    /// An output that nothing else has checked is compared with its snapshot.
    pub fn remark(&self) -> Option<Remark> {
        self.judgement
            .verdict
            .remark()
            .filter(|&remark| self.snapshot.is_none() || remark == Remark::SpacingDiffers)
    }

    /// For a snapshot that is missing, or does not match.
    pub fn failure(&self, check: &SnapshotCheck) -> Result<Failure> {
        let mut failure = Failure::new(&self.case, self.judgement.clone());
        failure.judgement.output = Data::of(check.found.printed())?;
        failure.judgement.verdict = Verdict::NoSnapshot;
        if let Some(stored) = &check.stored {
            failure.case.answer = Some(Data::of(stored.printed())?);
            failure.judgement.verdict = Verdict::DiffersFromSnapshot {
                path: shown(&check.path),
                only_in_blanks: normal(stored.0.as_bytes()) == normal(check.found.0.as_bytes()),
                has_an_answer: self.case.answer.is_some(),
            };
        }
        Ok(failure)
    }
}
