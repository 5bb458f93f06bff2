//! Which part of the statement a program gets wrong, read from the maps that it prints.

mod facts;
mod lettering;
mod reading;
mod verdicts;

use super::trace::{table, trace};
use super::{spell, value, verdict};
use crate::problem::examination::{Ending, Examinee, Finding, Trial};
use anyhow::Result;
use facts::History;
use itertools::Itertools;

/// A later step counts as a fault of its own on no fewer seeds than this.
const LEAST_EVIDENCE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Output,
    /// The i of the statement's R_i, from 2 to 12.
    Step(usize),
    Drawing,
    Play,
    Crash,
    Time,
}

/// Each part in the order of the work, with its id and its rule.
#[rustfmt::skip]
const PARTS: [(Part, &str, &str); 16] = [
    (Part::Output, "output", "The output is CLEAR or GAME OVER on a line, then the framed map, and nothing else."),
    (Part::Step(2), "layout", "The first rand() is S1, the seed mod 2^31, and gives N. A queue begun by choice(room) grows rooms east, south, west and north, drawing chance(50) only for an empty cell of the board that touches one room, until N stand beside the start."),
    (Part::Step(3), "require", "Each room with two or more neighbours, the start aside, gets its required attack by choice(require), in order of creation; require holds ten 0s, nine 1s, and so on to one 9."),
    (Part::Step(4), "boss", "The boss is a choice among the rooms of `special` that do not touch the start, in order of creation."),
    (Part::Step(5), "secret", "The boss leaves `special`, which keeps its order; unless that is then empty, the secret room is choice(special)."),
    (Part::Step(6), "treasure", "The secret room leaves `special`; unless that is then empty, the treasure room is choice(special)."),
    (Part::Step(7), "second-treasure", "If `special` is not empty and N >= 15, chance(25) makes choice(special) a second treasure room; otherwise nothing is drawn."),
    (Part::Step(8), "shop", "If `special` is not empty, the shop is choice(special): for certain, with no chance drawn, if N <= 15, and else on chance(66)."),
    (Part::Step(9), "devil-angel", "chance(20) is always drawn, right after the shop's step. It makes a room on a choice among the boss's empty neighbours east, west, south and north within the box of all rooms; then chance(50) makes that a devil room, or else an angel room."),
    (Part::Step(10), "sacrifice", "If `special` is not empty, the sacrifice room is choice(special): for certain, with no chance drawn, if there is an angel room, and else on chance(14)."),
    (Part::Step(11), "curse", "Only if `special` is not empty and there is a devil room, chance(50) makes choice(special) the curse room."),
    (Part::Step(12), "require", "Right after the curse room's step, each room left in `special` gets its required attack by choice(require), in order of creation."),
    (Part::Drawing, "drawing", "The map shows the box of all rooms inside a frame and a margin, each room with its own walls and letter, and a passage between adjacent rooms unless one is a secret, devil or angel room."),
    (Part::Play, "play", "The verdict is CLEAR if any order of moves, payments and purchases reaches the boss alive with attack 10, and GAME OVER if none does."),
    (Part::Crash, "crash", "The program ends normally on every seed."),
    (Part::Time, "time", "The program ends within the limits on every seed; a search needs a memo or pruning for that."),
];

/// A seed, and what the program made of it.
struct Sample<'a> {
    trial: &'a Trial,
    history: History,
    facts: Vec<String>,
    /// The parts that could be judged, and whether each is right.
    parts: Vec<(Part, bool)>,
}

