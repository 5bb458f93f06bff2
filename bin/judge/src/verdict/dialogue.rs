//! The verdict on a solution that talks to an interactor.
//!
//! The two are joined by plain pipes, as on a judge; to pass each line through here would make them
//! several times slower. So a dialogue that fails is run again to be recorded.

use super::helper::Helper;
use super::interactor::{self, Talk};
use super::pipes::{Recorder, Side};
use super::rules::{Start, TRIES, fault_of};
use super::{Case, Code, Judgement, Opinion, Remark, Rules, Verdict};
use crate::files::data::Data;
use crate::files::temporary;
use crate::run::{self, Run, signals};
use anyhow::Result;
use std::time::Duration;

/// A recorded run may take so many times as long.
const COST_OF_RECORDING: u32 = 4;

#[derive(Clone, Debug)]
pub struct Dialogue {
    /// Its last lines, if it was recorded.
    pub lines: Option<Vec<(Side, Vec<u8>)>>,
    /// The end of the interactor's.
    pub log: String,
}

impl Rules {
    pub(super) fn judge_dialogue(
        &self,
        interactor: &Helper,
        start: Start,
        case: &Case,
    ) -> Result<Judgement> {
        let judge = |time: Duration, records: bool| {
            let talk = || {
                interactor::talk(
                    self,
                    interactor,
                    start,
                    case,
                    time,
                    records.then(Recorder::default),
                )
            };
            self.judge_talk(signals::without_suspension(talk)?, case)
        };
        // On Windows every dialogue passes through here, to lose its CRs.
        let mut first = judge(self.limits.time, cfg!(windows))?;
        let code = first.verdict.code();
        if code == Code::Accepted || cfg!(windows) {
            return Ok(first);
        }
        let is_slow = code == Code::TimeLimit;
        let time = self.limits.time * if is_slow { 1 } else { COST_OF_RECORDING };
        for _ in 1..TRIES {
            let mut again = judge(time, true)?;
            // Only its lines tell a dialogue that has stopped from a long one with a sleepy interactor.
            let was_only_sleepy = matches!(
                first.verdict,
                Verdict::Deadlock {
                    not_reading: None | Some(Side::Interactor)
                }
            ) && again.run.ending.usage.clock
                > self.limits.time + self.limits.overtime;
            if was_only_sleepy {
                return Ok(again);
            } else if again.verdict.code() == code && is_slow {
                first.dialogue = again.dialogue;
                break;
            } else if again.verdict.code() == code {
                again.run.ending.usage = first.run.ending.usage;
                return Ok(again);
            }
        }
        Ok(first)
    }

    /// One run of the solution, whose output is not judged.
    pub(crate) fn run(&self, start: Start, case: &Case) -> Result<Run> {
        match &self.interactor {
            Some(helper) => {
                Ok(interactor::talk(self, helper, start, case, self.limits.time, None)?.run)
            }
            None => run::run(
                &start(temporary::folder()?.path()),
                &case.stdin,
                self.limits,
            ),
        }
    }

    /// When one side fails, the other often does too, so the first to end is believed.
    fn judge_talk(&self, talk: Talk, case: &Case) -> Result<Judgement> {
        let Talk {
            run,
            said,
            not_reading,
            ..
        } = talk;
        let has_output = talk.output.is_some();
        let output = talk.output.map_or_else(|| Data::of(""), Ok)?;
        let mut verdict = match (talk.first_to_end, fault_of(&run, case)?) {
            (None, _) => Verdict::Deadlock { not_reading },
            (Some(Side::Interactor), _) if !said.opinion.finds_no_fault() => self.verdict_of(said),
            (_, Some(fault)) => fault,
            _ if said.opinion == Opinion::Crashed => Verdict::EitherFailed(said),
            _ => self.verdict_of(said),
        };
        if let Verdict::Accepted { said, .. } = &verdict
            && (has_output || self.checker.is_some())
        {
            verdict = match self.judge_output(case, &output)? {
                Verdict::Accepted {
                    said: by_checker,
                    mut remark,
                } => {
                    if remark == Some(Remark::OutputNotChecked) {
                        remark = (output.size() > 0).then_some(Remark::InteractorsOutputNotChecked);
                    }
                    // A score stands, unless the checker gives one too.
                    let has_no_score = verdict.score().is_none();
                    let by_checker =
                        by_checker.filter(|one| has_no_score || one.opinion.score().is_some());
                    Verdict::Accepted {
                        said: by_checker.or(said.clone()),
                        remark,
                    }
                }
                other => other,
            };
        }
        Ok(Judgement {
            verdict,
            run,
            output,
            dialogue: Some(talk.dialogue),
            late_tries: 0,
        })
    }
}
