//! The JSON of `judge`. Its cases wait in a temporary file, as their outputs may not fit in memory.

use super::diagnosis::Diagnosis;
use crate::judging::{Outcome, Submission, session::Session, suite::Suite};
use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::json;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::Duration;

const STDERR_SHOWN: usize = 2 << 10;

pub struct Cases(File);

impl Cases {
    pub fn new() -> Result<Cases> {
        Ok(Cases(judge::files::temporary::file()?.into_file()))
    }

    pub fn add(&mut self, outcome: &Outcome) -> Result<()> {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let mut case = json!({
            "name": outcome.case.name,
            "verdict": outcome.verdict,
            "time_ms": milliseconds(outcome.usage.time),
            "cpu_ms": milliseconds(outcome.usage.cpu_time),
            "memory_kb": outcome.usage.peak_bytes / 1024,
        });
        if outcome.failed() {
            let stderr = &outcome.stderr;
            let start = stderr.ceil_char_boundary(stderr.len().saturating_sub(STDERR_SHOWN));
            case["detail"] = json!(outcome.cause.to_string());
            case["input"] = json!(String::from_utf8_lossy(&outcome.case.input));
            case["expected"] = json!(String::from_utf8_lossy(&outcome.case.answer));
            case["output"] = json!(outcome.output);
            case["stderr"] = json!(stderr[start..]);
        }
        let comma = if self.0.stream_position()? > 0 {
            ","
        } else {
            ""
        };
        let written = self.0.write_all(format!("{comma}{case}").as_bytes());
        written.context("cannot write a temporary file")
    }

    /// One object, on one line. The diagnosis is an error if the work was cut short.
    pub fn print(
        mut self,
        submission: &Submission,
        suite: &Suite,
        session: &Session,
        diagnosis: &Result<Option<Diagnosis>>,
    ) -> Result<()> {
        let others = json!({
            "problem": submission.problem.name,
            "limits": submission.limits,
            "not_run": suite.strays.iter().map(|stray| &stray.0).collect_vec(),
            "incomplete": diagnosis.is_err(),
            "diagnosis": diagnosis.as_ref().ok(),
            "verdict": session.verdict(),
            "first_failure": session.failures().next().map(|row| &row.name),
            "slowest": session.slowest().and_then(|most| most.case),
            "skipped": session.skipped,
            "doubtful_answers": session.doubtful_answers,
            "slow_start": session.slow_start,
        });
        let (others, out) = (others.to_string(), &mut io::stdout().lock());
        write!(out, "{},\"cases\":[", &others[..others.len() - 1])?;
        self.0.rewind()?;
        io::copy(&mut self.0, out)?;
        Ok(writeln!(out, "]}}")?)
    }
}
