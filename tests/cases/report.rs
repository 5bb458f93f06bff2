//! The failures of a run: a line for each, and then the few that are easiest to follow in full.

use anyhow::{Error, Result};
use casebook::digest::Digest;
use casebook::failure::Failure;
use casebook::package::{Problem, shown};
use casebook::solution::is_a_library;
use casebook::text::{clipped, shell_word};
use std::collections::HashSet;
use std::path::PathBuf;
use std::{fmt, fs};

/// So many failures on an input are shown in full, and as many of other kinds.
const IN_FULL: usize = 3;

/// The context of an error that is about an input in a file.
#[derive(Debug)]
pub struct InputFile(pub PathBuf);

impl fmt::Display for InputFile {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

fn message(error: &Error) -> String {
    let mut causes: Vec<String> = error.chain().map(ToString::to_string).collect();
    causes.retain(|cause| !cause.is_empty());
    causes.join(": ")
}

fn first_line(message: &str) -> String {
    clipped(message.lines().next().unwrap_or(""), 200)
}

pub fn print(mut failures: Vec<(&str, Error)>) {
    failures.sort_by_key(|&(name, _)| name);
    for (name, error) in &failures {
        println!("test {name} ... FAILED: {}", first_line(&message(error)));
    }
    failures.sort_by_key(|(_, error)| error.downcast_ref().map(|failure: &Failure| failure.size));
    let mut told = HashSet::new();
    let others = failures.iter().filter(|(_, error)| {
        let (message, summary) = (message(error), first_line(&message(error)));
        !error.is::<Failure>() && message != summary && told.insert(summary)
    });
    let on_inputs = failures.iter().filter(|(_, error)| error.is::<Failure>());
    // The smallest comes last, where it stays on the screen.
    let on_inputs = Vec::from_iter(on_inputs.take(IN_FULL)).into_iter().rev();
    for (name, error) in others.take(IN_FULL).chain(on_inputs) {
        println!("\n---- {name} ----\n{}", message(error));
        if let Err(error) = print_commands(name, error) {
            println!("{error:#}");
        }
    }
}

/// One that runs the input again, and one that explains it. An input with no file is given one.
fn print_commands(test: &str, error: &Error) -> Result<()> {
    let Some(failure) = error.downcast_ref::<Failure>() else {
        return Ok(());
    };
    let problem = Problem::named(test.split('/').next().unwrap_or(test))?;
    let name = shell_word(&problem.name);
    let file = error.downcast_ref().map(|InputFile(path)| path);
    let path = match file {
        Some(path) => shell_word(shown(path)),
        None => shell_word(shown(&save(&problem, &failure.input)?)),
    };
    let by_itself = format!("cargo run -q --bin {name} < {path}");
    let as_a_test = format!("cargo test --test cases -- --exact {}", shell_word(test));
    println!("run it again: {}", file.map_or(&by_itself, |_| &as_a_test));
    match models::named(&problem.name) {
        // The lab is built on the inside of our files; without that, only an installed one works.
        Some(_) if is_a_library(&problem.source()?) => {
            println!("explain it:   cargo run -q -p isaac-lab -- explain {name} {path}")
        }
        Some(_) => println!("explain it:   isaac-lab explain {name} {path}"),
        None if file.is_some() => println!("debug it:     {by_itself}"),
        None => {}
    }
    Ok(())
}

fn save(problem: &Problem, input: &[u8]) -> Result<PathBuf> {
    let Digest(number) = Digest::of_output(&String::from_utf8_lossy(input));
    let path =
        casebook::build::scratch()?.join(format!("{}-{:08x}.in", problem.name, number as u32));
    fs::write(&path, input)?;
    Ok(path)
}
