//! A judge's build lets a number wrap around in silence. A build with overflow checks shows where.

use crate::files::temporary;
use crate::run;
use crate::trial::failure::Failure;
use crate::trial::solution::Solution;
use anyhow::Result;

const CHECKED: &[&str] = &["-Coverflow-checks=yes"];
/// It is slow, but its backtrace has every caller's line.
const TRACED: &[&str] = &[
    "-Coverflow-checks=yes",
    "-Copt-level=0",
    "-Cdebuginfo=1",
    "-Cstrip=none",
];

/// What overflows on the input of a failure, and where in the file, if anything does.
pub fn find(solution: &Solution, failure: &Failure) -> Result<Option<String>> {
    let path = &solution.problem.path;
    let report = first_panic(solution, failure, CHECKED)?;
    let Some(action) = overflowing_action(&report) else {
        return Ok(None);
    };
    let line = match line_in(&report, path) {
        // A sum or a power overflows within the standard library.
        None => line_in(&first_panic(solution, failure, TRACED)?, path),
        line => line,
    };
    let place = line.map_or("in the standard library".into(), |line| {
        format!("at {path}:{line}")
    });
    Ok(Some(format!("an attempt to {action} overflows {place}")))
}

/// All of stderr from the place of the first panic on.
fn first_panic(solution: &Solution, failure: &Failure, flags: &[&str]) -> Result<String> {
    let (path, rules) = (&solution.problem.path, &solution.rules);
    let program = solution.compiler.single_file(
        path,
        &solution.source,
        &[flags, &["--cap-lints=allow"]].concat(),
    )?;
    let folder = temporary::folder()?;
    let mut command = solution.command(&program, folder.path());
    command.env("RUST_BACKTRACE", "1");
    // The output does not matter, so no checker is asked.
    let run = match rules.interactor {
        Some(_) => {
            rules
                .judge(&command, &failure.input, failure.answer.as_ref())?
                .run
        }
        None => run::run(&command, &failure.input, rules.limits)?,
    };
    let stderr = run.stderr.bytes()?;
    let stderr = String::from_utf8_lossy(&stderr);
    let (_, report) = stderr.split_once(" panicked at ").unwrap_or_default();
    Ok(report.replace('\\', "/"))
}

/// Such as `multiply`.
fn overflowing_action(report: &str) -> Option<&str> {
    let (_, rest) = report.split_once("attempt to ")?;
    Some(rest.lines().next()?.split_once(" with overflow")?.0)
}

fn line_in(report: &str, path: &str) -> Option<u32> {
    let (_, place) = report.split_once(&format!("{path}:"))?;
    place
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
