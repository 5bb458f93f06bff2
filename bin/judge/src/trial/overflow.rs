//! A judge's build lets a number wrap around in silence. A build with overflow checks shows where.

use crate::trial::solution::Solution;
use crate::verdict::Case;
use anyhow::Result;
use std::path::Path;

const CHECKED: &[&str] = &["-Coverflow-checks=yes"];
/// It is slow, but its backtrace has every caller's line.
const TRACED: &[&str] = &[
    "-Coverflow-checks=yes",
    "-Copt-level=0",
    "-Cdebuginfo=1",
    "-Cstrip=none",
];

pub struct Overflow {
    /// Such as `multiply`.
    pub action: String,
    /// Of the pasted file, if one of its lines was found to be the cause.
    pub line: Option<u32>,
}

pub fn find(solution: &Solution, case: &Case) -> Result<Option<Overflow>> {
    let path = &solution.problem.path;
    let report = first_panic(solution, case, CHECKED)?;
    let Some(action) = overflowing_action(&report) else {
        return Ok(None);
    };
    let line = match line_in(&report, path) {
        // A sum or a power overflows within the standard library.
        None => line_in(&first_panic(solution, case, TRACED)?, path),
        line => line,
    };
    Ok(Some(Overflow {
        action: action.into(),
        line,
    }))
}

/// All of stderr from the place of the first panic on.
fn first_panic(solution: &Solution, case: &Case, flags: &[&str]) -> Result<String> {
    let (path, rules) = (&solution.problem.path, &solution.rules);
    let program = solution.compiler.single_file(
        path,
        &solution.source,
        &[flags, &["--cap-lints=allow"]].concat(),
    )?;
    let start = |folder: &Path| {
        let mut command = solution.command(&program, folder);
        command.env("RUST_BACKTRACE", "1");
        command
    };
    let run = rules.run(&start, case)?;
    let stderr = run.stderr.bytes()?;
    let stderr = String::from_utf8_lossy(&stderr);
    let (_, report) = stderr.split_once(" panicked at ").unwrap_or_default();
    Ok(report.replace('\\', "/"))
}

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
