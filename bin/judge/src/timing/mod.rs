//! Cases for the benchmarks of whole processes. Only a program that has passed them is timed.

pub mod repeat;
pub mod turns;

use crate::build::Compiler;
use crate::files::data::Data;
use crate::problem::folder::{self, Files};
use crate::problem::{shown, snapshot};
use crate::timing::repeat::Repeat;
use crate::trial::case;
use crate::trial::failure::Failure;
use crate::trial::solution::Solution;
use crate::verdict::Verdict;
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Noise would pick the slowest among cases quicker than this, so each of those has the best of
/// several runs as its time.
const QUICK: Duration = Duration::from_millis(20);
const RUNS_OF_A_QUICK_CASE: usize = 4;

/// It takes what starting any process does.
pub fn empty_program() -> Result<PathBuf> {
    Compiler::new(Default::default())?.single_file("empty.rs", "fn main() {}", &[])
}

/// A case that a solution has passed.
pub struct Passed {
    pub input: Data,
    pub time: Duration,
    /// What it has printed, if the case has neither answer nor snapshot.
    pub unchecked: Option<Data>,
}

pub fn cases(solution: &Solution) -> Result<Vec<Files>> {
    ensure!(
        solution.rules.interactor.is_none(),
        "it is interactive; `cargo test` shows its times"
    );
    let folder = solution.problem.folder();
    let found = folder::scan(&folder, solution.settings())?;
    if let Some(stray) = found.strays.first() {
        bail!("{} is {}", shown(stray), folder::WhyNotRun::of(stray));
    }
    ensure!(!found.cases.is_empty(), "{} holds no case", shown(&folder));
    Ok(found.cases)
}

/// `None` for an input that it has to refuse. One with neither answer nor snapshot only has to end well.
pub fn pass(solution: &Solution, files: &Files) -> Result<Option<Passed>> {
    let checked = case::check(solution, files)?;
    let is_unchecked = matches!(&checked.snapshot, Some(one) if one.stored.is_none());
    if !is_unchecked && checked.snapshot.is_some_and(|one| !one.matches) {
        let snapshot = snapshot::path(&solution.problem.name, &files.name);
        let reason = format!("the run differs from {}", shown(&snapshot));
        bail!(Failure::new(
            Verdict::WrongAnswer,
            reason,
            &checked.input,
            &checked.run
        )?);
    }
    let usage = checked.run.usage;
    if checked.run.code() != Some(0) {
        return Ok(None);
    }
    let (input, mut time) = (checked.input, usage.time);
    if usage.cpu_time < QUICK {
        let timed = Repeat::of(solution, &input)?;
        for _ in 0..RUNS_OF_A_QUICK_CASE {
            let start = Instant::now();
            timed.run(1)?;
            time = time.min(start.elapsed());
        }
    }
    Ok(Some(Passed {
        input,
        time,
        unchecked: is_unchecked.then_some(checked.run.stdout),
    }))
}

/// The slowest of these cases, if the solution passes them all.
pub fn slowest<'a>(solution: &Solution, cases: &'a [Files]) -> Result<(&'a Files, Passed)> {
    let mut all = Vec::new();
    for files in cases {
        let passed = pass(solution, files).with_context(|| format!("it fails {}", files.name))?;
        all.extend(passed.map(|passed| (files, passed)));
    }
    let slowest = all.into_iter().max_by_key(|(_, passed)| passed.time);
    slowest.context("it refuses every case")
}
