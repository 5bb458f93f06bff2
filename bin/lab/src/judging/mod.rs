//! Someone's program before the judge: in its language, with that language's allowance, on the cases
//! of one of our problems.

pub mod cases;
mod executable;
pub(crate) mod language;
pub(crate) mod session;
pub(crate) mod stress;
pub(crate) mod suite;

use crate::problem::Problem;
use anyhow::Result;
use cases::Case;
use executable::Executable;
use judge::files::data::Data;
use judge::report::shell;
use judge::run::{self, Limits, MB, Usage};
use judge::text;
use judge::verdict::{Judgement, Rules, Verdict};
use language::{Language, LimitsInForce};
use std::cell::Cell;
use std::ffi::OsString;
use std::process::{Command, ExitStatus};
use std::time::Duration;

/// Enough for the 1,024 frames that Java prints after the name of an error.
const STDERR_KEPT: usize = 128 << 10;
/// An output is cut off this many bytes past the length of its answer.
pub(crate) const OUTPUT_KEPT: usize = 16 << 10;
/// A run that had the processor for less than this share of its time was mostly waiting.
const BUSY_SHARE: f64 = 0.25;

/// How a run went wrong, other than by its answer.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Status(ExitStatus),
    Time(Option<Doubt>),
    /// Over the time limit, with little use of the processor.
    Waiting(Option<Doubt>),
    Memory(Option<Doubt>),
    Output,
}

/// Why a command may break a limit that its program would keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    MayBeBuilding,
    /// It is a script, which may start a language that has an allowance.
    MayHideALanguage,
}

/// A judged case.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub case: Case,
    pub verdict: Verdict,
    pub usage: Usage,
    /// Where a wrong answer differs.
    pub difference: String,
    /// Normalised, and cut off well past the answer's length.
    pub output: String,
    /// Its end, if the case failed.
    pub stderr: String,
    /// Unless it ended well and within the limits.
    pub cause: Option<Cause>,
    /// Whether it is the second run, after a first that timed out.
    pub is_second_try: bool,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// The answer as it is compared.
    pub fn expected(&self) -> String {
        text::normal_text(&self.case.answer)
    }
}

/// What the user has said about a program. The rest follows from its command.
pub(crate) struct Options<'a> {
    pub command: &'a [OsString],
    pub language: Option<Language>,
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
}

/// A command that is judged on one case at a time. It makes the process adopt all orphans.
pub(crate) struct Submission {
    command: Command,
    pub problem: &'static Problem,
    pub limits: LimitsInForce,
    /// The command, as the user's shell takes it.
    pub command_line: String,
    doubt: Option<Doubt>,
    has_run: Cell<bool>,
}

impl Submission {
    /// `warn` hears what this system cannot watch.
    pub fn new(problem: &'static Problem, program: &Options, warn: fn(&str)) -> Result<Submission> {
        let executable = Executable::locate(program.command)?;
        let language = program.language.unwrap_or(Language::of(&executable));
        let mut limits = language.allowance(problem.limits()?);
        limits.seconds = program.seconds.unwrap_or(limits.seconds);
        limits.megabytes = program.megabytes.unwrap_or(limits.megabytes);
        let is_guessed_native = program.language.is_none() && language == Language::Native;
        let may_hide = is_guessed_native && executable.is_script();
        let doubt = if executable.builds_first() {
            Some(Doubt::MayBeBuilding)
        } else {
            may_hide.then_some(Doubt::MayHideALanguage)
        };
        run::adopt_orphans(warn);
        Ok(Submission {
            problem,
            limits,
            command_line: shell::command(program.command),
            doubt,
            has_run: Cell::new(false),
            command: limits.command(&executable),
        })
    }

    pub fn may_be_building(&self) -> bool {
        self.doubt == Some(Doubt::MayBeBuilding)
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.limits.seconds)
    }

    /// If the very first run times out it is made again, as a cold start may be to blame.
    pub fn judge(&self, case: Case) -> Result<Outcome> {
        let mut outcome = self.judge_within(case, self.time_limit())?;
        if !self.has_run.replace(true) && outcome.verdict == Verdict::TimeLimit {
            outcome = self.judge_within(outcome.case, self.time_limit())?;
            outcome.is_second_try = true;
        }
        Ok(outcome)
    }

    pub fn judge_within(&self, case: Case, time_limit: Duration) -> Result<Outcome> {
        let memory = self.limits.megabytes * MB;
        let rules = Rules::plain(Limits {
            time: time_limit,
            overtime: Duration::ZERO,
            memory,
            stack: Some(memory),
            stdout: MB + 2 * case.answer.len() as u64,
            stderr: 64 * MB,
        });
        let (input, answer) = (Data::of(&case.input)?, Data::of(&case.answer)?);
        let Judgement {
            mut verdict,
            reason,
            run,
            ..
        } = rules.judge(&self.command, &input, Some(&answer))?;
        let mut stderr = String::new();
        if verdict != Verdict::Accepted {
            let all = run.stderr.bytes()?;
            stderr = language::programs_own(&all[all.len().saturating_sub(STDERR_KEPT)..]);
        }
        if run.exceeded.is_none() && stderr.contains("java.lang.OutOfMemoryError") {
            verdict = Verdict::MemoryLimit;
        }
        let mut output = text::normal(&run.stdout.bytes()?);
        output.truncate(OUTPUT_KEPT + case.answer.len());
        let was_waiting = run.usage.cpu_time < run.usage.time.mul_f64(BUSY_SHARE);
        let cause = match verdict {
            Verdict::Accepted | Verdict::WrongAnswer | Verdict::Undecided => None,
            Verdict::RuntimeError => run.status.map(Cause::Status),
            Verdict::TimeLimit if was_waiting => Some(Cause::Waiting(self.doubt)),
            Verdict::TimeLimit => Some(Cause::Time(self.doubt)),
            Verdict::MemoryLimit => Some(Cause::Memory(self.doubt)),
            Verdict::OutputLimit => Some(Cause::Output),
        };
        Ok(Outcome {
            case,
            verdict,
            usage: run.usage,
            difference: reason,
            output: String::from_utf8_lossy(&output).into(),
            stderr,
            cause,
            is_second_try: false,
        })
    }
}
