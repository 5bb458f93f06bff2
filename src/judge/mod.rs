//! Running someone's program on cases, and giving each a verdict.

pub mod cases;
mod folder;
pub mod language;
mod program;
mod runner;
pub mod session;
pub mod stderr;
pub mod stress;

use crate::problem::{Limits, text};
use anyhow::Result;
use cases::Case;
use language::{Language, LimitsInForce};
use runner::Runner;
use serde::Serialize;
use std::ffi::OsString;
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

/// An output is cut off this many bytes past the length of its answer.
pub const OUTPUT_KEPT: usize = 16 << 10;
/// A run that had the processor for less than this share of its time was mostly waiting.
const BUSY_SHARE: f64 = 0.25;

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
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The error when the judge is asked to stop, with the number of the signal.
#[derive(Debug)]
pub struct Interrupted(pub usize);

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// What a run used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub time: Duration,
    pub cpu_time: Duration,
    pub peak_bytes: u64,
}

/// A judged case.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub case: Case,
    pub verdict: Verdict,
    pub status: ExitStatus,
    pub usage: Usage,
    /// Normalised, and cut off well past the answer's length.
    pub output: String,
    /// Its end, if the case failed.
    pub stderr: String,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// The answer as it is compared.
    pub fn expected(&self) -> String {
        text::normal_text(&self.case.answer)
    }

    /// A few words on why it failed.
    pub fn remark(&self) -> String {
        let waited = self.usage.cpu_time < self.usage.time.mul_f64(BUSY_SHARE);
        match self.verdict {
            Verdict::Accepted => String::new(),
            Verdict::WrongAnswer if self.output.is_empty() => "no output".into(),
            Verdict::WrongAnswer => {
                match text::differences(&self.expected(), &self.output).next() {
                    Some(difference) => format!("differs at line {}", difference.number),
                    None => "differs in bytes that are not UTF-8".into(),
                }
            }
            Verdict::RuntimeError => self.status.to_string(),
            Verdict::TimeLimit if waited => {
                "over the time limit, waiting rather than computing".into()
            }
            Verdict::TimeLimit => "over the time limit, which --time-limit sets".into(),
            Verdict::MemoryLimit => "over the memory limit, which --memory-limit sets".into(),
            Verdict::OutputLimit => "far too much output on stdout or stderr".into(),
        }
    }
}

/// What the user has said about a program. The rest follows from its command.
pub struct Program<'a> {
    pub command: &'a [OsString],
    pub language: Option<Language>,
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
}

/// Runs one command, one case at a time. It adopts the process's orphans and its signals.
pub struct Judge {
    runner: Runner,
    pub limits: LimitsInForce,
    /// The command, as a POSIX shell takes it.
    pub command_line: String,
}

impl Judge {
    /// `limits` are the problem's, for a compiled language.
    pub fn new(program: &Program, limits: Limits) -> Result<Judge> {
        let executable = program::locate(program.command)?;
        let language = program.language;
        let language = language.unwrap_or_else(|| Language::of(program.command, &executable));
        let allowed = language.allowance(limits);
        let limits = LimitsInForce {
            language,
            seconds: program.seconds.unwrap_or(allowed.seconds),
            megabytes: program.megabytes.unwrap_or(allowed.megabytes),
        };
        let runner = Runner::new(executable.path, &program.command[1..], limits)?;
        let words = program.command.iter().map(|word| word.to_string_lossy());
        let words: Vec<_> = words.collect();
        let command_line = shlex::try_join(words.iter().map(|word| &**word))?;
        Ok(Judge {
            runner,
            limits,
            command_line,
        })
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.limits.seconds)
    }

    pub fn judge(&self, case: Case) -> Result<Outcome> {
        self.judge_within(case, self.time_limit())
    }

    pub fn judge_within(&self, case: Case, time_limit: Duration) -> Result<Outcome> {
        let output_limit = (1 << 20) + 2 * case.answer.len();
        let run = self.runner.run(&case.input, time_limit, output_limit)?;
        let mut output = text::normal(&run.stdout);
        let verdict = match run.exceeded {
            Some(verdict) => verdict,
            None if !run.status.success() => Verdict::RuntimeError,
            None if output != text::normal(&case.answer) => Verdict::WrongAnswer,
            None => Verdict::Accepted,
        };
        output.truncate(OUTPUT_KEPT + case.answer.len());
        let stderr = if verdict == Verdict::Accepted {
            &[][..]
        } else {
            &run.stderr_tail
        };
        Ok(Outcome {
            case,
            verdict,
            status: run.status,
            usage: run.usage,
            output: String::from_utf8_lossy(&output).into(),
            stderr: String::from_utf8_lossy(stderr).into(),
        })
    }
}
