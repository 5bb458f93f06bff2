//! Running someone's program on cases, and saying what is wrong with it.

pub mod cases;
pub mod diagnose;
#[cfg(target_os = "linux")]
mod family;
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod runner;
pub mod stress;

use crate::reference::Limits;
use anyhow::Result;
use cases::Case;
use runner::Runner;
use std::ffi::OsString;
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
        }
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

/// One run of a program, before its output is looked at.
struct Run {
    /// The limit that it broke.
    exceeded: Option<Verdict>,
    status: ExitStatus,
    time: Duration,
    peak_bytes: u64,
    stdout: Vec<u8>,
    stderr_tail: Vec<u8>,
}

/// A judged case.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub case: Case,
    pub verdict: Verdict,
    pub status: ExitStatus,
    pub time: Duration,
    pub peak_bytes: u64,
    /// Normalised, and cut off well past the answer's length.
    pub output: String,
    pub stderr_tail: String,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}

/// Runs one command, one case at a time. It adopts the process's orphans and its signals.
pub struct Judge(Runner);

impl Judge {
    pub fn new(command: &[OsString], limits: Limits) -> Result<Judge> {
        Runner::new(command, limits).map(Judge)
    }

    pub fn judge(&self, case: Case) -> Result<Outcome> {
        let run = self.0.run(&case.input, (1 << 20) + 2 * case.answer.len())?;
        let mut output = normalise(&run.stdout);
        let verdict = match run.exceeded {
            Some(verdict) => verdict,
            None if !run.status.success() => Verdict::RuntimeError,
            None if output != normalise(&case.answer) => Verdict::WrongAnswer,
            None => Verdict::Accepted,
        };
        output.truncate((16 << 10) + case.answer.len());
        let (output, stderr_tail) = (
            String::from_utf8_lossy(&output).into(),
            String::from_utf8_lossy(&run.stderr_tail).into(),
        );
        Ok(Outcome {
            case,
            verdict,
            status: run.status,
            time: run.time,
            peak_bytes: run.peak_bytes,
            output,
            stderr_tail,
        })
    }
}

/// Drops what Baekjoon ignores: blanks and CR at the ends of lines, and empty lines at the end.
fn normalise(text: &[u8]) -> Vec<u8> {
    let mut normal = Vec::new();
    for line in text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n') {
        normal.extend(line.trim_ascii_end());
        normal.push(b'\n');
    }
    normal
}

/// Text as the judge compares it.
pub fn normal_text(text: &[u8]) -> String {
    String::from_utf8_lossy(&normalise(text)).into()
}
