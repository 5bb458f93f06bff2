//! `isaac-lab judge`.

use crate::terminal::{self, BAD, GOOD, printable};
use crate::{args, report};
use anyhow::Result;
use isaac::judge::diagnose::{Diagnoser, Diagnosis};
use isaac::judge::{Judge, Outcome, Verdict, cases};
use itertools::Itertools;
use serde_json::{Value, json};
use std::io::{self, Write};

pub fn run(args: &args::Judge) -> Result<bool> {
    let problem = args.program.problem;
    let cases = args
        .cases
        .as_deref()
        .map_or_else(|| cases::built_in(problem), cases::in_folder)?;
    let judge = Judge::new(&args.program.command, args.program.limits())?;
    let mut outcomes = Vec::new();
    for case in cases {
        let outcome = judge.judge(case)?;
        if !args.json {
            print_case(&outcome)?;
        }
        outcomes.push(outcome);
    }
    let first_failure = outcomes.iter().find(|outcome| outcome.failed());
    let slowest = outcomes.iter().max_by_key(|outcome| outcome.time);
    let diagnosis = Diagnoser::new(problem.model, &outcomes).finish();
    if args.json {
        terminal::print_json(&json!({
            "problem": problem.name,
            "verdict": first_failure.map_or(Verdict::Accepted, |outcome| outcome.verdict).code(),
            "first_failure": first_failure.map(|outcome| &outcome.case.name),
            "slowest": slowest.map(|outcome| &outcome.case.name),
            "diagnosis": first_failure.map(|_| diagnosis_json(&diagnosis)),
            "cases": outcomes.iter().map(case_json).collect_vec(),
        }))?;
    } else {
        print_summary(&outcomes, first_failure, slowest)?;
        first_failure.map_or(Ok(()), |_| {
            report::diagnosis(&mut terminal::stdout(), &diagnosis)
        })?;
    }
    Ok(first_failure.is_none())
}

fn milliseconds(outcome: &Outcome) -> f64 {
    outcome.time.as_micros() as f64 / 1000.0
}

fn print_case(outcome: &Outcome) -> io::Result<()> {
    let (style, megabytes) = (
        if outcome.failed() { BAD } else { GOOD },
        outcome.peak_bytes as f64 / f64::from(1 << 20),
    );
    let (code, time, name) = (
        outcome.verdict.code(),
        milliseconds(outcome),
        printable(&outcome.case.name),
    );
    let remark = if outcome.failed() {
        format!(": {}", report::remark(outcome))
    } else {
        String::new()
    };
    writeln!(
        terminal::stdout(),
        "{style}{code:<3}{style:#} {time:>6.0} ms {megabytes:>7.1} MB  {name}{remark}"
    )
}

/// The first failure of each kind in full, then the totals.
fn print_summary(
    outcomes: &[Outcome],
    first_failure: Option<&Outcome>,
    slowest: Option<&Outcome>,
) -> io::Result<()> {
    let out = &mut terminal::stdout();
    let failures = || outcomes.iter().filter(|outcome| outcome.failed());
    for outcome in failures().unique_by(|outcome| outcome.verdict) {
        writeln!(out)?;
        report::failure(out, outcome)?;
    }
    let passed = format!(
        "{} of {} cases passed",
        outcomes.len() - failures().count(),
        outcomes.len()
    );
    match first_failure {
        None => writeln!(out, "\n{GOOD}AC{GOOD:#}: {passed}")?,
        Some(first) => writeln!(
            out,
            "\n{BAD}{}{BAD:#}: {passed}; first failure: {}",
            first.verdict.code(),
            printable(&first.case.name)
        )?,
    }
    slowest.iter().try_for_each(|slowest| {
        writeln!(
            out,
            "slowest: {} ({:.0} ms)",
            printable(&slowest.case.name),
            milliseconds(slowest)
        )
    })
}

fn case_json(outcome: &Outcome) -> Value {
    let mut case = json!({
        "name": outcome.case.name,
        "verdict": outcome.verdict.code(),
        "time_ms": milliseconds(outcome),
        "memory_kb": outcome.peak_bytes / 1024,
    });
    if outcome.failed() {
        case["detail"] = report::remark(outcome).into();
        case["input"] = String::from_utf8_lossy(&outcome.case.input).into();
        case["expected"] = String::from_utf8_lossy(&outcome.case.answer).into();
        case["output"] = outcome.output.as_str().into();
        case["stderr"] = outcome.stderr_tail.as_str().into();
    }
    case
}

fn diagnosis_json(diagnosis: &Diagnosis) -> Value {
    json!({
        "matches": diagnosis.mistakes.iter().map(|m| json!({"id": m.id, "mistake": m.wrong, "rule": m.rule})).collect_vec(),
        "reproduced": diagnosis.reproduced,
        "stage": diagnosis.stage.as_ref().map(|(stage, _)| stage.name()),
        "text": report::sentences(diagnosis).join("\n"),
    })
}
