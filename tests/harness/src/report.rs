//! The failures of a run: a line for each, and then the few that are easiest to follow in full.

use crate::ours;
use crate::suite::Suite;
use anyhow::{Error, Result};
use judge::files::data::Data;
use judge::problem::{self, shown};
use judge::report::shell;
use judge::report::usage::{megabytes, milliseconds};
use judge::run::Usage;
use judge::say;
use judge::text::clipped;
use judge::trial::failure::Failure;
use judge::trial::overflow;
use judge::trial::solution::Solution;
use judge::verdict::Verdict;
use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;

/// So many failures on an input are shown in full, and as many of other kinds.
const IN_FULL: usize = 3;

/// The end of a case's line.
pub fn margin(usage: Option<Usage>) -> String {
    let words = |usage: Usage| format!(" ({} ms, {} MB)", milliseconds(usage), megabytes(usage));
    usage.map(words).unwrap_or_default()
}

fn first_line(error: &Error) -> String {
    clipped(format!("{error:#}").lines().next().unwrap_or(""), 200)
}

pub fn print(mut failures: Vec<(&str, Error)>, suites: &[Suite]) {
    failures.sort_by_key(|&(name, _)| name);
    for (name, error) in &failures {
        let margin = margin(error.downcast_ref().map(|failure: &Failure| failure.usage));
        say!("test {name} ... FAILED: {}{margin}", first_line(error));
    }
    let mut told = HashSet::new();
    let others = failures.iter().filter(|(_, error)| {
        let summary = first_line(error);
        !error.is::<Failure>() && format!("{error:#}") != summary && told.insert(summary)
    });
    for (name, error) in others.take(IN_FULL) {
        say!("\n---- {name} ----\n{error:#}");
    }

    let on_inputs = failures
        .iter()
        .filter_map(|(name, error)| Some((*name, error.downcast_ref()?)));
    let mut smallest: Vec<(&str, &Failure)> = on_inputs.collect();
    smallest.sort_by_key(|(_, failure)| failure.size);
    smallest.truncate(IN_FULL);
    // The smallest comes last, where it stays on the screen.
    while let Some((name, failure)) = smallest.pop() {
        say!("\n---- {name} ----");
        let suite = suites.iter().find(|suite| suite.has_test(name));
        let Some((suite, Ok(solution))) = suite.map(|suite| (suite, suite.solution())) else {
            say!("{failure}");
            continue;
        };
        let mut failure = failure.clone();
        let is_its_smallest = !smallest.iter().any(|(other, _)| suite.has_test(other));
        if is_its_smallest && failure.verdict != Verdict::Undecided {
            failure.details += &overflow_hint(solution, &failure);
        }
        let name = shell::word(name);
        say!("{failure}\nrun it again: cargo test --test cases -- --exact {name}");
        print_commands(solution, &failure).unwrap_or_else(|error| say!("{error:#}"));
    }
}

fn overflow_hint(solution: &Solution, failure: &Failure) -> String {
    match overflow::find(solution, failure) {
        Ok(Some(overflow)) if failure.is_explained => format!("\nbesides, {overflow}"),
        Ok(Some(overflow)) => format!("\nlikely cause: {overflow}"),
        Ok(None) => String::new(),
        Err(error) => format!("\nit was not checked for overflow: {}", first_line(&error)),
    }
}

/// One that shows all that the solution prints on the input, and for our problems one that explains it.
pub fn print_commands(solution: &Solution, failure: &Failure) -> Result<()> {
    let name = &solution.problem.name;
    let path = shell::word(shown(&lasting_file(name, &failure.input)?));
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
