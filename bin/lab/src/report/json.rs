//! The JSON of `judge`. Its cases wait in a temporary file, as their outputs may not fit in memory.

use super::diagnosis::Diagnosis;
use crate::judge::language::LimitsInForce;
use crate::judge::session::Session;
use crate::judge::{Outcome, Verdict, stderr};
use anyhow::{Context, Result};
use serde::Serialize;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::Duration;

const STDERR_SHOWN: usize = 2 << 10;

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    verdict: Verdict,
    time_ms: f64,
    cpu_ms: f64,
    memory_kb: u64,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    detail: String,
    input: String,
    expected: String,
    output: &'a str,
    stderr: &'a str,
}

/// All but the cases.
#[derive(Serialize)]
pub struct Summary<'a> {
    pub problem: &'static str,
    pub limits: LimitsInForce,
    pub not_run: Vec<&'a String>,
    pub incomplete: bool,
    pub diagnosis: Option<&'a Diagnosis>,
}

#[derive(Serialize)]
struct AllButCases<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    verdict: Option<Verdict>,
    first_failure: Option<&'a str>,
    slowest: Option<&'a str>,
    skipped: &'a [String],
    doubtful_answers: &'a [String],
    slow_start: &'a Option<String>,
}

pub struct Cases {
    file: File,
    count: usize,
}

impl Cases {
    pub fn new() -> Result<Cases> {
        Ok(Cases {
            file: casebook::run::file_with(b"")?,
            count: 0,
        })
    }

    pub fn add(&mut self, outcome: &Outcome) -> Result<()> {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let case = serde_json::to_string(&Case {
            name: &outcome.case.name,
            verdict: outcome.verdict,
            time_ms: milliseconds(outcome.usage.time),
            cpu_ms: milliseconds(outcome.usage.cpu_time),
            memory_kb: outcome.usage.peak_bytes / 1024,
            failure: outcome.failed().then(|| Failure {
                detail: super::judge::remark(outcome),
                input: String::from_utf8_lossy(&outcome.case.input).into(),
                expected: String::from_utf8_lossy(&outcome.case.answer).into(),
                output: &outcome.output,
                stderr: stderr::tail(&outcome.stderr, STDERR_SHOWN),
            }),
        })?;
        let comma = if self.count > 0 { "," } else { "" };
        self.count += 1;
        write!(self.file, "{comma}{case}").context("cannot write a temporary file")
    }

    /// One object, on one line.
    pub fn print(mut self, session: &Session, summary: Summary) -> Result<()> {
        let others = serde_json::to_string(&AllButCases {
            summary,
            verdict: session.verdict(),
            first_failure: session.failures().next().map(|row| &*row.name),
            slowest: session.slowest().map(|row| &*row.name),
            skipped: &session.skipped,
            doubtful_answers: &session.doubtful_answers,
            slow_start: &session.slow_start,
        })?;
        let out = &mut io::stdout().lock();
        write!(out, "{},\"cases\":[", &others[..others.len() - 1])?;
        self.file.rewind()?;
        io::copy(&mut self.file, out)?;
        Ok(writeln!(out, "]}}")?)
    }
}
