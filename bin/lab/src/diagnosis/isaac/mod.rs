//! Which part of Isaac's statement a program gets wrong, read from the maps that it prints.

mod reading;

pub use reading::answer;

use super::finding::{Finding, Note, Rule};
use super::subject::{Ending, Subject, Trial};
use super::{matching, outside};
use crate::faults::isaac::generation::{Generation, Mistake, Slip, When, generate};
use crate::faults::isaac::step::Step;
use crate::faults::{Fault, isaac};
use itertools::{Itertools, iproduct};
use models::isaac::verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Step(Step),
    Drawing,
    Play,
}

/// A seed, and what the program made of it.
struct Sample<'a> {
    trial: &'a Trial,
    seed: u64,
    /// The parts that could be judged, and whether each is right.
    parts: Vec<(Part, bool)>,
}

impl Sample<'_> {
    fn new(trial: &Trial) -> Option<Sample<'_>> {
        let seed = models::isaac::value(&trial.input)?;
        let answer = trial.answer.as_ref()?;
        let parts = reading::parts(&generate(seed, None), &trial.expected, answer)?;
        Some(Sample { trial, seed, parts })
    }

    fn n(&self) -> usize {
        10 + (self.seed % models::isaac::random::M % 11) as usize
    }

    fn has_rooms_of(&self, generation: &Generation) -> Option<bool> {
        let rooms = reading::rooms(generation.dungeon.as_ref()?, self.trial.answer.as_ref()?)?;
        Some(reading::first_wrong_step(generation, &rooms).is_none())
    }
}

/// It makes no further runs: the built-in seeds were chosen to show each part.
pub fn findings(program: &Subject, suspects: &[Fault]) -> Vec<Finding> {
    let mut samples = program.trials.iter().filter_map(Sample::new).collect_vec();
    samples.sort_by_key(|sample| (sample.n(), sample.trial.size()));
    let with = |part: Part, is_right: bool| {
        let shows = |sample: &&Sample| sample.parts.contains(&(part, is_right));
        samples.iter().filter(shows).collect_vec()
    };
    // A wrong step spoils the draws after it, so only the first can be judged.
    let mut steps = Step::Layout.onwards().map(Part::Step);
    let step = steps.find(|&part| !with(part, false).is_empty());
    let mut findings = Vec::new();
    for part in step.into_iter().chain([Part::Drawing, Part::Play]) {
        let (wrong, right) = (with(part, false), with(part, true));
        let Some(smallest) = wrong.first() else {
            continue;
        };
        let mut notes = vec![Note::Share(wrong.len(), wrong.len() + right.len())];
        let shared_n = wrong.iter().map(|sample| sample.n()).all_equal_value();
        notes.extend(shared_n.ok().filter(|_| wrong.len() >= 4).map(Note::OnlyN));
        let rule = match part {
            Part::Drawing => Rule::Drawing,
            Part::Play => {
                let is_won = |sample: &&&Sample| sample.trial.expected.starts_with(verdict(true));
                let missed_wins = wrong.iter().filter(is_won).count();
                notes.push(Note::Verdicts(missed_wins, wrong.len() - missed_wins));
                Rule::Play
            }
            Part::Step(step) => match known_step(program, suspects) {
                Some(known) => known.into(),
                None if step == Step::Layout => Rule::Layout,
                None => {
                    notes.push(note_on_draws(step, &wrong));
                    match (step, notes.last()) {
                        // No draw of the last step hangs on a condition, so a shift is from before it.
                        (Step::RemainingRooms, Some(&Note::Draws(.., last))) => {
                            last.previous().into()
                        }
                        _ => step.into(),
                    }
                }
            },
        };
        findings.push(Finding::new(rule, smallest.trial, notes));
    }
    for ending in Ending::ABNORMAL {
        let failure = program.smallest(|trial| trial.fails_by(ending));
        findings.extend(failure.map(|failure| outside::by_ending(program, &failure)));
    }
    findings
}

/// The step of a known mistake that shows only in a later one.
fn known_step(program: &Subject, suspects: &[Fault]) -> Option<Step> {
    let (matches, is_firm) = matching::best(program, suspects);
    let [Fault::Isaac(isaac::Mistake::InGeneration(mistake))] = matches[..] else {
        return None;
    };
    match mistake {
        Mistake::ChanceWithoutSpecial(step) if is_firm => Some(step),
        Mistake::ChancesWithoutSpecial if is_firm => Some(Step::SecondTreasure),
        _ => None,
    }
}

/// A draw too many or too few shows only in a later step. Shifting the draws finds its place.
fn note_on_draws(step: Step, wrong: &[&Sample]) -> Note {
    let gives_every_map = |&(before, draws): &(Step, isize)| {
        let mistake = Some(Mistake::At(before, Slip::Draws(draws), When::Always));
        let fits = |sample: &&Sample| sample.has_rooms_of(&generate(sample.seed, mistake));
        wrong.iter().all(|sample| fits(sample) == Some(true))
    };
    let steps = Step::NormalRooms.onwards().filter(|&before| before <= step);
    let shifts = iproduct!(steps, [1, -1, 2, -2, 3, -3]);
    let (steps, draws): (Vec<Step>, Vec<isize>) = shifts.filter(gives_every_map).unzip();
    match draws.into_iter().all_equal_value() {
        // The extra draw may be the last of the step before, or the first of this one.
        Ok(draws) => Note::Draws(draws, steps[0].previous(), steps[steps.len() - 1]),
        Err(_) => Note::FirstWrongStep,
    }
}
