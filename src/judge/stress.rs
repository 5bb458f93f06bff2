//! Random inputs until one fails; then a smaller one that fails the same way.

use super::cases::{self, Case};
use super::diagnose::{Diagnoser, Diagnosis};
use super::{Judge, Outcome, Verdict, normal_text};
use crate::problem::Problem;
use crate::reference::nth_input;
use anyhow::Result;
use rustc_hash::FxHashSet;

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
    others: Vec<Outcome>,
}

impl Stress<'_> {
    fn case(&self, run: u64) -> Result<Case> {
        Case::solved(
            self.problem,
            format!("run {}", run + 1),
            nth_input(self.problem.model, self.rng_seed, run),
        )
    }

    pub fn search(&self, runs: u64, tick: impl Fn()) -> Result<Option<Failure>> {
        for passed in 0..runs {
            let outcome = self.judge.judge(self.case(passed)?)?;
            if outcome.failed() {
                return Ok(Some(Failure {
                    passed,
                    outcome,
                    others: Vec::new(),
                }));
            }
            tick();
        }
        Ok(None)
    }

    /// Takes smaller inputs with the same verdict until no step is left. If it is interrupted, the
    /// failure holds the smallest so far.
    pub fn shrink(&self, failure: &mut Failure, tick: impl Fn()) -> Result<()> {
        let mut tried = FxHashSet::default();
        'smaller: loop {
            let current = String::from_utf8_lossy(&failure.outcome.case.input).into_owned();
            for input in self
                .problem
                .model
                .smaller_inputs(&current)
                .into_iter()
                .filter(|input| tried.insert(input.clone()))
            {
                let outcome = self.judge.judge(Case::solved(
                    self.problem,
                    "a shrunk input".into(),
                    input,
                )?)?;
                tick();
                if outcome.verdict == failure.outcome.verdict {
                    failure
                        .others
                        .push(std::mem::replace(&mut failure.outcome, outcome));
                    continue 'smaller;
                }
                failure.others.push(outcome);
            }
            return Ok(());
        }
    }

    /// One wrong output fits many mistakes, so the built-in cases are run as well to tell them apart.
    pub fn diagnose(&self, failure: &Failure, tick: impl Fn()) -> Result<Diagnosis> {
        let mut outcomes = [std::slice::from_ref(&failure.outcome), &failure.others].concat();
        if matches!(
            failure.outcome.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        ) {
            for case in cases::built_in(self.problem)? {
                outcomes.push(self.judge.judge(case)?);
                tick();
            }
        }
        let mut diagnoser = Diagnoser::new(self.problem.model, &outcomes);
        for run in 0..failure.passed {
            if diagnoser.has_suspects() {
                let case = self.case(run)?;
                diagnoser.observe_accepted(&case.input, &normal_text(&case.answer));
            }
        }
        Ok(diagnoser.finish())
    }
}
