//! Random inputs until one fails; then a smaller one that fails the same way.

use super::cases::Case;
use super::{Judge, Outcome, Verdict};
use crate::problem::Problem;
use anyhow::{Result, ensure};
use models::nth_input;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Shrinking stops once runs that were over the time limit have taken this long.
const PATIENCE: Duration = Duration::from_secs(10);

/// Where a failing case will be saved, once it is seen that no file is in the way.
pub fn folder_for_failures(problem: &Problem, chosen: Option<&Path>) -> Result<PathBuf> {
    let folder = chosen.map_or_else(|| Path::new("failures").join(problem.name), PathBuf::from);
    let nearest = folder.ancestors().find(|path| path.exists());
    ensure!(
        nearest.is_none_or(Path::is_dir),
        "cannot save cases in {folder:?}: a file is in the way"
    );
    Ok(folder)
}

/// The first run that fails, with its number. `progress` sees those that pass.
pub fn search(
    judge: &Judge,
    rng_seed: u64,
    runs: u64,
    progress: impl Fn(&Outcome),
) -> Result<Option<(u64, Outcome)>> {
    for run in 1..=runs {
        let input = nth_input(judge.problem.model, rng_seed, run - 1);
        let outcome = judge.judge(Case::solved(judge.problem, &format!("run {run}"), &input)?)?;
        if outcome.failed() {
            return Ok(Some((run, outcome)));
        }
        progress(&outcome);
    }
    Ok(None)
}

/// Puts smaller inputs with the same verdict in place of a failure until no step is left. After each
/// run, `progress` gets the smallest so far, and the run that lost to it.
pub fn shrink(
    judge: &Judge,
    failure: &mut Outcome,
    mut progress: impl FnMut(&Case, Outcome),
) -> Result<()> {
    let smaller = |case: &Case| {
        let input = String::from_utf8_lossy(&case.input);
        judge.problem.model.smaller_inputs(&input).into_iter()
    };
    let (mut tried, mut wasted) = (FxHashSet::default(), Duration::ZERO);
    let mut waiting = smaller(&failure.case);
    while wasted < PATIENCE
        && let Some(input) = waiting.find(|input| tried.insert(input.clone()))
    {
        let mut outcome = judge.judge(Case::solved(judge.problem, "a shrunk input", &input)?)?;
        if outcome.verdict == Verdict::TimeLimit {
            wasted += outcome.usage.time;
        }
        if outcome.verdict == failure.verdict {
            std::mem::swap(failure, &mut outcome);
            waiting = smaller(&failure.case);
        }
        progress(&failure.case, outcome);
    }
    Ok(())
}
