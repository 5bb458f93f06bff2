//! The failures of a run: a line for each, and then the few that are easiest to follow in full.

use crate::ours;
use crate::suite::Suite;
use anyhow::{Error, Result};
use judge::files::data::Data;
use judge::problem::{self, shown};
use judge::report::failure::{Report, first_line};
use judge::report::shell;
use judge::report::usage::{megabytes, milliseconds};
use judge::run::Usage;
use judge::say;
use judge::trial::failure::Failure;
use judge::trial::overflow;
use judge::trial::solution::Solution;
use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;

/// At most so many failures on an input are shown in full, and as many of other kinds.
const IN_FULL: usize = 3;
/// Those on an input must fit in so many lines, but for the smallest.
const LINES: usize = 80;
/// A heading, a hint and commands.
const LINES_AROUND_A_REPORT: usize = 6;

/// The end of a case's line.
pub fn margin(usage: Usage, score: Option<f64>) -> String {
    let score = score
        .map(|score| format!(", score {score}"))
        .unwrap_or_default();
    format!(
        " ({} ms, {} MB{score})",
        milliseconds(usage),
        megabytes(usage)
    )
}

/// A [`Failure`] becomes its [`Report`], so that its outputs need not stay on disk until the run ends.
pub fn in_words(error: Error) -> Error {
    match error.downcast_ref::<Failure>().map(Report::of) {
        Some(report) => report.map_or_else(|error| error, Error::from),
        None => error,
    }
}

pub fn print(mut failures: Vec<(&str, Error)>, suites: &[Suite]) {
    failures.sort_by_key(|&(name, _)| name);
    for (name, error) in &failures {
        let margin = error
            .downcast_ref()
            .map(|report: &Report| margin(report.usage, report.verdict.score()));
        say!(
            "test {name} ... FAILED: {}{}",
            first_line(error),
            margin.unwrap_or_default()
        );
    }
    let mut told = HashSet::new();
    let others = failures.iter().filter(|(_, error)| {
        let summary = first_line(error);
        !error.is::<Report>() && format!("{error:#}") != summary && told.insert(summary)
    });
    for (name, error) in others.take(IN_FULL) {
        say!("\n---- {name} ----\n{error:#}");
    }

    // The smallest comes last, where it stays on the screen.
    let mut smallest = smallest(failures);
    while let Some((name, mut report)) = smallest.pop() {
        say!("\n---- {name} ----");
        let suite = suites.iter().find(|suite| suite.has_test(name));
        let Some((suite, Ok(solution))) = suite.map(|suite| (suite, suite.solution())) else {
            say!("{report}");
            continue;
        };
        if !smallest.iter().any(|(other, _)| suite.has_test(other)) {
            report.add_overflow(
                &solution.problem.path,
                overflow::find(solution, &report.case),
            );
        }
        let name = shell::word(name);
        say!("{report}\nrun it again: cargo test --test cases -- --exact {name}");
        print_commands(solution, &report.case.stdin).unwrap_or_else(|error| say!("{error:#}"));
    }
}

/// The smaller its input and its answer, the easier a failure is to follow.
fn smallest(failures: Vec<(&str, Error)>) -> Vec<(&str, Report)> {
    let reports = failures
        .into_iter()
        .filter_map(|(name, error)| Some((name, error.downcast().ok()?)));
    let mut reports: Vec<(&str, Report)> = reports.collect();
    reports.sort_by_cached_key(|(_, Report { case, .. })| {
        case.input.size() + case.answer.as_ref().map_or(0, Data::size)
    });
    let mut lines = 0;
    let fitting = reports.iter().take_while(|(_, report)| {
        lines += report.height() + LINES_AROUND_A_REPORT;
        lines <= LINES
    });
    reports.truncate(fitting.count().clamp(1, IN_FULL));
    reports
}

/// One that shows all that the solution prints on the input, and for our problems one that explains it.
pub fn print_commands(solution: &Solution, input: &Data) -> Result<()> {
    let name = &solution.problem.name;
    let path = shell::word(shown(&lasting_file(name, input)?));
    if solution.rules.interactor.is_none() {
        say!("debug it:     cargo run-case {} {path}", shell::word(name));
    }
    if let Some(command) = ours::explaining(solution.problem) {
        say!("explain it:   {command} {path}");
    }
    Ok(())
}

/// An input with no file of its own is given one.
fn lasting_file(problem: &str, input: &Data) -> Result<PathBuf> {
    if let Data::Stored(path) = input {
        return Ok(path.clone());
    }
    let (bytes, mut hasher) = (input.bytes()?, DefaultHasher::new());
    hasher.write(&bytes);
    let path = problem::scratch()?.join(format!("{problem}-{:08x}.in", hasher.finish() as u32));
    fs::write(&path, bytes)?;
    Ok(path)
}
