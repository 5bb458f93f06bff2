//! Tries the rungs in turn, each on inputs that need no rung which is broken or untried.

use super::{Accusation, Kind, Ladder, Rungs, first_where};
use crate::diagnosis::examinee::{Examinee, Trial, size};
use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

/// A slow program gets fewer, so that the highest rungs are reached with time left to shrink.
const MOST_PROBES_PER_RUNG: usize = 14;
const FEWEST_PROBES_PER_RUNG: usize = 4;

impl<Situation: PartialEq + Sync> Ladder<Situation> {
    /// The rungs that fail while the others that their inputs need were seen to hold, the most
    /// basic first. It stops at a failure that cannot be traced.
    pub fn climb(&self, program: &mut Examinee) -> Result<Vec<Accusation>> {
        let mut inputs = (self.inputs)().into_iter().unique().collect_vec();
        inputs.sort_by_cached_key(|input| size(input, ""));
        let needs: Vec<Rungs> = inputs.par_iter().map(|input| self.needs(input)).collect();
        let pool = needs.into_iter().zip(&inputs).collect_vec();
        let count = (program.affordable_probes / self.rungs.len())
            .clamp(FEWEST_PROBES_PER_RUNG, MOST_PROBES_PER_RUNG);
        let latent = self.rungs_where(|rung| rung.1 == Kind::Latent);

        let turn = |&rung: &usize| Some(self.rungs[rung].1).filter(|&kind| kind >= Kind::Latent);
        let rungs = (0..self.rungs.len()).sorted_by_key(turn);
        // Some failures suit no rung, as they need one that no input could try alone. So the last
        // turn is that of all rungs together.
        let mut turns = rungs.map(|rung| 1 << rung).chain([Rungs::MAX]).peekable();
        let (mut trusted, mut broken, mut accusations) = (latent, 0, Vec::<Accusation>::new());
        while let Some(&tried) = turns.peek()
            && accusations.len() < self.most_findings
        {
            let allowed = (trusted | tried) & !broken;
            let suits = |needs: Rungs| needs & !allowed == 0 && needs & tried != 0;
            let suitable = pool.iter().filter(|(needs, _)| suits(*needs)).collect_vec();
            // They are spread over the sizes. Those that lean least on latent rungs come first.
            let stride = suitable.len().div_ceil(count).max(1);
            let probes = suitable.iter().step_by(stride);
            let probes = probes.sorted_by_key(|(needs, _)| (needs & latent).count_ones());
            let probes = probes.map(|probe| probe.1.clone());
            let failure = first_where(program, probes, Trial::is_wrong)?;
            // A rare fault may pass every probe, and show only in a case that was run before.
            let is_known_failure =
                |trial: &Trial| trial.is_wrong() && suits(self.needs(&trial.input));
            let Some(failure) = failure.or_else(|| program.smallest(is_known_failure)) else {
                trusted |= if suitable.is_empty() { 0 } else { tried };
                turns.next();
                continue;
            };
            let Some(accusation) = self.blame(program, failure, allowed)? else {
                break;
            };
            // A rare fault may be found late, after a failure that needs its rung was blamed on another.
            accusations.retain(|earlier| {
                earlier.rung < accusation.rung
                    || self.needs(&earlier.witness.input) & 1 << accusation.rung == 0
            });
            broken |= 1 << accusation.rung;
            accusations.push(accusation);
        }
        accusations.sort_by_key(|accusation| accusation.rung);
        Ok(accusations)
    }

    /// Whether the program fails most of a few more inputs that need an accused rung, and no higher
    /// one. A program that lacks a rule does; one whose fault only happened to show there does not.
    pub fn fails_mostly(&self, program: &mut Examinee, rung: usize) -> Result<bool> {
        let inputs = (self.inputs)().into_iter().unique();
        let suitable = inputs.filter(|input| self.needs(input) >> rung == 1);
        let mut balance = 0;
        for input in suitable.take(MOST_PROBES_PER_RUNG) {
            let trial = super::probe(program, &input)?;
            balance += trial.map_or(0, |trial| if trial.is_wrong() { 1 } else { -1 });
        }
        Ok(balance >= 0)
    }
}
