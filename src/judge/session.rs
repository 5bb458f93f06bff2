//! Judging a suite of cases, and the report on it.

use super::cases::{Source, Suite};
use super::language::LimitsInForce;
use super::{Judge, Outcome, Verdict, stderr};
use crate::problem::{Problem, text};
use anyhow::Result;
use serde::{Serialize, Serializer};
use std::time::Duration;

/// A run of the built-in cases stops once cases that were over the time limit have taken this long.
const PATIENCE: Duration = Duration::from_secs(5);
/// Of a passed case with more bytes than this, only the name is kept.
const LARGEST_KEPT: usize = 64 << 10;
const STDERR_IN_JSON: usize = 2 << 10;

#[derive(Serialize)]
pub struct Report {
    pub problem: &'static str,
    /// The first failure's, if there is one.
    pub verdict: Verdict,
    pub first_failure: Option<String>,
    pub slowest: Option<String>,
    #[serde(serialize_with = "in_json")]
    pub cases: Vec<Outcome>,
    pub limits: LimitsInForce,
    /// The cases that were left out after too many time-outs.
    pub skipped: Vec<String>,
    /// The files that look like part of a case, but belong to none.
    pub not_run: Vec<String>,
    /// The cases whose answer file differs from our own answer.
    pub doubtful_answers: Vec<String>,
}

impl Report {
    /// Runs the suite, and shows each outcome to `progress`. With `run_all` it never gives up.
    pub fn new(
        problem: &'static Problem,
        judge: &Judge,
        suite: Suite,
        run_all: bool,
        mut progress: impl FnMut(&Outcome) -> Result<()>,
    ) -> Result<Report> {
        let (mut cases, mut skipped, mut doubtful_answers) = (Vec::new(), Vec::new(), Vec::new());
        let mut wasted = Duration::ZERO;
        for source in &suite.sources {
            let is_built_in = matches!(source, Source::BuiltIn(_));
            if is_built_in && !run_all && wasted >= PATIENCE {
                skipped.push(source.name().to_string());
                continue;
            }
            let mut outcome = judge.judge(source.load()?)?;
            progress(&outcome)?;
            let case = &mut outcome.case;
            let differs =
                |ours: String| text::normal(ours.as_bytes()) != text::normal(&case.answer);
            if !is_built_in && (problem.run)(&case.input).is_ok_and(differs) {
                doubtful_answers.push(case.name.clone());
            }
            match outcome.verdict {
                Verdict::TimeLimit => wasted += outcome.usage.time,
                Verdict::Accepted if case.input.len() + case.answer.len() > LARGEST_KEPT => {
                    case.input = Vec::new();
                    case.answer = Vec::new();
                    outcome.output = String::new();
                }
                _ => {}
            }
            cases.push(outcome);
        }
        let first_failure = cases.iter().find(|outcome| outcome.failed());
        let slowest = cases.iter().max_by_key(|outcome| outcome.usage.time);
        Ok(Report {
            problem: problem.name,
            verdict: first_failure.map_or(Verdict::Accepted, |outcome| outcome.verdict),
            first_failure: first_failure.map(|outcome| outcome.case.name.clone()),
            slowest: slowest.map(|outcome| outcome.case.name.clone()),
            cases,
            limits: judge.limits,
            skipped,
            not_run: suite.strays,
            doubtful_answers,
        })
    }
}

#[derive(Serialize)]
struct CaseInJson<'a> {
    name: &'a str,
    verdict: Verdict,
    time_ms: f64,
    cpu_ms: f64,
    memory_kb: u64,
    #[serde(flatten)]
    failure: Option<FailureInJson<'a>>,
}

#[derive(Serialize)]
struct FailureInJson<'a> {
    detail: String,
    input: String,
    expected: String,
    output: &'a str,
    stderr: &'a str,
}

fn in_json<S: Serializer>(outcomes: &[Outcome], serializer: S) -> Result<S::Ok, S::Error> {
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    serializer.collect_seq(outcomes.iter().map(|outcome| CaseInJson {
        name: &outcome.case.name,
        verdict: outcome.verdict,
        time_ms: milliseconds(outcome.usage.time),
        cpu_ms: milliseconds(outcome.usage.cpu_time),
        memory_kb: outcome.usage.peak_bytes / 1024,
        failure: outcome.failed().then(|| FailureInJson {
            detail: outcome.remark(),
            input: String::from_utf8_lossy(&outcome.case.input).into(),
            expected: String::from_utf8_lossy(&outcome.case.answer).into(),
            output: &outcome.output,
            stderr: stderr::tail(&outcome.stderr, STDERR_IN_JSON),
        }),
    }))
}
