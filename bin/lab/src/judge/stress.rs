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

pub struct Stress<'a> {
    pub problem: &'static Problem,
    pub judge: &'a Judge,
    pub rng_seed: u64,
}

pub struct Failure {
    /// The number of runs that passed before it.
    pub passed: u64,
    /// The smallest failing run so far.
    pub outcome: Outcome,
    /// Every other run made since, as evidence for the diagnosis.
    pub others: Vec<Outcome>,
}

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

impl Stress<'_> {
    fn run(&self, name: &str, input: &str) -> Result<Outcome> {
        self.judge.judge(Case::solved(self.problem, name, input)?)
    }

    pub fn search(&self, runs: u64, tick: &dyn Fn(&Outcome)) -> Result<Option<Failure>> {
        for passed in 0..runs {
            let input = nth_input(self.problem.model, self.rng_seed, passed);
            let outcome = self.run(&format!("run {}", passed + 1), &input)?;
            if outcome.failed() {
                return Ok(Some(Failure {
                    passed,
                    outcome,
                    others: Vec::new(),
                }));
            }
            tick(&outcome);
        }
        Ok(None)
    }

    /// Takes smaller inputs with the same verdict until no step is left, and shows the smallest so
    /// far to `progress` after each run. If it is interrupted, the failure holds that one.
    pub fn shrink(&self, failure: &mut Failure, progress: impl Fn(&Case)) -> Result<()> {
        let mut tried = FxHashSet::default();
        let mut wasted = Duration::ZERO;
        'smaller: while wasted < PATIENCE {
            let current = String::from_utf8_lossy(&failure.outcome.case.input).into_owned();
            for input in self.problem.model.smaller_inputs(&current) {
                if wasted >= PATIENCE || !tried.insert(input.clone()) {
                    continue;
                }
                let mut outcome = self.run("a shrunk input", &input)?;
                if outcome.verdict == Verdict::TimeLimit {
                    wasted += outcome.usage.time;
                }
                let fails_alike = outcome.verdict == failure.outcome.verdict;
                if fails_alike {
                    std::mem::swap(&mut failure.outcome, &mut outcome);
                }
                failure.others.push(outcome);
                progress(&failure.outcome.case);
                if fails_alike {
                    continue 'smaller;
                }
            }
            break;
        }
        Ok(())
    }
}
