//! The seeds on which one part of a program is wrong, and what they say about it.

use super::facts::{self, History};
use super::upsets::{self, Upset, Upsets};
use super::{LEAST_EVIDENCE, Part, reading, verdicts};
use crate::problem::examination::{Ending, Finding, Trial};
use crate::reference::isaac::trace::{table, trace};
use crate::reference::isaac::{spell, value, verdict};
use itertools::Itertools;

/// A seed, and what the program made of it.
pub struct Sample<'a> {
    pub trial: &'a Trial,
    pub history: History,
    facts: Vec<String>,
    /// The parts that could be judged, and whether each is right.
    parts: Vec<(Part, bool)>,
    upsets: Upsets,
}

impl Sample<'_> {
    pub fn new(trial: &Trial) -> Option<Sample<'_>> {
        let history = History::of(value(&trial.input)?)?;
        let ending = trial.reply.ending;
        let mut parts = vec![
            (Part::Crash, ending != Ending::Crashed),
            (Part::Time, ending != Ending::Stalled),
        ];
        if ending == Ending::Exited {
            parts.extend(reading::parts(
                &history,
                &trial.expected,
                &trial.reply.output,
            ));
        }
        let rooms = reading::rooms(&history, &trial.reply.output);
        Some(Sample {
            trial,
            upsets: rooms.map_or_else(Upsets::default, |rooms| upsets::behind(&history, &rooms)),
            facts: history.facts(),
            history,
            parts,
        })
    }

    fn has_all(&self, facts: &[&String]) -> bool {
        facts.iter().all(|fact| self.facts.contains(fact))
    }
}

/// The seeds on which one part is wrong, the smallest first, and those on which it is right.
pub struct Evidence<'a> {
    pub part: Part,
    pub wrong: Vec<&'a Sample<'a>>,
    pub right: Vec<&'a Sample<'a>>,
    /// What the wrong ones share.
    pub only_when: Vec<&'a String>,
}

impl<'a> Evidence<'a> {
    pub fn new(part: Part, samples: &[&'a Sample]) -> Option<Evidence<'a>> {
        let with = |is_right| {
            let samples = samples.iter().copied();
            samples
                .filter(|sample| sample.parts.contains(&(part, is_right)))
                .collect_vec()
        };
        let (wrong, right) = (with(false), with(true));
        let facts = |samples: &[&'a Sample]| samples.iter().map(|s| &s.facts[..]).collect_vec();
        (!wrong.is_empty()).then(|| Evidence {
            part,
            only_when: facts::shared(&facts(&wrong), &facts(&right)),
            wrong,
            right,
        })
    }

    fn upsets(&self) -> Vec<&[Upset]> {
        self.wrong
            .iter()
            .map(|sample| &sample.upsets.of_the_whole[..])
            .collect()
    }

    /// Whether the fault in this step would account for the sample's map.
    pub fn accounts_for(&self, sample: &Sample) -> bool {
        let mut upsets = sample.upsets.of_the_whole.iter();
        upsets.any(|&upset| self.may_cause(upset, sample))
    }

    /// A fault that shows for one N alone causes nothing for another.
    fn may_cause(&self, upset: Upset, sample: &Sample) -> bool {
        let Part::Step(step) = self.part else {
            return false;
        };
        let n = |sample: &Sample| sample.history.dungeon.n;
        let only_n = self.wrong.iter().map(|wrong| n(wrong)).all_equal_value();
        let is_for_another_n = only_n.is_ok_and(|only| only != n(sample));
        !(is_for_another_n && self.wrong.len() >= LEAST_EVIDENCE)
            && upset.may_come_of(step, &self.upsets())
    }

    /// Whether one upset, which the earlier fault may cause, gives this step on every wrong map.
    pub fn follows_from(&self, earlier: &Evidence) -> bool {
        let explains = |upset: Upset, sample: &Sample| {
            sample.upsets.of_the_first_step.contains(&upset) && earlier.may_cause(upset, sample)
        };
        let mut upsets = self.wrong[0].upsets.of_the_first_step.iter();
        upsets.any(|&upset| self.wrong.iter().all(|sample| explains(upset, sample)))
    }

    /// A fault spoils the draws after it, and by luck its own step may still come out right. So a
    /// later step is a fault of its own only if it fails where the earlier fault cannot be, or if
    /// it fails on most seeds of some kind on which the earlier one is seldom seen.
    pub fn is_apart_from(&self, earlier: &Evidence, samples: &[&Sample]) -> bool {
        let count =
            |samples: &[&Sample], facts| samples.iter().filter(|s| s.has_all(facts)).count();
        let elsewhere = self.wrong.len() - count(&self.wrong, &earlier.only_when);
        let is_mostly_elsewhere = elsewhere >= LEAST_EVIDENCE && 2 * elsewhere > self.wrong.len();
        let is_the_rule = 3 * self.wrong.len() > count(samples, &self.only_when);
        let is_seldom_seen = 2 * count(&earlier.wrong, &self.only_when) < earlier.wrong.len();
        is_mostly_elsewhere || (self.wrong.len() > LEAST_EVIDENCE && is_the_rule && is_seldom_seen)
    }

    pub fn finding(&self, id: &'static str, rule: &'static str) -> Finding {
        let smallest = self.wrong[0];
        let mut finding = Finding::new(id, rule, smallest.trial);
        let (wrong, all) = (self.wrong.len(), self.wrong.len() + self.right.len());
        let mut extent = format!("It goes wrong here on {wrong} of {all} seeds");
        if !self.only_when.is_empty() {
            extent += &format!(", and only when {}", self.only_when.iter().join(" and "));
        }
        finding.notes.push(extent + ".");

        let seed = smallest.history.seed;
        let mut command = "explain";
        match self.part {
            Part::Step(step) => {
                command = "trace";
                // The step before is shown too: a draw too many or too few there first shows here.
                let draws = trace(seed).draws;
                let earlier = draws
                    .iter()
                    .map(|draw| draw.step)
                    .filter(|&other| other < step);
                let first = earlier.max().filter(|&other| other != 2).unwrap_or(step);
                finding.walk_through = table(
                    draws
                        .iter()
                        .filter(|draw| (first..=step).contains(&draw.step)),
                );
                if step > 2 {
                    let note = "This is the first step whose result differs. A draw too many or \
                        too few just before it would show here too.";
                    let shift = upsets::common_shift(&self.upsets());
                    finding.notes.push(shift.unwrap_or(note.into()));
                }
            }
            Part::Play => {
                finding.notes.extend(self.notes_on_verdicts());
                finding.walk_through = verdicts::walk_through(&smallest.history.dungeon);
            }
            _ => {}
        }
        finding.command = format!("isaac-lab {command} {}", spell(seed));
        finding.stage = match self.part {
            Part::Output => Some("output format"),
            Part::Step(2) => Some("layout"),
            Part::Step(_) => Some("room kinds"),
            Part::Drawing => Some("drawing"),
            Part::Play => Some("verdict"),
            Part::Crash | Part::Time => None,
        };
        finding
    }

    fn notes_on_verdicts(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for is_clear in [true, false] {
            let [wrong, right] = [&self.wrong, &self.right].map(|samples| {
                let alike = samples
                    .iter()
                    .filter(|s| s.trial.expected.starts_with(verdict(is_clear)));
                alike.map(|sample| &sample.history.dungeon).collect_vec()
            });
            if !wrong.is_empty() {
                notes.push(verdicts::notes(is_clear, &wrong, &right).join(" "));
            }
        }
        notes
    }
}
