//! Running someone's program on cases, and giving each a verdict.

pub mod cases;
pub(crate) mod language;
mod program;
mod runner;
pub(crate) mod session;
pub(crate) mod signals;
pub(crate) mod stderr;
pub(crate) mod stress;
pub(crate) mod suite;

use crate::problem::Problem;
use anyhow::Result;
use casebook::text;
use cases::Case;
use itertools::Itertools;
use language::{Language, LimitsInForce};
use program::Executable;
use runner::Runner;
use serde::Serialize;
use std::cell::Cell;
use std::ffi::OsString;
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

/// An output is cut off this many bytes past the length of its answer.
pub(crate) const OUTPUT_KEPT: usize = 16 << 10;
/// A run that had the processor for less than this share of its time was mostly waiting.
const BUSY_SHARE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Verdict {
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
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The error when the judge is asked to stop, with the number of the signal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interrupted(pub usize);

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// What a run used.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    /// By the clock, less the time in which other programs kept it from a processor.
    pub time: Duration,
    pub cpu_time: Duration,
    pub peak_bytes: u64,
}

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
pub(crate) struct Program<'a> {
    pub command: &'a [OsString],
    pub language: Option<Language>,
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
}

/// Runs one command, one case at a time. It adopts the process's orphans.
pub(crate) struct Judge {
    runner: Runner,
    pub problem: &'static Problem,
    pub limits: LimitsInForce,
    /// The command, as a POSIX shell takes it.
    pub command_line: String,
    doubt: Option<Doubt>,
    has_run: Cell<bool>,
}

impl Judge {
    /// `warn` hears what this system cannot watch.
    pub fn new(problem: &'static Problem, program: &Program, warn: fn(&str)) -> Result<Judge> {
        let executable = Executable::locate(program.command)?;
        let language = program.language.unwrap_or(Language::of(&executable));
        let allowed = language.allowance(problem.limits()?);
        let limits = LimitsInForce {
            language,
            seconds: program.seconds.unwrap_or(allowed.seconds),
            megabytes: program.megabytes.unwrap_or(allowed.megabytes),
        };
        let is_guessed_native = program.language.is_none() && language == Language::Native;
        let may_hide = is_guessed_native && executable.is_script();
        let doubt = match executable.builds_first() {
            true => Some(Doubt::MayBeBuilding),
            false => may_hide.then_some(Doubt::MayHideALanguage),
        };
        Ok(Judge {
            problem,
            limits,
            command_line: program.command.iter().map(text::shell_word).join(" "),
            doubt,
            has_run: Cell::new(false),
            runner: Runner::new(executable, limits, warn),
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
        let output_limit = (1 << 20) + 2 * case.answer.len();
        let run = self.runner.run(&case.input, time_limit, output_limit)?;
        let mut output = text::normal(&run.stdout);
        let mut stderr = stderr::programs_own(&run.stderr_tail);
        let verdict = match run.exceeded {
            Some(verdict) => verdict,
            None if run.status.success() && output == text::normal(&case.answer) => {
                stderr = String::new();
                Verdict::Accepted
            }
            None if stderr.contains("java.lang.OutOfMemoryError") => Verdict::MemoryLimit,
            None if run.status.success() => Verdict::WrongAnswer,
            None => Verdict::RuntimeError,
        };
        output.truncate(OUTPUT_KEPT + case.answer.len());
        let was_waiting = run.usage.cpu_time < run.usage.time.mul_f64(BUSY_SHARE);
        let cause = match verdict {
            Verdict::Accepted | Verdict::WrongAnswer => None,
            Verdict::RuntimeError => Some(Cause::Status(run.status)),
            Verdict::TimeLimit if was_waiting => Some(Cause::Waiting(self.doubt)),
            Verdict::TimeLimit => Some(Cause::Time(self.doubt)),
            Verdict::MemoryLimit => Some(Cause::Memory(self.doubt)),
            Verdict::OutputLimit => Some(Cause::Output),
        };
        Ok(Outcome {
            case,
            verdict,
            usage: run.usage,
            output: String::from_utf8_lossy(&output).into(),
            stderr,
            cause,
            is_second_try: false,
        })
    }
}
