//! Which part of the statement a program gets wrong, read from the maps that it prints.

mod evidence;
mod facts;
mod lettering;
mod reading;
mod upsets;
mod verdicts;

use crate::problem::examination::{Ending, Examinee, Finding};
use anyhow::Result;
use evidence::{Evidence, Sample};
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

    let mut findings = Vec::new();
    let mut faulty_steps: Vec<Evidence> = Vec::new();
    for (part, id, rule) in PARTS {
        let is_a_step = matches!(part, Part::Step(_));
        let mut unexplained = samples.clone();
        if is_a_step {
            unexplained.retain(|sample| !faulty_steps.iter().any(|step| step.accounts_for(sample)));
        }
        let Some(evidence) = Evidence::new(part, &unexplained) else {
            continue;
        };
        let is_new =
            |earlier| !evidence.follows_from(earlier) && evidence.is_apart_from(earlier, &samples);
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
