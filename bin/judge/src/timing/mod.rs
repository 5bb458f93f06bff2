//! Cases for the benchmarks of whole processes. Only a program that has passed them is timed.

pub mod repeat;
pub mod turns;

use crate::build::Compiler;
use crate::files::data::Data;
use crate::problem::folder::{self, Files};
use crate::problem::shown;
use crate::timing::repeat::Repeat;
use crate::trial::case;
use crate::trial::solution::Solution;
use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
use std::time::Duration;

/// One run of a case quicker than this says little, so its time is the best of several.
const QUICK: Duration = Duration::from_millis(20);
const RUNS: usize = 5;

/// It takes what starting any process does.
pub fn empty_program() -> Result<PathBuf> {
    Compiler::new(Default::default())?.single_file("empty.rs", "fn main() {}", &[])
}

/// A case that a solution has passed.
pub struct Passed {
    pub name: String,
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
    if let Some(snapshot) = checked
        .snapshot
        .as_ref()
        .filter(|one| !is_unchecked && !one.matches)
    {
        bail!(checked.failure(snapshot)?);
    }
    let (run, input) = (checked.judgement.run, checked.case.input);
    if run.code() != Some(0) {
        return Ok(None);
    }
    let usage = run.ending.usage;
    let mut time = usage.time;
    if usage.cpu_time < QUICK {
        let repeat = Repeat::of(solution, &input)?;
        for _ in 0..RUNS {
            time = time.min(repeat.time()?);
        }
    }
    Ok(Some(Passed {
        name: files.name.clone(),
        input,
        time,
        unchecked: is_unchecked.then_some(run.stdout),
    }))
}

/// It is an error unless the solution passes them all.
pub fn pass_all(solution: &Solution, cases: &[Files]) -> Result<Vec<Passed>> {
    let mut passed = Vec::new();
    for files in cases {
        passed.extend(pass(solution, files).with_context(|| format!("it fails {}", files.name))?);
    }
    Ok(passed)
}

/// The `usual` case, or else the first, unless another is measurably slower. So noise chooses nothing.
pub fn slowest<'a>(solution: &Solution, cases: &'a [Passed], usual: &str) -> Result<&'a Passed> {
    let usual = cases
        .iter()
        .find(|case| case.name == usual)
        .or(cases.first());
    let usual = usual.context("it has no case that it answers")?;
    let other = cases.iter().max_by_key(|case| case.time).unwrap_or(usual);
    Ok(if is_slower(solution, other, usual)? {
        other
    } else {
        usual
    })
}

/// By a tenth and a trifle: at first, and then in all but one of several runs in turns.
fn is_slower(solution: &Solution, one: &Passed, other: &Passed) -> Result<bool> {
    let exceeds = |one: Duration, other: Duration| one > other.mul_f64(1.1) + QUICK / 50;
    if !exceeds(one.time, other.time) {
        return Ok(false);
    }
    let (one, other) = (
        Repeat::of(solution, &one.input)?,
        Repeat::of(solution, &other.input)?,
    );
    let mut times_slower = 0;
    for _ in 0..RUNS {
        times_slower += usize::from(exceeds(one.time()?, other.time()?));
    }
    Ok(times_slower >= RUNS - 1)
}
