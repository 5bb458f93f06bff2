//! Judging a suite of cases.

use super::suite::{Source, Suite};
use super::{Outcome, Submission};
use anyhow::{Error, Result};
use judge::report::usage::Most;
use judge::run::Usage;
use judge::run::signals::Interrupted;
use judge::text;
use judge::verdict::Code;
use std::time::Duration;

/// A run of the built-in cases stops once cases that were over the time limit have taken this long.
const TIME_FOR_SLOW_RUNS: Duration = Duration::from_secs(5);
/// A folder may hold gigabytes, so only so many bytes of its cases and their outputs are kept.
const BYTES_KEPT: usize = 16 << 20;

/// What is kept of every case.
pub struct Row {
    pub name: String,
    pub verdict: Code,
    pub usage: Usage,
}

impl Row {
    pub fn of(outcome: &Outcome) -> Row {
        Row {
            name: outcome.case.name.clone(),
            verdict: outcome.verdict,
            usage: outcome.usage,
        }
    }
}

#[derive(Default)]
pub struct Session {
    pub rows: Vec<Row>,
    /// The first cases in full, and the first with each verdict.
    pub outcomes: Vec<Outcome>,
    /// The cases that were left out, after too many time-outs or an interruption.
    pub skipped: Vec<String>,
    /// The cases whose answer file differs from the model's answer.
    pub doubtful_answers: Vec<String>,
    /// The first case that was late, and then was not when it was run again.
    pub slow_start: Option<String>,
    /// A signal, a full disk, or a machine that is too busy.
    pub interruption: Option<Error>,
}

impl Session {
    /// Runs the suite, and shows each outcome to `progress`. With `run_all` it never gives up.
    pub fn run(
        submission: &Submission,
        suite: &Suite,
        run_all: bool,
        mut progress: impl FnMut(&Outcome) -> Result<()>,
    ) -> Result<Session> {
        let (mut session, mut wasted, mut bytes) = (Session::default(), Duration::ZERO, 0);
        for source in &suite.sources {
            let is_built_in = matches!(source, Source::BuiltIn(_));
            if is_built_in && !run_all && wasted >= TIME_FOR_SLOW_RUNS {
                break;
            }
            let outcome = match submission.judge(source.load()?) {
                Ok(outcome) => outcome,
                Err(error) if session.rows.is_empty() && !error.is::<Interrupted>() => {
                    return Err(error);
                }
                Err(error) => {
                    session.interruption = Some(error);
                    break;
                }
            };
            progress(&outcome)?;
            let case = &outcome.case;
            let differs = |right: String| right.as_bytes() != text::normal(&case.answer);
            if !is_built_in && submission.problem.answer(&case.input).is_some_and(differs) {
                session.doubtful_answers.push(case.name.clone());
            }
            if outcome.verdict == Code::TimeLimit {
                wasted += outcome.time_of_all_tries();
            } else if outcome.late_tries > 0 {
                session.slow_start.get_or_insert(case.name.clone());
            }
            session.rows.push(Row::of(&outcome));
            bytes += case.input.len() + case.answer.len();
            bytes += outcome.output.len() + outcome.stderr.len();
            let is_alike = |kept: &Outcome| kept.verdict == outcome.verdict;
            if bytes <= BYTES_KEPT || !session.outcomes.iter().any(is_alike) {
                session.outcomes.push(outcome);
            }
        }
        let left = suite.sources[session.rows.len()..].iter();
        session.skipped = left.map(|source| source.name().into()).collect();
        Ok(session)
    }

    pub fn failures(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.verdict != Code::Accepted)
    }

    /// The first failure's. With none, a session that is incomplete has no verdict.
    pub fn verdict(&self) -> Option<Code> {
        let otherwise = self.skipped.is_empty().then_some(Code::Accepted);
        self.failures().next().map(|row| row.verdict).or(otherwise)
    }

    pub fn slowest(&self) -> Option<Most<'_>> {
        let usages: Vec<_> = self
            .rows
            .iter()
            .map(|row| (&*row.name, row.usage))
            .collect();
        Most::milliseconds(&usages)
    }
}
