//! `isaac-lab judge` and `isaac-lab cases`.

use crate::terminal::{self, BAD, GOOD, print_lines, progress, wrapped};
use crate::{args, failure};
use anyhow::Result;
use isaac::diagnosis::{self, Diagnosis};
use isaac::judge::cases::{self, Suite};
use isaac::judge::session::Report;
use isaac::judge::{Outcome, Verdict};
use isaac::problem::text::printable;
use itertools::Itertools;
use serde::Serialize;
use std::io::Write;
use std::time::Duration;

/// Without --verbose, a list shows so many failures or files.
const LISTED: usize = 4;

#[derive(Serialize)]
struct InJson<'a> {
    #[serde(flatten)]
    report: &'a Report,
    diagnosis: Option<&'a Diagnosis>,
}

pub fn run(args: &args::Judge) -> Result<bool> {
    let (problem, verbose) = (args.program.problem, args.program.verbose);
    let suite = Suite::new(problem, args.cases.as_deref(), &args.case)?;
    let judge = args.program.judge()?;
    let print = |lines: &[String]| {
        if args.json {
            Ok(())
        } else {
            print_lines(lines)
        }
    };
    print(&[format!("limits: {}", judge.limits)])?;

    let bar = progress("cases", Some(suite.sources.len() as u64));
    let report = Report::new(problem, &judge, suite, args.all, |outcome| {
        bar.inc(1);
        Ok(bar.suspend(|| print(verbose.then(|| line(outcome)).as_slice()))?)
    })?;
    drop(bar);
    let overview = overview(&report, verbose);
    print(&overview)?;

    let bar = progress("runs to find the fault", None);
    let is_wanted = report.verdict != Verdict::Accepted && !args.program.no_diagnosis;
    let diagnose = || diagnosis::of_program(problem, &judge, &report.cases, &|| bar.inc(1));
    let diagnosis = is_wanted.then(diagnose).transpose()?;
    drop(bar);
    let (report, diagnosis) = (&report, diagnosis.as_ref());
    if args.json {
        terminal::print_json(&InJson { report, diagnosis })?;
    }
    let failures = report.cases.iter().filter(|outcome| outcome.failed());
    let failures = failures.unique_by(|outcome| outcome.verdict).collect_vec();
    let lines = args.program.lines_left(1 + overview.len());
    print(&failure::details(&failures, diagnosis, lines))?;
    Ok(report.verdict == Verdict::Accepted)
}

pub fn export(args: &args::Cases) -> Result<()> {
    let exported = cases::export(args.problem, &args.folder)?;
    let (out, folder) = (&mut terminal::stdout(), args.folder.to_string_lossy());
    write!(
        out,
        "wrote {} cases to {}",
        exported.written,
        printable(&folder)
    )?;
    if exported.already_there > 0 {
        write!(out, "; {} were there already", exported.already_there)?;
    }
    Ok(writeln!(out)?)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

fn line(outcome: &Outcome) -> String {
    let style = if outcome.failed() { BAD } else { GOOD };
    format!(
        "{style}{:<3}{style:#} {:>5.0} ms {:>5.0} ms CPU {:>6.1} MB  {}",
        outcome.verdict,
        milliseconds(outcome.usage.time),
        milliseconds(outcome.usage.cpu_time),
        outcome.usage.peak_bytes as f64 / f64::from(1 << 20),
        printable(&outcome.case.name),
    )
}

/// The first few failures, unless all cases have had a line; what was not run; and the verdict.
fn overview(report: &Report, verbose: bool) -> Vec<String> {
    let failures = report.cases.iter().filter(|outcome| outcome.failed());
    let mut lines = failures
        .clone()
        .filter(|_| !verbose)
        .map(line)
        .collect_vec();
    if let more @ 1.. = lines.len().saturating_sub(LISTED) {
        lines.truncate(LISTED);
        lines.push(format!("... and {more} more; --verbose shows everything"));
    }
    lines.push(String::new());
    for (remark, names) in [
        (
            "not run, being in no pair of an input and its answer",
            &report.not_run,
        ),
        (
            "the answer file may be at fault, as our own answer differs",
            &report.doubtful_answers,
        ),
        (
            "skipped after the time-outs, and run by --all",
            &report.skipped,
        ),
    ] {
        let shown = &names[..if verbose {
            names.len()
        } else {
            names.len().min(LISTED)
        }];
        let text = match names.len() - shown.len() {
            _ if names.is_empty() => continue,
            0 => format!("{remark}: {}", shown.join(", ")),
            more => format!("{remark}: {} and {more} more", shown.join(", ")),
        };
        lines.extend(wrapped(&text, ""));
    }

    let passed = report.cases.len() - failures.count();
    let (code, total) = (report.verdict, report.cases.len() + report.skipped.len());
    let (style, first) = match &report.first_failure {
        Some(name) => (BAD, format!("; first failure: {}", printable(name))),
        None => (GOOD, String::new()),
    };
    lines.push(format!(
        "{style}{code}{style:#}: {passed} of {total} cases passed{first}"
    ));
    if let Some(slowest) = report.cases.iter().max_by_key(|outcome| outcome.usage.time) {
        lines.push(format!(
            "slowest: {} ({:.0} ms, {:.0} ms CPU)",
            printable(&slowest.case.name),
            milliseconds(slowest.usage.time),
            milliseconds(slowest.usage.cpu_time),
        ));
    }
    lines
}
