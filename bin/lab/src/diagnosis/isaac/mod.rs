//! Which part of Isaac's statement a program gets wrong, read from the maps that it prints.

mod facts;
mod history;
mod lettering;
mod mistakes;
mod reading;
mod shifts;
mod verdicts;

use super::examinee::{Ending, Examinee, Trial};
use super::finding::{Finding, Id, Rule};
use super::{Examiner, outside};
use crate::explore::trace::table;
use crate::problem::Problem;
use anyhow::Result;
use history::History;
use itertools::Itertools;
use models::isaac::spell;
use models::isaac::step::Step;

pub(super) const EXAMINER: Examiner = Examiner {
    problem: "isaac",
    readings: &[reading::answer],
    mistakes: mistakes::all,
    examine,
    is_tiny: |input| History::of(input).is_some_and(|one| one.dungeon.n == 10),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Step(Step),
    Drawing,
    Play,
    Crash,
    Time,
}

/// In the order of the work.
#[rustfmt::skip]
const PARTS: [(Part, Rule); 15] = [
    (Part::Step(Step::Layout), (Id::Layout, "The first rand() is S1, the seed mod 2^31, and gives N. A queue begun by choice(room) grows rooms east, south, west and north, drawing chance(50) only for an empty cell of the board that touches one room, until N stand beside the start.")),
    (Part::Step(Step::NormalRooms), (Id::Require, "Each room with two or more neighbours, the start aside, gets its required attack by choice(require), in order of creation; require holds ten 0s, nine 1s, and so on to one 9.")),
    (Part::Step(Step::Boss), (Id::Boss, "The boss is a choice among the rooms of `special` that do not touch the start, in order of creation.")),
    (Part::Step(Step::Secret), (Id::Secret, "The boss leaves `special`, which keeps its order; unless that is then empty, the secret room is choice(special).")),
    (Part::Step(Step::Treasure), (Id::Treasure, "The secret room leaves `special`; unless that is then empty, the treasure room is choice(special).")),
    (Part::Step(Step::SecondTreasure), (Id::SecondTreasure, "If `special` is not empty and N >= 15, chance(25) makes choice(special) a second treasure room; otherwise nothing is drawn.")),
    (Part::Step(Step::Shop), (Id::Shop, "If `special` is not empty, the shop is choice(special): for certain, with no chance drawn, if N <= 15, and else on chance(66).")),
    (Part::Step(Step::DevilOrAngel), (Id::DevilAngel, "chance(20) is always drawn, right after the shop's step. It makes a room on a choice among the boss's empty neighbours east, west, south and north within the box of all rooms; then chance(50) makes that a devil room, or else an angel room.")),
    (Part::Step(Step::Sacrifice), (Id::Sacrifice, "If `special` is not empty, the sacrifice room is choice(special): for certain, with no chance drawn, if there is an angel room, and else on chance(14).")),
    (Part::Step(Step::Curse), (Id::Curse, "Only if `special` is not empty and there is a devil room, chance(50) makes choice(special) the curse room.")),
    (Part::Step(Step::RemainingRooms), (Id::Require, "Right after the curse room's step, each room left in `special` gets its required attack by choice(require), in order of creation.")),
    (Part::Drawing, (Id::Drawing, "The map shows the box of all rooms inside a frame and a margin, each room with its own walls and letter, and a passage between adjacent rooms unless one is a secret, devil or angel room.")),
    (Part::Play, (Id::Play, "The verdict is CLEAR if any order of moves, payments and purchases reaches the boss alive with attack 10, and GAME OVER if none does.")),
    (Part::Crash, outside::CRASH),
    (Part::Time, outside::TIME),
];

/// A coarser name for the part of the work.
pub(super) fn stage(problem: &Problem, id: Id) -> Option<&'static str> {
    let stage = match id {
        Id::Varies | Id::Crash | Id::Time => return None,
        Id::Output => "output format",
        Id::Layout => "layout",
        Id::Drawing => "drawing",
        Id::Play => "verdict",
        _ => "room kinds",
    };
    (problem.name == EXAMINER.problem).then_some(stage)
}

