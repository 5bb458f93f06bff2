//! From a failure to the rung that is at fault.

use super::subject::{Subject, error};
use super::{Ladder, Rung, Rungs};
use crate::problem::examination::{Ending, Trial};
use anyhow::Result;
use itertools::Itertools;

/// Runs spent on shrinking one failure, and how many of those may stall.
const SHRINKING_RUNS: usize = 200;
const SHRINKING_STALLS: usize = 2;
/// Like inputs that are tried before a rung is blamed.
const NEIGHBOURS: usize = 16;

impl<Need: PartialEq> Ladder<Need> {
    /// The rung at fault, and the smallest failure found that needs only the allowed rungs.
    pub(super) fn blame(
        &self,
        subject: &mut Subject,
        mut failure: Trial,
        mut allowed: Rungs,
    ) -> Result<(usize, Trial)> {
        loop {
            failure = self.shrink(subject, failure, allowed)?;
            let rung = self.suspect(subject, &failure)?;
            allowed &= !(1 << rung);
            match self.failure_nearby(subject, &failure, allowed)? {
                Some(other) => failure = other,
                None => return Ok((rung, failure)),
            }
        }
    }

    /// The highest rung that the faulty step needs or, if no step stands out, that the input needs.
    /// A rung that could only make the answer err the other way is passed over.
    fn suspect(&self, subject: &mut Subject, failure: &Trial) -> Result<usize> {
        let error = error(failure);
        let fits = |rung: &Rung<Need>| rung.errs.zip(error).is_none_or(|(can, does)| can == does);
        let needs = self.needs_of(&failure.input) & (self.rungs_where(fits) | 1);
        let sizes = needs & self.rungs_where(Rung::is_size);
        // A program that stalls only on large inputs is slow, whatever else those need.
        let suspects = if sizes != 0 && failure.reply.ending == Ending::Stalled {
            sizes
        } else {
            needs & self.faulty_step(subject, &failure.input)?
        };
        Ok(suspects.checked_ilog2().unwrap_or(needs.ilog2()) as usize)
    }

    /// A like input that fails without the suspect clears it. A rare fault is likelier to show on
    /// such an input than on any probe of its own rung.
    fn failure_nearby(
        &self,
        subject: &mut Subject,
        failure: &Trial,
        allowed: Rungs,
    ) -> Result<Option<Trial>> {
        let steps = (self.steps)(&failure.input).into_iter();
        let sequels = steps.flat_map(|step| step.sequels);
        let tried = sequels.filter(|input| subject.program.has_tried(input));
        // The shrinking of a stall stops early, and leaves some.
        let untried = subject.untried_smaller(&failure.input);
        let nearby = tried
            .chain(untried)
            .chain((self.neighbours)(&failure.input));
        let nearby = nearby.filter(self.stays_within(allowed, failure));
        subject.first_failure(&nearby.take(NEIGHBOURS).collect_vec())
    }

    fn shrink(&self, subject: &mut Subject, mut failure: Trial, allowed: Rungs) -> Result<Trial> {
        let (mut runs, mut stalls) = (0, 0);
        'smaller: while stalls < SHRINKING_STALLS {
            let smaller = subject.program.problem.model.smaller_inputs(&failure.input);
            for input in smaller
                .into_iter()
                .filter(self.stays_within(allowed, &failure))
            {
                runs += usize::from(!subject.program.has_tried(&input));
                let Some(trial) = subject.run(&input)?.filter(|_| runs <= SHRINKING_RUNS) else {
                    break 'smaller;
                };
                if !subject.is_right(&trial) {
                    stalls += usize::from(trial.reply.ending == Ending::Stalled);
                    failure = trial;
                    continue 'smaller;
                }
            }
            break;
        }
        Ok(failure)
    }

    /// Tells whether an input needs only allowed rungs, and none above those of the failure.
    fn stays_within(
        &self,
        allowed: Rungs,
        failure: &Trial,
    ) -> impl Fn(&String) -> bool + use<'_, Need> {
        let highest = self.needs_of(&failure.input).ilog2();
        move |input| {
            let needs = self.needs_of(input);
            needs & !allowed == 0 && needs.ilog2() <= highest
        }
    }

    /// The needs of the first step after which the program can play the rest of the game right.
    /// That step does the damage; the later ones only bring it to light.
    fn faulty_step(&self, subject: &mut Subject, input: &str) -> Result<Rungs> {
        for step in (self.steps)(input) {
            let mut is_rest_right = step.sequels.is_empty();
            for sequel in &step.sequels {
                let Some(trial) = subject.run(sequel)? else {
                    return Ok(0);
                };
                is_rest_right = subject.is_right(&trial);
                // A sequel may fail for the way that it begins, but stalls are too dear to repeat.
                if is_rest_right || trial.reply.ending == Ending::Stalled {
                    break;
                }
            }
            if is_rest_right {
                return Ok(self.rungs_where(|rung| step.needs.contains(&rung.need)));
            }
        }
        Ok(0)
    }

    /// Whether a smaller input that needs only lower rungs is still untried.
    pub(super) fn can_shrink(&self, subject: &Subject, failure: &Trial) -> bool {
        let highest = self.needs_of(&failure.input).ilog2();
        let mut untried = subject.untried_smaller(&failure.input).into_iter();
        untried.any(|input| self.needs_of(&input).ilog2() < highest)
    }
}
