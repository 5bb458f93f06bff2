//! `cargo test --test cases`: the judge's verdicts as tests, each named `PROBLEM/...`. A problem has
//! one for each case, the paste test, and tests of its generator's inputs and of its checker, if it has
//! those. Our own three add theirs in `ours`; nothing else here knows a problem by name.

mod arguments;
mod ours;
mod report;
mod run_case;
mod runner;
mod snapshot;
mod suite;
mod summary;

use anyhow::Result;
use arguments::Arguments;
use judge::problem::settings::JUDGES;
use judge::problem::{Problem, folder, root, shown};
use judge::run::signals;
use judge::{remark, say};
use runner::Test;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};
use suite::Suite;

/// After Ctrl-C, what has been found is saved and shown within this time.
const TIME_TO_REPORT: Duration = Duration::from_secs(5);

/// A test that fails for each thing in `cases` that belongs to no problem.
fn tests_of_leftovers<'a>(problems: &[Problem]) -> Result<Vec<Test<'a>>> {
    let mut tests = Vec::new();
    for entry in fs::read_dir(root().join("cases"))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().display().to_string();
        let is_known = name.starts_with('.')
            || shown(&path) == JUDGES
            || problems.iter().any(|problem| problem.name == name);
        if !is_known && path.is_dir() {
            let message =
                format!("Cargo.toml has no [[bin]] named {name}, so cases/{name} is not run");
            tests.push(Test::in_place_of_all(&name, message));
        } else if !is_known && !folder::is_something_else(&path) {
            let message = format!("cases/{name} is not run; move it into its problem's folder");
            tests.push(Test::failing(name, message));
        }
    }
    Ok(tests)
}

/// Whether all has passed.
fn test(words: &[String]) -> Result<bool> {
    let problems = Problem::all()?;
    let Some(arguments) = Arguments::parse(words, problems)? else {
        return Ok(true);
    };
    let (mut suites, mut tests) = (Vec::new(), tests_of_leftovers(problems)?);
    for problem in problems.iter().filter(|one| arguments.may_choose_from(one)) {
        match Suite::open(problem) {
            Ok(suite) => suites.push(suite),
            Err(error) => tests.push(Test::in_place_of_all(&problem.name, format!("{error:#}"))),
        }
    }
    // One long test starts at once, so that no thread idles while a file is built. The others follow the
    // cases, as they make this process large, and each start of a program then takes longer.
    let mut long_tests = suites.iter().flat_map(Suite::long_tests);
    tests.extend(long_tests.next());
    tests.extend(suites.iter().flat_map(Suite::case_tests));
    tests.extend(long_tests);
    tests.push(Test::new("snapshots-have-cases".into(), || {
        snapshot::check_for_orphans(problems, &suites)
    }));

    let passed = runner::run(&arguments, &tests, |failures| {
        report::print(failures, &suites)
    })?;
    if !arguments.list {
        for suite in &suites {
            suite.last_lines().iter().for_each(|line| say!("{line}"));
        }
        let notes = suites.iter().filter_map(|suite| ours::note(suite.problem));
        notes.for_each(|note| say!("note: {note}"));
    }
    Ok(passed)
}

fn run() -> Result<bool> {
    signals::catch(TIME_TO_REPORT)?;
    // SAFETY: the only other thread waits for signals, and reads variables through std alone.
    unsafe { snapshot::set_up() }?;
    let words: Vec<String> = env::args().skip(1).collect();
    match words.first().map(String::as_str) {
        Some(run_case::FLAG) => run_case::run(&words[1..]),
        Some(ours::FLAG) => ours::run(&words[1..]),
        _ => test(&words),
    }
}

pub fn main() -> ExitCode {
    let passed = run().unwrap_or_else(|error| {
        remark!("error: {error:#}");
        false
    });
    match signals::check_for_end() {
        Err(interruption) => ExitCode::from(interruption.exit_status()),
        Ok(()) if passed => ExitCode::SUCCESS,
        // As Rust's own harness has it.
        Ok(()) => ExitCode::from(101),
    }
}