/// A seed, and what the program made of it.
struct Sample<'a> {
    trial: &'a Trial,
    history: History,
    /// The parts that could be judged, and whether each is right.
    parts: Vec<(Part, bool)>,
}

impl Sample<'_> {
    fn new(trial: &Trial) -> Option<Sample<'_>> {
        let history = History::of(&trial.input)?;
        let ending = trial.reply.ending;
        let mut parts = vec![
            (Part::Crash, ending != Ending::Crashed),
            (Part::Time, !ending.is_stall()),
        ];
        if let Some(answer) = &trial.answer {
            parts.extend(reading::parts(&history, &trial.expected, answer));
        }
        Some(Sample {
            trial,
            history,
            parts,
        })
    }
}

/// It makes no further runs: the built-in seeds were chosen to show each part.
fn examine(program: &mut Examinee) -> Result<Vec<Finding>> {
    let samples = program.trials().iter().filter_map(Sample::new);
    let by_size = |sample: &Sample| (sample.history.dungeon.n, sample.trial.expected.len());
    let samples = samples.sorted_by_key(by_size).collect_vec();
    let wrong_letters = lettering::wrong_letters(program.trials());

    let mut findings = Vec::new();
    // A wrong step spoils the draws after it, so only the first can be judged.
    let mut judges_steps = wrong_letters.is_none();
    for (part, rule) in PARTS {
        let is_a_step = matches!(part, Part::Step(_));
        let with = |is_right: bool| {
            let suits = |sample: &&Sample| match wrong_letters {
                Some(_) => part == Part::Drawing && sample.trial.is_right() == is_right,
                None => sample.parts.contains(&(part, is_right)),
            };
            samples.iter().filter(suits).collect_vec()
        };
        let (wrong, right) = (with(false), with(true));
        if !wrong.is_empty() && (judges_steps || !is_a_step) {
            judges_steps &= !is_a_step;
            let mut finding = finding(part, rule, &wrong, &right);
            finding.notes.extend(wrong_letters.clone());
            findings.push(finding);
        }
    }
    Ok(findings)
}

/// From the seeds on which a part is wrong, the smallest first, and those on which it is right.
fn finding(part: Part, rule: Rule, wrong: &[&Sample], right: &[&Sample]) -> Finding {
    let (witness, seed) = (wrong[0], wrong[0].history.seed);
    let mut finding = Finding::new(rule, witness.trial);
    let passes = right.iter().filter(|sample| sample.trial.is_right());
    finding.like_input = passes.map(|sample| sample.trial.input.clone()).next();
    finding.command = format!("isaac-lab explain {}", spell(seed));
    let (count, all) = (wrong.len(), wrong.len() + right.len());
    let extent = format!("It goes wrong here on {count} of {all} seeds");
    if part == Part::Play {
        finding.notes = vec![extent + "."];
        finding.notes.extend(verdicts::notes(wrong, right));
        finding.walk_through = verdicts::walk_through(&witness.history.dungeon);
    } else {
        finding.notes = vec![format!("{extent}{}.", facts::only_when(wrong, right))];
    }
    if let Part::Step(step) = part {
        finding.command = format!("isaac-lab trace {}", spell(seed));
        // The draws before are shown too: one too many or too few there first shows here.
        let draws = &witness.history.draws;
        let before = draws.iter().rfind(|draw| draw.step < step);
        let before = before.filter(|draw| draw.step != Step::Layout);
        let shown = before.map_or(step, |draw| draw.step)..=step;
        finding.walk_through = table(draws.iter().filter(|draw| shown.contains(&draw.step)));
        let note = (step != Step::Layout).then(|| shifts::note(step, wrong));
        finding.notes.extend(note);
    }
    finding.brief_walk_through.clone_from(&finding.walk_through);
    finding
}