impl Sample<'_> {
    fn new(trial: &Trial) -> Option<Sample<'_>> {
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
        Some(Sample {
            trial,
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
struct Evidence<'a> {
    part: Part,
    wrong: Vec<&'a Sample<'a>>,
    right: Vec<&'a Sample<'a>>,
    /// What the wrong ones share.
    only_when: Vec<&'a String>,
}

impl<'a> Evidence<'a> {
    fn new(part: Part, samples: &[&'a Sample]) -> Option<Evidence<'a>> {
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

    /// A fault spoils the draws after it, and by luck its own step may still come out right. So a
    /// later step is a fault of its own only if it fails where the earlier fault cannot be, or if
    /// it fails on most seeds of some kind on which the earlier one is seldom seen.
    fn is_apart_from(&self, earlier: &Evidence, samples: &[&Sample]) -> bool {
        let count =
            |samples: &[&Sample], facts| samples.iter().filter(|s| s.has_all(facts)).count();
        let elsewhere = self.wrong.len() - count(&self.wrong, &earlier.only_when);
        let is_mostly_elsewhere = elsewhere >= LEAST_EVIDENCE && 2 * elsewhere > self.wrong.len();
        let is_the_rule = 3 * self.wrong.len() > count(samples, &self.only_when);
        let is_seldom_seen = 2 * count(&earlier.wrong, &self.only_when) < earlier.wrong.len();
        is_mostly_elsewhere || (self.wrong.len() > LEAST_EVIDENCE && is_the_rule && is_seldom_seen)
    }

    fn finding(&self, id: &'static str, rule: &'static str) -> Finding {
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
                    finding.notes.push(note.into());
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

/// It makes no further runs: the built-in seeds were chosen to show each part.
pub fn examine(program: &mut Examinee) -> Result<Vec<Finding>> {
    let samples = program
        .trials()
        .iter()
        .filter_map(Sample::new)
        .collect_vec();
    let by_size = |sample: &&Sample| (sample.history.dungeon.n, sample.trial.expected.len());
    let samples = samples.iter().sorted_by_key(by_size).collect_vec();
    if let Some(finding) = hopeless(program, &samples).or_else(|| mislettered(&samples)) {
        return Ok(vec![finding]);
    }

    let (mut findings, mut faulty_steps) = (Vec::new(), Vec::new());
    for (part, id, rule) in PARTS {
        let Some(evidence) = Evidence::new(part, &samples) else {
            continue;
        };
        let is_a_step = matches!(part, Part::Step(_));
        let is_new = |earlier| evidence.is_apart_from(earlier, &samples);
        if !is_a_step || faulty_steps.iter().all(is_new) {
            findings.push(evidence.finding(id, rule));
            faulty_steps.extend(is_a_step.then_some(evidence));
        }
    }
    Ok(findings
        .into_iter()
        .unique_by(|finding| finding.id)
        .collect())
}

/// The finding for a program whose outputs say nothing about any step.
fn hopeless(program: &Examinee, samples: &[&Sample]) -> Option<Finding> {
    let note = if program.constant_output().is_some() {
        "It prints the same, whatever the seed."
    } else if samples
        .iter()
        .all(|sample| sample.trial.reply.ending == Ending::Crashed)
    {
        "It crashes on every seed, so no other rule could be examined."
    } else {
        return None;
    };
    let smallest = samples.iter().find(|sample| !sample.trial.passed())?;
    let (_, id, rule) = PARTS[0];
    let mut finding = Finding::new(id, rule, smallest.trial);
    finding.notes.push(note.into());
    finding.stage = (smallest.trial.reply.ending == Ending::Exited).then_some("output format");
    Some(finding)
}

/// The finding for a program that is right but for some letters.
fn mislettered(samples: &[&Sample]) -> Option<Finding> {
    let note = lettering::slips(&samples.iter().map(|sample| sample.trial).collect_vec())?;
    let (part, id, rule) = PARTS.into_iter().find(|entry| entry.0 == Part::Drawing)?;
    let (right, wrong) = samples.iter().partition(|sample| sample.trial.passed());
    let evidence = Evidence {
        part,
        wrong,
        right,
        only_when: Vec::new(),
    };
    let mut finding = evidence.finding(id, rule);
    finding.notes.push(note);
    Some(finding)
}
