//! From a failure to the rung that is at fault.

use super::{Accusation, Kind, Ladder, Rung, Rungs, first_where, probe};
use crate::diagnosis::examinee::{Examinee, Trial};
use anyhow::Result;
use itertools::Itertools;

/// Runs spent on shrinking one failure, and how many of those may stall.
const SHRINKING_RUNS: usize = 200;
const SHRINKING_STALLS: usize = 3;
/// Like inputs that are tried before a rung is blamed.
const LIKE_INPUTS: usize = 16;

impl<Situation: PartialEq + Sync> Ladder<Situation> {
    /// The rung at fault, with the smallest failure found that needs only the allowed rungs. `None`
    /// if no like input passes without that rung, or if there was no time to find out.
    pub(super) fn blame(
        &self,
        program: &mut Examinee,
        mut witness: Trial,
        mut allowed: Rungs,
    ) -> Result<Option<Accusation>> {
        loop {
            witness = self.shrink(program, witness, allowed)?;
            let Some(rung) = self.suspect(program, &witness)? else {
                return Ok(None);
            };
            allowed &= !(1 << rung);
            let accusation = |like_input| Accusation {
                rung,
                witness: witness.clone(),
                like_input,
            };
            if self.rungs[rung].1 == Kind::Large && witness.has_stalled() {
                return Ok(Some(accusation(None)));
            }

            // A like input that fails without the suspect clears it. A rare fault is likelier to
            // show on such an input than on any probe of its own rung.
            let alike = self.like_inputs(program, &witness.input);
            let is_open = |input: &String| program.known(input).is_none_or(Trial::is_wrong);
            let fair = alike.iter().cloned();
            let fair = fair.filter(self.stays_within(allowed, &witness));
            let tests = fair.filter(is_open).take(LIKE_INPUTS).collect_vec();
            if let Some(other) = first_where(program, tests, Trial::is_wrong)? {
                witness = other;
                continue;
            }
            let mut without = alike;
            without.retain(|input| self.needs(input) & 1 << rung == 0);
            without.sort_by_key(|input| !program.known(input).is_some_and(Trial::is_right));
            without.truncate(LIKE_INPUTS);
            let pass = first_where(program, without, Trial::is_right)?;
            let pass = pass.filter(|_| !program.was_cut_short);
            return Ok(pass.map(|pass| accusation(Some(pass.input))));
        }
    }

    /// The rests of the game that were tried, the smaller inputs, and the neighbours.
    fn like_inputs(&self, program: &Examinee, input: &str) -> Vec<String> {
        let phases = (self.phases)(input).into_iter();
        let mut alike = phases.flat_map(|phase| phase.sequels).collect_vec();
        alike.retain(|sequel| program.known(sequel).is_some());
        alike.extend(program.problem.model.smaller_inputs(input));
        alike.extend((self.neighbours)(input));
        alike.into_iter().unique().collect()
    }

    /// The highest rung that the faulty phase needs or, if no phase stands out, that the input needs.
    /// A rung that could only make the answer err the other way is passed over.
    fn suspect(&self, program: &mut Examinee, failure: &Trial) -> Result<Option<usize>> {
        let fits = |rung: &Rung<Situation>| match (rung.1, failure.error()) {
            (Kind::TooHigh, Some(error)) => error > 0,
            (Kind::TooLow, Some(error)) => error < 0,
            _ => true,
        };
        let needs = self.needs(&failure.input) & self.rungs_where(fits);
        let sizes = needs & self.rungs_where(|rung| rung.1 == Kind::Large);
        // A program that stalls only on large inputs is slow, whatever else those need.
        let suspects = if sizes != 0 && failure.has_stalled() {
            sizes
        } else {
            needs & self.faulty_phase(program, &failure.input)?
        };
        let highest = suspects.checked_ilog2().or(needs.checked_ilog2());
        Ok(highest.map(|rung| rung as usize))
    }

    fn shrink(&self, program: &mut Examinee, mut failure: Trial, allowed: Rungs) -> Result<Trial> {
        let (mut runs, mut stalls) = (0, 0);
        'smaller: while stalls < SHRINKING_STALLS {
            let smaller = program.problem.model.smaller_inputs(&failure.input);
            let is_fair = self.stays_within(allowed, &failure);
            for input in smaller.into_iter().filter(is_fair) {
                runs += usize::from(program.known(&input).is_none());
                let Some(trial) = probe(program, &input)?.filter(|_| runs <= SHRINKING_RUNS) else {
                    break 'smaller;
                };
                if trial.is_wrong() {
                    stalls += usize::from(trial.has_stalled());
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
    ) -> impl Fn(&String) -> bool + use<'_, Situation> {
        let highest = self.needs(&failure.input).checked_ilog2();
        move |input| {
            let needs = self.needs(input);
            needs & !allowed == 0 && needs.checked_ilog2() <= highest
        }
    }

    /// The needs of the first phase after which the program can play the rest of the game right.
    /// That phase does the damage; the later ones only bring it to light.
    fn faulty_phase(&self, program: &mut Examinee, input: &str) -> Result<Rungs> {
        for phase in (self.phases)(input) {
            let is_last = phase.sequels.is_empty();
            // A sequel may fail for the way that it begins, but stalls are too dear to repeat.
            let settles = |trial: &Trial| trial.is_right() || trial.has_stalled();
            let sequel = first_where(program, phase.sequels, settles)?;
            if is_last || sequel.is_some_and(|trial| trial.is_right()) {
                return Ok(self.rungs_where(|rung| phase.situations.contains(&rung.0)));
            }
        }
        Ok(0)
    }
}
