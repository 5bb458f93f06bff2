//! Tries the rungs in turn, each on inputs that need no rung which is broken or untried.

use super::subject::Subject;
use super::{Breach, Kind, Ladder, Rungs};
use crate::problem::examination::Trial;
use anyhow::Result;
use itertools::Itertools;

/// A slow program gets fewer, so that the highest rungs are reached with time left to shrink.
const MOST_PROBES_PER_RUNG: usize = 14;
const FEWEST_PROBES_PER_RUNG: usize = 4;
const MOST_FINDINGS: usize = 4;

struct Climb<'a, Need: 'static> {
    ladder: &'a Ladder<Need>,
    /// Inputs beside their needs, the smallest first.
    pool: Vec<(Rungs, String)>,
    probes_per_rung: usize,
    latent: Rungs,
    /// Those that no probe has failed, and the latent ones. Some may be broken all the same.
    passed: Rungs,
    breaches: Vec<Breach>,
    is_over: bool,
}

impl<Need: PartialEq> Ladder<Need> {
    /// The rungs that fail while the others that their inputs need were seen to hold.
    pub(super) fn climb(&self, subject: &mut Subject) -> Result<Vec<Breach>> {
        let inputs = (self.inputs)().into_iter().unique();
        let pool = inputs.map(|input| (self.needs_of(&input), input));
        let latent = self.rungs_where(|rung| rung.kind == Kind::Latent);
        let mut climb = Climb {
            ladder: self,
            pool: pool
                .sorted_by_cached_key(|(_, input)| size(input))
                .collect(),
            probes_per_rung: (subject.program.affordable_runs / 2 / self.rungs.len())
                .clamp(FEWEST_PROBES_PER_RUNG, MOST_PROBES_PER_RUNG),
            latent,
            passed: latent,
            breaches: Vec::new(),
            is_over: false,
        };
        for rung in (0..self.rungs.len()).sorted_by_key(|rung| latent & 1 << rung != 0) {
            climb.try_rung(subject, rung)?;
        }
        climb.explain_other_failures(subject)?;
        Ok(climb.breaches)
    }
}

impl<Need: PartialEq> Climb<'_, Need> {
    fn broken(&self) -> Rungs {
        self.breaches.iter().map(|breach| 1 << breach.rung).sum()
    }

    fn allowed_for(&self, rung: usize) -> Rungs {
        self.passed & !self.broken() | 1 << rung
    }

    fn suits(&self, rung: usize, needs: Rungs) -> bool {
        needs & !self.allowed_for(rung) == 0 && needs & 1 << rung != 0
    }

    /// They are spread evenly over the sizes. Those that lean least on latent rungs come first.
    fn probes(&self, rung: usize) -> Vec<&str> {
        let suitable = self
            .pool
            .iter()
            .filter(|(needs, _)| self.suits(rung, *needs));
        let step = suitable.clone().count().div_ceil(self.probes_per_rung);
        suitable
            .step_by(step.max(1))
            .sorted_by_key(|(needs, _)| (needs & self.latent).count_ones())
            .map(|(_, input)| input.as_str())
            .collect()
    }

    /// If another rung turns out to be at fault, this one is tried again without it.
    fn try_rung(&mut self, subject: &mut Subject, rung: usize) -> Result<()> {
        while !self.is_over && self.broken() & 1 << rung == 0 {
            let suits = |needs: Rungs| self.suits(rung, needs);
            let probes = self.probes(rung);
            let failure = subject.first_failure(&probes)?;
            // A rare fault may pass every probe, and show only in a case that was run before.
            let Some(failure) = failure.or_else(|| self.known_failure(subject, suits)) else {
                self.passed |= Rungs::from(!probes.is_empty()) << rung;
                break;
            };
            self.record(subject, failure, self.allowed_for(rung))?;
        }
        Ok(())
    }

    /// Some failures suit no rung, as they need one that no input could try alone.
    fn explain_other_failures(&mut self, subject: &mut Subject) -> Result<()> {
        while !self.is_over {
            let broken = self.broken();
            let Some(failure) = self.known_failure(subject, |needs| needs & broken == 0) else {
                break;
            };
            self.record(subject, failure, !broken)?;
        }
        Ok(())
    }

    fn record(&mut self, subject: &mut Subject, failure: Trial, allowed: Rungs) -> Result<()> {
        let (rung, trial) = self.ladder.blame(subject, failure, allowed)?;
        // A failure that there was no time to shrink needs more rules than it breaks, so it is
        // reported only if nothing else has been found.
        if subject.program.was_cut_short && !self.breaches.is_empty() {
            self.is_over = true;
            return Ok(());
        }
        // A rare fault may be found late, after a failure that needs its rung was blamed on another.
        self.breaches.retain(|earlier| {
            earlier.rung < rung || self.ladder.needs_of(&earlier.trial.input) & 1 << rung == 0
        });
        let is_seldom =
            self.ladder.rungs[rung].if_seldom.is_some() && self.fails_seldom(subject, rung)?;
        self.breaches.push(Breach {
            rung,
            trial,
            is_seldom,
        });
        let id = |breach: &Breach| self.ladder.rungs[breach.rung].id;
        self.is_over = self.breaches.iter().map(id).unique().count() >= MOST_FINDINGS;
        Ok(())
    }

    /// Whether the program passes more than two thirds of the rung's probes.
    fn fails_seldom(&self, subject: &mut Subject, rung: usize) -> Result<bool> {
        let (probes, mut passes) = (self.probes(rung), 0);
        for input in &probes {
            let trial = subject.run(input)?;
            passes += usize::from(trial.is_some_and(|trial| subject.is_right(&trial)));
        }
        Ok(3 * passes > 2 * probes.len())
    }

    /// The smallest input that the program has failed, of those whose needs suit.
    fn known_failure(&self, subject: &Subject, suits: impl Fn(Rungs) -> bool) -> Option<Trial> {
        let failures = subject
            .program
            .trials()
            .iter()
            .filter(|trial| !subject.is_right(trial));
        let mut by_size = failures.sorted_by_key(|trial| size(&trial.input));
        by_size
            .find(|trial| suits(self.ladder.needs_of(&trial.input)))
            .cloned()
    }
}

/// Smaller is easier to follow: fewer characters, and then more zeros.
fn size(input: &str) -> (usize, usize) {
    (
        input.len(),
        input.bytes().filter(|&byte| byte != b'0').count(),
    )
}
