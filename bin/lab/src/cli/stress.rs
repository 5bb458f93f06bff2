//! `isaac-lab stress`.

use super::judge::diagnose;
use crate::cli::args;
use crate::judging::stress::{self, folder_for_failures};
use crate::report::failure;
use crate::report::judge::SLOW_START;
use crate::report::terminal::{self, GOOD, progress};
use anyhow::Result;
use judge::text::printable;
use std::io::Write;

/// The limits, the failing run, and the saved case.
const LINES_BEFORE_DETAILS: usize = 3;

pub fn run(args: &args::Stress) -> Result<bool> {
    let (problem, out) = (args.program.problem, &mut terminal::stdout());
    let (runs, rng_seed) = (args.runs, args.rng_seed);
    let flag = format!("(--rng-seed {rng_seed})");
    let submission = args.program.submission()?;
    let folder = folder_for_failures(problem, args.save.as_deref())?;
    writeln!(out, "limits: {}", submission.limits)?;

    let bar = progress("runs", Some(runs));
    let found = stress::search(&submission, rng_seed, runs, |passed| {
        bar.inc(1);
        if passed.late_tries > 0 {
            bar.suspend(|| terminal::warn(&format!("{SLOW_START}: {}", passed.case.name)));
        }
    })?;
    drop(bar);
    let Some((run, mut smallest)) = found else {
        writeln!(out, "{GOOD}AC{GOOD:#}: all {runs} runs passed {flag}")?;
        return Ok(true);
    };
    let gives = format!("run {run} of {runs} {flag} gives {}", smallest.verdict);
    writeln!(out, "{gives}; shrinking it")?;

    // What has been found is saved and shown even if the shrinking is interrupted.
    let bar = progress("smaller inputs", None);
    let mut outcomes = Vec::new();
    let shrunk = stress::shrink(&submission, &mut smallest, |smallest, other| {
        outcomes.push(other);
        let bytes = smallest.input.len();
        bar.set_message(format!("smaller inputs tried, down to {bytes} bytes"));
        bar.inc(1);
    });
    drop(bar);
    let case = &smallest.case;
    let saved = judge::files::saving::save_case(&folder, &case.input, Some(&case.answer));
    if let Ok(path) = &saved {
        let path = printable(&path.to_string_lossy());
        writeln!(out, "saved as {path} with its .out")?;
    }

    outcomes.push(smallest.clone());
    let diagnosis = shrunk.and_then(|()| diagnose(&args.program, &submission, &outcomes));
    let known = diagnosis.as_ref().ok().and_then(Option::as_ref);
    let lines = args.program.lines_left(LINES_BEFORE_DETAILS);
    terminal::print_lines(&failure::details(&[&smallest], known, lines))?;
    saved.and(diagnosis).map(|_| false)
}
