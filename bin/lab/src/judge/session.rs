//! Judging a suite of cases, and the report on it.

use super::suite::{Source, Suite};
use super::{Interrupted, Judge, Outcome, Verdict, stderr};
use crate::problem::Problem;
use anyhow::Result;
use casebook::text;
use serde::{Serialize, Serializer};
use std::time::Duration;

/// A run of the built-in cases stops once cases that were over the time limit have taken this long.
const PATIENCE: Duration = Duration::from_secs(5);
/// Of a passed case with more bytes than this, only the name is kept.
const LARGEST_KEPT: usize = 64 << 10;
const STDERR_IN_JSON: usize = 2 << 10;

#[derive(Default, Serialize)]
pub struct Report {
    /// The first failure's. With none, an incomplete report has no verdict.
    pub verdict: Option<Verdict>,
    pub first_failure: Option<String>,
    pub slowest: Option<String>,
    #[serde(serialize_with = "in_json")]
    pub cases: Vec<Outcome>,
    /// The cases that were left out, after too many time-outs or an interruption.
    pub skipped: Vec<String>,
    /// The cases whose answer file differs from our own answer.
    pub doubtful_answers: Vec<String>,
    /// The case that timed out at first, and not when it was run again.
    pub slow_start: Option<String>,
    #[serde(skip)]
    pub interruption: Option<Interrupted>,
}

impl Report {
    /// Runs the suite, and shows each outcome to `progress`. With `run_all` it never gives up.
    pub fn new(
        problem: &Problem,
        judge: &Judge,
        suite: &Suite,
        run_all: bool,
        mut progress: impl FnMut(&Outcome) -> Result<()>,
    ) -> Result<Report> {
        let (mut report, mut wasted) = (Report::default(), Duration::ZERO);
        for source in &suite.sources {
            let is_built_in = matches!(source, Source::BuiltIn(_));
            if is_built_in && !run_all && wasted >= PATIENCE {
                break;
            }
            let mut outcome = match judge.judge(source.load()?) {
                Ok(outcome) => outcome,
                Err(error) => {
                    report.interruption = Some(error.downcast()?);
                    break;
                }
            };
            progress(&outcome)?;
            let case = &mut outcome.case;
            let differs =
                |ours: String| text::normal(ours.as_bytes()) != text::normal(&case.answer);
            if !is_built_in && (problem.run)(&case.input).is_ok_and(differs) {
                report.doubtful_answers.push(case.name.clone());
            }
            if outcome.verdict == Verdict::TimeLimit {
                wasted += outcome.usage.time * (1 + u32::from(outcome.is_second_try));
            } else if outcome.is_second_try {
                report.slow_start = Some(case.name.clone());
            }
            let bytes = case.input.len() + case.answer.len();
            if outcome.verdict == Verdict::Accepted && bytes > LARGEST_KEPT {
                (case.input, case.answer, outcome.output) = Default::default();
            }
            report.cases.push(outcome);
        }
        let left = suite.sources[report.cases.len()..].iter();
        report.skipped = left.map(|source| source.name().into()).collect();
        let failure = report.cases.iter().find(|outcome| outcome.failed());
        let otherwise = report.skipped.is_empty().then_some(Verdict::Accepted);
        report.verdict = failure.map(|outcome| outcome.verdict).or(otherwise);
        report.first_failure = failure.map(|outcome| outcome.case.name.clone());
        let slowest = report.cases.iter().max_by_key(|outcome| outcome.usage.time);
        report.slowest = slowest.map(|outcome| outcome.case.name.clone());
        Ok(report)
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
