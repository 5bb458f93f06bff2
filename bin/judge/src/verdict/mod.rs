//! The verdict on one run of a solution. [`Rules::judge`] makes it.

mod checker;
mod convention;
pub mod helper;
mod interactor;

pub use checker::Checker;

use crate::files::data::Data;
use crate::problem::settings::Convention;
use crate::run::{self, Limit, Limits, MB, Run};
use crate::text::compare::Comparison;
use crate::verdict::helper::Helper;
use anyhow::Result;
use interactor::{Dialogue, End};
use serde::Serialize;
use std::fmt;
use std::process::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "OLE")]
    OutputLimit,
    /// The checker or the interactor has failed. That is neither a pass nor the solution's fault.
    #[serde(rename = "FAIL")]
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What a solution is held to.
pub struct Rules {
    pub limits: Limits,
    /// It decides unless there is a checker or an interactor.
    pub comparison: Comparison,
    pub checker: Option<Checker>,
    pub interactor: Option<Helper>,
    /// The interactor's.
    pub convention: Convention,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// One line on why. If it is accepted, on what was overlooked, if anything was.
    pub reason: String,
    /// What the checker or the interactor has printed.
    pub message: String,
    /// The last lines between the solution and an interactor.
    pub dialogue: Vec<String>,
    pub run: Run,
}

/// A verdict, with a judgement's `reason` and `message`.
struct Opinion {
    verdict: Verdict,
    reason: String,
    message: String,
}

impl Opinion {
    fn new(verdict: Verdict, reason: &str) -> Opinion {
        Opinion {
            verdict,
            reason: reason.into(),
            message: String::new(),
        }
    }

    /// The verdict is withdrawn, and what the helper has printed is kept.
    fn doubted(self, reason: &str) -> Opinion {
        Opinion {
            message: self.message,
            ..Opinion::new(Verdict::Undecided, reason)
        }
    }
}

impl Judgement {
    fn new(opinion: Opinion, run: Run, dialogue: Vec<String>) -> Judgement {
        Judgement {
            verdict: opinion.verdict,
            reason: opinion.reason,
            message: opinion.message,
            dialogue,
            run,
        }
    }
}

impl Rules {
    /// With no checker and no interactor, and outputs compared line by line.
    pub fn plain(limits: Limits) -> Rules {
        Rules {
            limits,
            comparison: Comparison::default(),
            checker: None,
            interactor: None,
            convention: Convention::default(),
        }
    }

    /// Whether a program of the problem's own decides, so that many outputs may be right.
    pub fn has_a_referee(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// Runs a solution on an input, and judges it. With no answer and nothing that could decide, it
    /// only has to end well.
    pub fn judge(
        &self,
        command: &Command,
        input: &Data,
        answer: Option<&Data>,
    ) -> Result<Judgement> {
        if let Some(interactor) = &self.interactor {
            let dialogue = interactor::talk(self, interactor, command, input, answer)?;
            return self.judge_dialogue(dialogue, input, answer);
        }
        let run = run::run(command, input, self.limits)?;
        let opinion = match (self.fault_of(&run, answer)?, &self.checker, answer) {
            (Some(fault), ..) => fault,
            (_, Some(checker), _) => checker.check(input, &run.stdout, answer)?,
            (_, None, Some(answer)) => self.compare(answer, &run.stdout)?,
            (_, None, None) => Opinion::new(Verdict::Accepted, ""),
        };
        Ok(Judgement::new(opinion, run, Vec::new()))
    }

    /// When one side fails, the other often does too, so the first to end is believed.
    fn judge_dialogue(
        &self,
        dialogue: Dialogue,
        input: &Data,
        answer: Option<&Data>,
    ) -> Result<Judgement> {
        let Dialogue {
            run,
            interactor_says,
            ..
        } = dialogue;
        let it_accepts = interactor_says.verdict == Verdict::Accepted;
        let opinion = match (self.fault_of(&run, answer)?, &self.checker) {
            _ if dialogue.end == End::InteractorEndedFirst && !it_accepts => interactor_says,
            _ if dialogue.end == End::BothWaited => Opinion::new(
                Verdict::TimeLimit,
                "it and the interactor wait for each other; does each flush its output before it reads?",
            ),
            (Some(fault), _) => Opinion {
                message: interactor_says.message,
                ..fault
            },
            (None, Some(checker)) if it_accepts => {
                checker.check(input, &dialogue.output, answer)?
            }
            (None, _) if interactor_says.verdict == Verdict::Undecided => Opinion {
                reason: format!(
                    "the solution has ended too early, or {}",
                    interactor_says.reason
                ),
                ..interactor_says
            },
            (None, _) => interactor_says,
        };
        Ok(Judgement::new(opinion, run, dialogue.lines))
    }

    /// How a run has ended, with any limit that it has broken. It completes "the program ...".
    pub fn ending(&self, run: &Run) -> String {
        let limit = match run.exceeded {
            Some(Limit::Memory) => format!("{} MB", self.limits.memory / MB),
            Some(Limit::Output) => format!("{} MB", self.limits.stdout / MB),
            None if run.status.is_some() => return run.ending(),
            _ => format!("{} s", self.limits.time.as_secs_f64()),
        };
        format!("{}; the limit is {limit}", run.ending())
    }

    /// What is wrong with a run, whatever it has printed.
    fn fault_of(&self, run: &Run, answer: Option<&Data>) -> Result<Option<Opinion>> {
        let mut reason = format!("it {}", self.ending(run));
        let verdict = match (run.exceeded, run.status) {
            (Some(Limit::Memory), _) => {
                if run.usage.stack_bytes > self.limits.memory / 2 {
                    reason += "; most of it is stack, so its recursion is too deep or endless";
                }
                Verdict::MemoryLimit
            }
            (Some(Limit::Output), _) => Verdict::OutputLimit,
            (_, Some(status)) if !status.success() => Verdict::RuntimeError,
            (Some(Limit::Time), _) | (_, None) => Verdict::TimeLimit,
            // With an answer, the output shows whether the thread's work is missing.
            _ if answer.is_none() && run.has_panicked()? => {
                reason = "a thread has panicked".into();
                Verdict::RuntimeError
            }
            _ => return Ok(None),
        };
        Ok(Some(Opinion::new(verdict, &reason)))
    }

    fn compare(&self, answer: &Data, output: &Data) -> Result<Opinion> {
        let (answer, output) = (answer.bytes()?, output.bytes()?);
        Ok(match self.comparison.difference(&answer, &output) {
            Some(difference) => Opinion::new(Verdict::WrongAnswer, &difference),
            None if self.comparison.overlooks_spacing(&answer, &output) => Opinion::new(
                Verdict::Accepted,
                r#"its spaces or line breaks differ from the answer's; if they count, set `compare = "lines"`"#,
            ),
            None => Opinion::new(Verdict::Accepted, ""),
        })
    }
}
