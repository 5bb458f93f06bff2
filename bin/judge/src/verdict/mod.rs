//! The verdict on a solution for one case. [`Rules::judge`] makes it, of that case alone. A verdict
//! holds its evidence, and `report` has the words for it.

mod checker;
mod dialogue;
pub mod helper;
mod interactor;
mod pipes;
mod rules;
mod said;

pub use dialogue::Dialogue;
pub use pipes::Side;
pub use rules::{Case, Judgement, Rules};
pub use said::{Opinion, Said};

use crate::run::{Ending, Limit};
use crate::text::compare::{Comparison, Difference};
use serde::Serialize;

#[derive(Clone, Debug)]
pub enum Verdict {
    Accepted {
        /// By the checker, or else by the interactor.
        said: Option<Said>,
        remark: Option<Remark>,
    },
    Differs(Difference, Comparison),
    /// A checker may also reject by crashing, if it takes the answer.
    Rejected {
        said: Said,
        rejects_the_answer: bool,
    },
    ScoreTooLow {
        said: Said,
        least: f64,
    },
    /// It has crashed, or broken a limit.
    EndedBadly(Ending),
    ThreadPanicked,
    /// It and the interactor both wait, one of them perhaps with much left to read.
    Deadlock {
        not_reading: Option<Side>,
    },
    /// Of an input that must get exit status 1, a message and no output.
    NotRefused(Ending),
    NoSnapshot,
    DiffersFromSnapshot {
        path: String,
        only_in_blanks: bool,
        has_an_answer: bool,
    },

    // The rest are no pass, and need not be the solution's fault.
    /// It was late only for the time in which it was kept from a processor.
    TooBusy(Ending),
    /// The checker needs one.
    NoAnswer,
    /// The checker or the interactor neither accepts nor rejects.
    NoDecision(Said),
    /// One of those has crashed, and the solution may have caused that.
    EitherFailed(Said),
}

/// What a pass has overlooked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    SpacingDiffers,
    /// With no answer and no checker.
    OutputNotChecked,
    InteractorsOutputNotChecked,
    /// A batch of inputs could not be given to one process.
    NoRunFunction,
    RunFunctionKeepsState,
}

/// A verdict without its evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Code {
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
    #[serde(rename = "FAIL")]
    Undecided,
}

impl Verdict {
    pub fn code(&self) -> Code {
        use Verdict::*;
        match self {
            Accepted { .. } => Code::Accepted,
            Differs(..) | Rejected { .. } | ScoreTooLow { .. } => Code::WrongAnswer,
            NoSnapshot | DiffersFromSnapshot { .. } | NotRefused(_) => Code::WrongAnswer,
            EndedBadly(ending) => match (ending.exceeded, ending.status) {
                (Some(Limit::Memory(_)), _) => Code::MemoryLimit,
                (Some(Limit::Output(_)), _) => Code::OutputLimit,
                (_, Some(status)) if !status.success() => Code::RuntimeError,
                _ => Code::TimeLimit,
            },
            ThreadPanicked => Code::RuntimeError,
            Deadlock { .. } => Code::TimeLimit,
            TooBusy(_) | NoAnswer | NoDecision(_) | EitherFailed(_) => Code::Undecided,
        }
    }

    /// The words of the helper that has given it.
    pub fn said(&self) -> Option<&Said> {
        use Verdict::*;
        match self {
            Accepted { said, .. } => said.as_ref(),
            Rejected { said, .. }
            | ScoreTooLow { said, .. }
            | NoDecision(said)
            | EitherFailed(said) => Some(said),
            _ => None,
        }
    }

    pub fn score(&self) -> Option<f64> {
        self.said()?.opinion.score()
    }

    pub fn remark(&self) -> Option<Remark> {
        match *self {
            Verdict::Accepted { remark, .. } => remark,
            _ => None,
        }
    }
}
