//! `cargo every-answer [--from SLICE]`: Isaac's file against the digests of all 2^31 states.

use super::slices::Slices;
use super::{checked, driver};
use crate::report;
use anyhow::{Context, Result, bail};
use judge::files::saving;
use judge::problem::{self, Problem, root};
use judge::trial::failure::Failure;
use judge::trial::solution::Solution;
use judge::{remark, say};
use models::digest::{self, Digest, SLICES};
use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

pub const FLAG: &str = "--every-answer";
/// Where stderr is no terminal, progress gets a line for so many slices.
const SLICES_PER_LINE: u64 = 100;

/// The slices that a run of this very code has passed, each with its digest. So a file that is
/// damaged, or was made against other digests, stands for no slice.
struct Bookmark(PathBuf);

impl Bookmark {
    fn passed(&self, stored: &[Digest]) -> u64 {
        let digests = digest::parse(&fs::read_to_string(&self.0).unwrap_or_default());
        let digests = digests.ok().filter(|digests| stored.starts_with(digests));
        digests.map_or(0, |digests| digests.len() as u64)
    }

    fn save(&self, passed: &[Digest]) -> Result<()> {
        let lines = digest::file(passed.iter().copied());
        saving::replace(&self.0, &lines).with_context(|| format!("cannot write {:?}", self.0))
    }
}

fn chosen_slice(arguments: &[String]) -> Result<Option<u64>> {
    match arguments {
        [] => Ok(None),
        [flag, number] if flag == "--from" => match number.parse() {
            Ok(slice @ ..SLICES) => Ok(Some(slice)),
            _ => bail!("{number:?} is no slice; they run from 0 to {}", SLICES - 1),
        },
        _ => bail!("usage: cargo every-answer [--from SLICE]"),
    }
}

fn show_progress(first: u64, next: u64, start: Instant) {
    let pace = start.elapsed().as_secs_f64() / (next - first) as f64;
    let minutes = (pace * (SLICES - next) as f64 / 60.0).ceil();
    let line = format!("slice {next} of {SLICES}, {minutes} min left");
    if io::stderr().is_terminal() {
        eprint!("{line:<40}\r");
    } else if next.is_multiple_of(SLICES_PER_LINE) {
        remark!("{line}");
    }
}

/// Whether all that it ran has passed.
pub fn run(arguments: &[String]) -> Result<bool> {
    let chosen = chosen_slice(arguments)?;
    // The file is read once: that text is what is built, what runs, and what is recorded.
    let solution = Solution::of(Problem::named("isaac")?)?;
    let slices = Slices::new(driver::by_itself(
        driver::SLICE,
        &solution.compiler,
        &solution.source,
    ))?;
    let fingerprint = digest::fingerprint(&solution.source);
    let bookmark = Bookmark(problem::scratch()?.join(format!("every-answer-{fingerprint}")));
    let passed = bookmark.passed(&slices.stored);
    let first = chosen.unwrap_or(passed);
    let leaves_no_gap = first <= passed;
    if leaves_no_gap {
        remark!("From slice {first}. If it is stopped, `cargo every-answer` continues it.");
    }

    let start = Instant::now();
    for slice in first..SLICES {
        if let Err(error) = slices.check(slice, &solution) {
            let failure: Failure = error.downcast().with_context(|| format!("slice {slice}"))?;
            say!("\n---- slice {slice} ----\n{failure}");
            report::print_commands(&solution, &failure.case.stdin)?;
            return Ok(false);
        }
        if leaves_no_gap {
            bookmark.save(&slices.stored[..=slice as usize])?;
        }
        show_progress(first, slice + 1, start);
    }
    if !leaves_no_gap {
        say!("The slices from {first} on are right. The earlier ones are not checked.");
        return Ok(true);
    }
    let file = checked::FILE;
    saving::replace(&root().join(file), &(fingerprint + "\n"))
        .with_context(|| format!("cannot write {file}"))?;
    // The next run begins anew.
    bookmark.save(&[])?;
    checked::check(solution.problem)
        .context("the code that ran is right on every seed, but it was edited meanwhile")?;
    say!("The dungeon and verdict of all 2^31 states are right. Commit {file}.");
    Ok(true)
}
