//! Runs a real program for the diagnosis.

use super::subject::{Ending, Reply};
use crate::judging::cases::Case;
use crate::judging::{OUTPUT_KEPT, Outcome, Submission};
use anyhow::Result;
use judge::text::crash::uncaught_error;
use judge::verdict::{Code, Verdict};
use std::time::Duration;

/// Once a program is known to hang, an input of up to so many bytes gets this time on top of five
/// times what the program has needed for any such input.
const SMALL_INPUT: usize = 256;
const SHORT_WAIT: Duration = Duration::from_millis(400);

pub fn reply(outcome: &Outcome) -> Reply {
    let error = uncaught_error(&outcome.stderr);
    let ending = match outcome.verdict {
        Code::Accepted => Ending::Exited,
        Code::RuntimeError => Ending::Crashed,
        Code::TimeLimit => Ending::TimedOut,
        Code::MemoryLimit => Ending::OutOfMemory,
        Code::OutputLimit => Ending::Flooded,
        Code::WrongAnswer if outcome.output.len() >= OUTPUT_KEPT => Ending::Flooded,
        // A Java thread can die of an exception, and the program still exit with 0.
        Code::WrongAnswer if error.is_some() => Ending::Crashed,
        Code::WrongAnswer | Code::Undecided => Ending::Exited,
    };
    let error = error.or_else(|| outcome.stderr.trim().lines().last().map(String::from));
    Reply {
        ending,
        output: outcome.output.clone(),
        cause: matches!(outcome.cause.verdict, Verdict::EndedBadly(_))
            .then(|| outcome.cause.clone()),
        error: error.filter(|_| ending == Ending::Crashed),
    }
}

#[derive(Default)]
pub struct Clock {
    /// Of the runs on small inputs that ended by themselves.
    slowest: Option<Duration>,
    is_known_to_hang: bool,
}

impl Clock {
    pub fn note(&mut self, outcome: &Outcome) {
        if outcome.verdict == Code::TimeLimit {
            self.is_known_to_hang = true;
        } else if outcome.case.input.len() <= SMALL_INPUT {
            self.slowest = self.slowest.max(Some(outcome.usage.time));
        }
    }

    pub fn run(&mut self, submission: &Submission, case: Case, real_limit: bool) -> Result<Reply> {
        let may_be_short = self.is_known_to_hang && !real_limit && case.input.len() <= SMALL_INPUT;
        let limit = match self.slowest {
            Some(slowest) if may_be_short => submission.time_limit().min(SHORT_WAIT + 5 * slowest),
            _ => submission.time_limit(),
        };
        let outcome = submission.try_within(case, limit)?;
        self.note(&outcome);
        Ok(reply(&outcome))
    }
}
