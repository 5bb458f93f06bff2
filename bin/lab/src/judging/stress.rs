//! Random inputs until one fails; then a smaller one that fails the same way.

use super::cases::Case;
use super::{Outcome, Submission};
use crate::problem::Problem;
use anyhow::{Result, ensure};
use judge::verdict::Code;
use models::nth_input;
use models::shrink::Attempt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Shrinking stops once runs that were over the time limit have taken this long.
const TIME_FOR_SLOW_RUNS: Duration = Duration::from_secs(10);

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
    submission: &Submission,
    rng_seed: u64,
    runs: u64,
    progress: impl Fn(&Outcome),
) -> Result<Option<(u64, Outcome)>> {
    for run in 1..=runs {
        let input = nth_input(submission.problem.model, rng_seed, run - 1);
        let outcome = submission.judge(Case::solved(
            submission.problem,
            &format!("run {run}"),
            &input,
        )?)?;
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
    submission: &Submission,
    failure: &mut Outcome,
    mut progress: impl FnMut(&Case, Outcome),
) -> Result<()> {
    let input = String::from_utf8_lossy(&failure.case.input).into_owned();
    let mut wasted = Duration::ZERO;
    models::shrink::shrink(submission.problem.model, &input, |input| {
        if wasted >= TIME_FOR_SLOW_RUNS {
            return Ok(Attempt::GiveUp);
        }
        let mut outcome =
            submission.judge(Case::solved(submission.problem, "a shrunk input", input)?)?;
        if outcome.verdict == Code::TimeLimit {
            wasted += outcome.time_of_all_tries();
        }
        let mut attempt = Attempt::NoGood;
        if outcome.verdict == failure.verdict {
            std::mem::swap(failure, &mut outcome);
            attempt = Attempt::StillFails;
        }
        progress(&failure.case, outcome);
        Ok(attempt)
    })
}
