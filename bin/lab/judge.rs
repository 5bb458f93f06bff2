//! `isaac-lab judge` and `isaac-lab cases`.

use crate::terminal::{self, BAD, GOOD, progress, wrapped};
use crate::{args, failure};
use anyhow::Result;
use isaac::judge::cases::{self, Suite};
use isaac::judge::session::Report;
use isaac::judge::{Outcome, Verdict};
use isaac::problem::text::printable;
use itertools::Itertools;
use std::io::{self, Write};
use std::time::Duration;

/// Without --verbose, so many failures get a line.
const FAILURES_LISTED: usize = 8;

pub fn run(args: &args::Judge) -> Result<bool> {
    let (problem, out) = (args.program.problem, &mut terminal::stdout());
    let suite = Suite::new(problem, args.cases.as_deref(), &args.case)?;
    let judge = args.program.judge()?;
    if !args.json {
        writeln!(out, "limits: {}", judge.limits)?;
    }

    let bar = progress("cases", Some(suite.sources.len() as u64));
    let mut report = Report::new(problem, &judge, suite, args.all, |outcome| {
        bar.inc(1);
        if args.verbose && !args.json {
            bar.suspend(|| print_line(out, outcome))?;
        }
        Ok(())
    })?;
    drop(bar);
    if !args.json {
        print_failures(out, &report, args.verbose)?;
        print_summary(out, &report)?;
    }

    if !args.program.no_diagnosis {
        let bar = progress("runs to find the fault", None);
        report.diagnose(problem, &judge, &|| bar.inc(1))?;
    }
    if args.json {
        terminal::print_json(&report)?;
    } else if let Some(diagnosis) = &report.diagnosis {
        failure::diagnosis(out, diagnosis)?;
    }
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

fn print_line(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let style = if outcome.failed() { BAD } else { GOOD };
    writeln!(
        out,
        "{style}{:<3}{style:#} {:>5.0} ms {:>5.0} ms CPU {:>6.1} MB  {}",
        outcome.verdict.code(),
        milliseconds(outcome.usage.time),
        milliseconds(outcome.usage.cpu_time),
        outcome.usage.peak_bytes as f64 / f64::from(1 << 20),
        printable(&outcome.case.name),
    )
}

/// A line for each of the first few, unless all cases have had one; then one of each kind in full.
fn print_failures(out: &mut impl Write, report: &Report, verbose: bool) -> io::Result<()> {
    let failures = || report.cases.iter().filter(|outcome| outcome.failed());
    if !verbose {
        for outcome in failures().take(FAILURES_LISTED) {
            print_line(out, outcome)?;
        }
        if let more @ 1.. = failures().skip(FAILURES_LISTED).count() {
            writeln!(out, "... and {more} more; --verbose lists every case")?;
        }
    }
    for outcome in failures().unique_by(|outcome| outcome.verdict) {
        writeln!(out)?;
        failure::case(out, outcome)?;
    }
    Ok(())
}

fn print_summary(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out)?;
    let mut note = |text: String| writeln!(out, "{}", wrapped(&text, ""));
    if !report.not_run.is_empty() {
        let names = report.not_run.join(", ");
        note(format!(
            "not run, being in no pair of an input and its answer: {names}"
        ))?;
    }
    if !report.doubtful_answers.is_empty() {
        let names = report.doubtful_answers.join(", ");
        note(format!(
            "the answer file may be at fault, as our own answer differs: {names}"
        ))?;
    }
    if let count @ 1.. = report.skipped.len() {
        note(format!(
            "{count} cases were skipped after the time-outs; --all runs them"
        ))?;
    }

    let passed = report
        .cases
        .iter()
        .filter(|outcome| !outcome.failed())
        .count();
    let total = report.cases.len() + report.skipped.len();
    let style = if report.first_failure.is_some() {
        BAD
    } else {
        GOOD
    };
    let code = report.verdict.code();
    write!(
        out,
        "{style}{code}{style:#}: {passed} of {total} cases passed"
    )?;
    if let Some(name) = &report.first_failure {
        write!(out, "; first failure: {}", printable(name))?;
    }
    writeln!(out)?;
    if let Some(slowest) = report.cases.iter().max_by_key(|outcome| outcome.usage.time) {
        writeln!(
            out,
            "slowest: {} ({:.0} ms, {:.0} ms CPU)",
            printable(&slowest.case.name),
            milliseconds(slowest.usage.time),
            milliseconds(slowest.usage.cpu_time),
        )?;
    }
    Ok(())
}
