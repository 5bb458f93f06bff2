//! From a failure to the rung that is at fault.

use super::subject::Subject;
use super::{Ladder, Rung, Rungs};
use crate::problem::examination::{Ending, Trial};
use anyhow::Result;

/// Runs spent on shrinking one failure, and how many of those may stall.
const SHRINKING_RUNS: usize = 200;
const SHRINKING_STALLS: usize = 2;
/// Neighbours tried for one input that cannot be made smaller.
const NEIGHBOURS: usize = 16;

impl<Need: PartialEq> Ladder<Need> {
    /// Shrinks a failure within the allowed rungs, and blames the highest that its faulty step
    /// needs or, if no step stands out, the highest that it needs at all.
    pub(super) fn blame(
        &self,
        subject: &mut Subject,
        failure: Trial,
        allowed: Rungs,
    ) -> Result<(usize, Trial)> {
        let trial = self.shrink(subject, failure, allowed)?;
        let needs = self.needs_of(&trial.input);
        let sizes = needs & self.rungs_where(Rung::is_size);
        // A program that stalls only on large inputs is slow, whatever else those need.
        let suspects = if sizes != 0 && trial.reply.ending == Ending::Stalled {
            sizes
        } else {
            needs & self.faulty_step(subject, &trial.input)?
        };
        let rung = suspects.checked_ilog2().unwrap_or(needs.ilog2()) as usize;
        Ok((rung, trial))
    }

    /// Besides the smaller inputs, it tries neighbours that do without the highest rung: a rare fault
    /// is likelier to show there than on any probe of its own rung.
    fn shrink(&self, subject: &mut Subject, mut failure: Trial, allowed: Rungs) -> Result<Trial> {
        let (mut runs, mut stalls) = (0, 0);
        'smaller: while stalls < SHRINKING_STALLS {
            let highest = self.needs_of(&failure.input).ilog2();
            let stays_below = |input: &str, limit: u32| {
                let needs = self.needs_of(input);
                needs & !allowed == 0 && needs.ilog2() < limit
            };
            let smaller = subject.program.problem.model.smaller_inputs(&failure.input);
            let smaller = smaller
                .into_iter()
                .filter(|input| stays_below(input, highest + 1));
            let neighbours = (self.neighbours)(&failure.input).into_iter();
            let plainer = neighbours.filter(|input| stays_below(input, highest));
            for input in smaller.chain(plainer.take(NEIGHBOURS)) {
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
        let smaller = subject.program.problem.model.smaller_inputs(&failure.input);
        let mut untried = smaller
            .into_iter()
            .filter(|input| !subject.program.has_tried(input));
        untried.any(|input| self.needs_of(&input).ilog2() < highest)
    }
}
