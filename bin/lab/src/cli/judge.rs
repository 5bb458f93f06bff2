//! `isaac-lab judge` and `isaac-lab cases`.

use crate::cli::terminal::{BAD, GOOD, print_lines, progress, wrapped};
use crate::cli::{args, failure, json};
use crate::diagnosis::{self};
use crate::judge::{
    Verdict, cases,
    session::{Row, Session},
    suite::Suite,
};
use anyhow::Result;
use casebook::text::printable;
use itertools::Itertools;

/// Without --verbose, a list shows so many failures or files.
const LISTED: usize = 4;
pub const SLOW_START: &str = "timed out at first, but not when it was run again";
const DOUBTFUL: &str = "the answer file may be at fault, as our own answer differs";

pub fn run(args: &args::Judge) -> Result<bool> {
    let (problem, verbose) = (args.program.problem, args.program.verbose);
    let suite = Suite::new(problem, args.cases.as_deref(), &args.case)?;
    let judge = args.program.judge()?;
    let print = |lines: &[String]| print_lines(if args.json { &[] } else { lines });
    print(&[format!("limits: {}", judge.limits)])?;

    let bar = progress("cases", Some(suite.sources.len() as u64));
    let mut cases_in_json = args.json.then(json::Cases::new).transpose()?;
    let report = Session::run(problem, &judge, &suite, args.all, |outcome| {
        bar.inc(1);
        cases_in_json
            .iter_mut()
            .try_for_each(|cases| cases.add(outcome))?;
        bar.suspend(|| print(verbose.then(|| line(&Row::of(outcome))).as_slice()))
    })?;
    drop(bar);
    let overview = overview(&report, &suite, verbose);
    let shown = print(&overview);

    let bar = progress("runs to find the fault", None);
    let is_wanted = report.failures().count() > 0 && !args.program.no_diagnosis && shown.is_ok();
    let diagnose = || diagnosis::of_program(problem, &judge, &report.outcomes, &|| bar.inc(1));
    let diagnosis = match report.interruption {
        Some(interruption) => Err(interruption.into()),
        None => is_wanted.then(diagnose).transpose(),
    };
    drop(bar);

    // Whatever has stopped the work, the verdicts are shown, and it still decides the exit status.
    let known = diagnosis.as_ref().ok().and_then(Option::as_ref);
    let details = if let Some(cases) = cases_in_json {
        cases.print(
            &report,
            json::Summary {
                problem: problem.name,
                limits: judge.limits,
                not_run: suite.strays.iter().map(|stray| &stray.0).collect(),
                incomplete: diagnosis.is_err(),
                diagnosis: known,
            },
        )
    } else {
        let failures = report.outcomes.iter().filter(|outcome| outcome.failed());
        let failures = failures.unique_by(|outcome| outcome.verdict).collect_vec();
        let lines = args.program.lines_left(1 + overview.len());
        print_lines(&failure::details(&failures, known, lines))
    };
    diagnosis.and(shown).and(details)?;
    Ok(report.verdict() == Some(Verdict::Accepted))
}

pub fn export(args: &args::Cases) -> Result<()> {
    let (written, already_there) = cases::export(args.problem, &args.folder)?;
    let folder = printable(&args.folder.to_string_lossy());
    let mut line = format!("wrote {written} cases to {folder}");
    if already_there > 0 {
        line += &format!("; {already_there} were there already");
    }
    print_lines(&[line])
}

fn line(
    Row {
        name,
        verdict,
        usage,
    }: &Row,
) -> String {
    let style = if *verdict == Verdict::Accepted {
        GOOD
    } else {
        BAD
    };
    format!(
        "{style}{verdict:<3}{style:#} {:>5} ms {:>5} ms CPU {:>6.1} MB  {}",
        usage.time.as_millis(),
        usage.cpu_time.as_millis(),
        usage.peak_bytes as f64 / f64::from(1 << 20),
        printable(name),
    )
}

/// The first few failures, unless all cases have had a line; what was not run; and the verdict.
fn overview(report: &Session, suite: &Suite, verbose: bool) -> Vec<String> {
    let mut lines = report.failures().map(line).collect_vec();
    let (passed, total) = (report.rows.len() - lines.len(), suite.sources.len());
    if verbose {
        lines.clear();
    } else if let more @ 1.. = lines.len().saturating_sub(LISTED) {
        lines.truncate(LISTED);
        lines.push(format!("... and {more} more; --verbose shows everything"));
    }
    lines.push(String::new());

    let mut list = |remark: &str, names: Vec<&String>| {
        let most = if verbose { usize::MAX } else { LISTED };
        let mut text = format!("{remark}: {}", names.iter().take(most).join(", "));
        if let more @ 1.. = names.len().saturating_sub(most) {
            text += &format!(" and {more} more");
        }
        lines.extend(wrapped(&text, "").into_iter().filter(|_| !names.is_empty()));
    };
    for reason in suite.strays.iter().map(|stray| stray.1).unique() {
        let strays = suite.strays.iter().filter(|stray| stray.1 == reason);
        list(
            &format!("not run, being {reason}"),
            strays.map(|s| &s.0).collect(),
        );
    }
    list(DOUBTFUL, report.doubtful_answers.iter().collect());
    list(SLOW_START, report.slow_start.iter().collect());
    let why_skipped = match report.interruption {
        Some(_) => "incomplete: interrupted before these were judged",
        None => "skipped after the time-outs, and run by --all",
    };
    list(why_skipped, report.skipped.iter().collect());

    let tally = format!("{passed} of {total} cases passed");
    lines.push(match (report.verdict(), report.failures().next()) {
        (Some(verdict), Some(Row { name, .. })) => {
            format!(
                "{BAD}{verdict}{BAD:#}: {tally}; first failure: {}",
                printable(name)
            )
        }
        (Some(verdict), None) => format!("{GOOD}{verdict}{GOOD:#}: {tally}"),
        (None, _) => format!("no verdict: {tally}"),
    });
    if let Some(slowest) = report.slowest() {
        let (name, usage) = (printable(&slowest.name), slowest.usage);
        let [time, cpu_time] = [usage.time, usage.cpu_time].map(|time| time.as_millis());
        lines.push(format!("slowest: {name} ({time} ms, {cpu_time} ms CPU)"));
    }
    lines
}
