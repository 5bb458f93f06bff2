//! The tests of every problem, each named `PROBLEM/...`: one for each case, the paste test, a
//! stress test if it has a generator, and for our three the checks against their models.

mod case;
mod checked;
mod every_answer;
mod generated;
mod report;
mod runner;
mod search;
mod slices;
mod snapshot;
mod stress;
mod suite;

use anyhow::Result;
use casebook::package::{Problem, root};
use runner::{Arguments, Test};
use std::process::ExitCode;
use std::{env, fs};
use suite::Suite;

fn tests() -> Result<Vec<Test>> {
    let problems = Problem::all()?;
    let (mut tests, mut cases, mut snapshots) = (Vec::new(), Vec::new(), Vec::new());
    for problem in &problems {
        match Suite::open(problem) {
            Ok(suite) => {
                // The long tests come first, so that the threads end together.
                tests.extend(suite.long_tests());
                cases.extend(suite.case_tests());
                snapshots.extend(suite.snapshots());
            }
            Err(error) => {
                tests.push(Test::in_place_of_all(&problem.name, format!("{error:#}")));
                let all = snapshot::all()?.into_iter();
                snapshots.extend(all.filter(|path| snapshot::is_of(path, problem)));
            }
        }
    }
    tests.extend(cases);
    for folder in fs::read_dir(root().join("cases"))?.flatten() {
        let name = folder.file_name().display().to_string();
        let has_binary = problems.iter().any(|problem| problem.name == name);
        if folder.path().is_dir() && !name.starts_with('.') && !has_binary {
            let message =
                format!("Cargo.toml has no [[bin]] named {name}, so cases/{name} is not run");
            tests.push(Test::in_place_of_all(&name, message));
        }
    }
    tests.push(Test::new("snapshots-have-cases".into(), move || {
        snapshot::check_for_orphans(&snapshots)
    }));
    Ok(tests)
}

/// Whether all has passed.
fn run() -> Result<bool> {
    let words: Vec<String> = env::args().skip(1).collect();
    if let [flag, rest @ ..] = &words[..]
        && flag == "--every-answer"
    {
        return every_answer::run(rest);
    }
    let arguments = Arguments::parse()?;
    let passed = runner::run(&arguments, &tests()?, report::print);
    if !arguments.list
        && let Ok(isaac) = Problem::named("isaac")
        && let Err(notice) = checked::check(&isaac)
    {
        println!("note: {notice}\n");
    }
    Ok(passed)
}

fn main() -> ExitCode {
    // SAFETY: no other thread has been started.
    unsafe { snapshot::set_up() };
    match run() {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        Err(error) => eprintln!("error: {error:#}"),
    }
    // As Rust's own harness has it.
    ExitCode::from(101)
}
