//! The one path to a verdict.

use super::helper::Helper;
use super::{Code, Dialogue, Opinion, Remark, Said, Verdict};
use crate::files::data::Data;
use crate::files::temporary;
use crate::problem::settings::Convention;
use crate::run::{self, Limits, Run};
use crate::text::compare::Comparison;
use anyhow::Result;
use std::path::Path;
use std::process::Command;

/// The most runs of one case.
pub(super) const TRIES: usize = 3;

/// What a solution is held to.
pub struct Rules {
    pub limits: Limits,
    /// It decides unless there is a checker.
    pub comparison: Comparison,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
    pub convention: Convention,
    /// Whether the checker reads the answer.
    pub needs_answer: bool,
    pub min_score: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub input: Data,
    /// The input as the solution gets it.
    pub stdin: Data,
    pub answer: Option<Data>,
}

impl Case {
    pub fn new(input: &Data, answer: Option<&Data>) -> Case {
        Case {
            input: input.clone(),
            stdin: input.clone(),
            answer: answer.cloned(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub run: Run,
    /// What is judged: the solution's stdout, or what an interactor has written for the checker.
    pub output: Data,
    pub dialogue: Option<Dialogue>,
    /// Runs before this one that were late.
    pub late_tries: usize,
}

/// Gives a solution's command. Each run has a new empty folder, in which it may start.
pub(super) type Start<'a> = &'a dyn Fn(&Path) -> Command;

impl Rules {
    /// With no checker and no interactor, and outputs compared line by line.
    pub fn plain(limits: Limits) -> Rules {
        Rules {
            limits,
            comparison: Comparison::default(),
            checker: None,
            interactor: None,
            convention: Convention::default(),
            needs_answer: true,
            min_score: None,
        }
    }

    /// Whether many outputs may be right.
    pub fn has_a_checker_or_interactor(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// With no answer and nothing else that could decide, a solution only has to end well.
    ///
    /// A cold or busy machine can make a right program late, so a run that is late by the clock but
    /// not in processor time is tried again.
    pub fn judge(&self, start: Start, case: &Case) -> Result<Judgement> {
        let is_too_busy = |one: &Judgement| matches!(one.verdict, Verdict::TooBusy(_));
        let is_only_late = |one: &Judgement| {
            (is_too_busy(one) || one.verdict.code() == Code::TimeLimit)
                && one.run.ending.usage.cpu_time <= self.limits.time
                && self.interactor.is_none()
        };
        let mut judgement = self.judge_once(start, case)?;
        for late_tries in 1..TRIES {
            if is_only_late(&judgement) {
                let next = self.judge_once(start, case)?;
                // The machine is to blame only if it was so each time.
                if !is_too_busy(&next) {
                    judgement = next;
                }
                judgement.late_tries = late_tries;
            }
        }
        Ok(judgement)
    }

    pub fn judge_once(&self, start: Start, case: &Case) -> Result<Judgement> {
        if let Some(interactor) = &self.interactor {
            return self.judge_dialogue(interactor, start, case);
        }
        let folder = temporary::folder()?;
        let run = run::run(&start(folder.path()), &case.stdin, self.limits)?;
        let mut verdict = match fault_of(&run, case)? {
            Some(fault) => fault,
            None => self.judge_output(case, &run.stdout)?,
        };
        if verdict.code() == Code::Accepted && run.ending.usage.clock > self.limits.time {
            verdict = Verdict::TooBusy(run.ending);
        }
        Ok(Judgement {
            verdict,
            output: run.stdout.clone(),
            run,
            dialogue: None,
            late_tries: 0,
        })
    }

    pub(super) fn judge_output(&self, case: &Case, output: &Data) -> Result<Verdict> {
        let accepted = |remark: Option<Remark>| Verdict::Accepted { said: None, remark };
        if let Some(checker) = &self.checker {
            return self.check(checker, case, output);
        }
        let Some(answer) = &case.answer else {
            return Ok(accepted(Some(Remark::OutputNotChecked)));
        };
        let (answer, output) = (answer.bytes()?, output.bytes()?);
        if let Some(difference) = self.comparison.difference(&answer, &output) {
            return Ok(Verdict::Differs(difference, self.comparison));
        }
        let spacing_differs = self.comparison.overlooks_spacing(&answer, &output);
        Ok(accepted(spacing_differs.then_some(Remark::SpacingDiffers)))
    }

    /// A checker or an interactor is taken at its word.
    pub(super) fn verdict_of(&self, said: Said) -> Verdict {
        match (said.opinion, self.min_score) {
            (Opinion::Accepts(Some(score)) | Opinion::Points(score), Some(least))
                if score < least =>
            {
                Verdict::ScoreTooLow { said, least }
            }
            (Opinion::Accepts(_), _) | (Opinion::Points(_), Some(_)) => Verdict::Accepted {
                said: Some(said),
                remark: None,
            },
            (Opinion::Rejects, _) => Verdict::Rejected {
                said,
                rejects_the_answer: false,
            },
            _ => Verdict::NoDecision(said),
        }
    }
}

/// What is wrong with a run, whatever it has printed.
pub(super) fn fault_of(run: &Run, case: &Case) -> Result<Option<Verdict>> {
    if run.code() != Some(0) {
        return Ok(Some(Verdict::EndedBadly(run.ending)));
    }
    // With an answer, the output shows whether the thread's work is missing.
    let has_panicked = case.answer.is_none() && run.has_panicked()?;
    Ok(has_panicked.then_some(Verdict::ThreadPanicked))
}
