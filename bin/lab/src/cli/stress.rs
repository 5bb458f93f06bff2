//! `isaac-lab stress`.

use super::judge::diagnose;
use crate::cli::args;
use crate::judge::stress::{Stress, folder_for_failures};
use crate::report::failure;
use crate::report::judge::SLOW_START;
use crate::report::terminal::{self, GOOD, progress};
use anyhow::Result;
use casebook::text::printable;
use std::io::Write;

/// The limits, the failing run, and the saved case.
const LINES_BEFORE_DETAILS: usize = 3;

pub fn run(args: &args::Stress) -> Result<bool> {
    let (problem, out) = (args.program.problem, &mut terminal::stdout());
    let (runs, rng_seed) = (args.runs, args.rng_seed);
    let flag = format!("(--rng-seed {rng_seed})");
    let judge = args.program.judge()?;
    let folder = folder_for_failures(problem, args.save.as_deref())?;
    let stress = Stress {
        problem,
        judge: &judge,
        rng_seed,
    };
    writeln!(out, "limits: {}", judge.limits)?;

    let bar = progress("runs", Some(runs));
    let found = stress.search(runs, &|passed| {
        bar.inc(1);
        if passed.is_second_try {
            bar.suspend(|| terminal::warn(&format!("{SLOW_START}: {}", passed.case.name)));
        }
    })?;
    drop(bar);
    let Some(mut found) = found else {
        writeln!(out, "{GOOD}AC{GOOD:#}: all {runs} runs passed {flag}")?;
        return Ok(true);
    };
    let (run, verdict) = (found.passed + 1, found.outcome.verdict);
    writeln!(
        out,
        "run {run} of {runs} {flag} gives {verdict}; shrinking it"
    )?;

    // What has been found is saved and shown even if the shrinking is interrupted.
    let bar = progress("smaller inputs", None);
    let shrunk = stress.shrink(&mut found, |smallest| {
        let bytes = smallest.input.len();
        bar.set_message(format!("smaller inputs tried, down to {bytes} bytes"));
        bar.inc(1);
    });
    drop(bar);
    let saved = casebook::saving::save_case(
        &folder,
        &found.outcome.case.input,
        Some(&found.outcome.case.answer),
    );
    if let Ok(path) = &saved {
        let path = printable(&path.to_string_lossy());
        writeln!(out, "saved as {path} with its .out")?;
    }

    let outcomes = [found.others, vec![found.outcome.clone()]].concat();
    let diagnosis = if shrunk.is_ok() {
        diagnose(&args.program, &judge, &outcomes)
    } else {
        Ok(None)
    };
    let known = diagnosis.as_ref().ok().and_then(Option::as_ref);
    let lines = args.program.lines_left(LINES_BEFORE_DETAILS);
    terminal::print_lines(&failure::details(&[&found.outcome], known, lines))?;
    saved.and(shrunk).and(diagnosis).map(|_| false)
}
