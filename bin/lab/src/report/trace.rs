//! Every `rand()` call of a seed. The fields are the keys of its JSON.

use crate::diagnosis::finding::Rule;
use crate::faults::isaac::generation::{self, Call, generate};
use crate::faults::isaac::step::Step;
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct Trace {
    seed: String,
    stuck: bool,
    draws: Vec<Draw>,
    /// R1 to R12.
    counts: [usize; 12],
}

#[derive(Serialize)]
struct Draw {
    /// Counted from 1.
    number: usize,
    step: Step,
    value: u64,
    purpose: String,
    result: String,
}

/// A step's name, what its `chance` decides on, and what its `choice` picks.
fn words(step: Step) -> [&'static str; 3] {
    match step {
        Step::N => ["N", "", ""],
        Step::Layout => ["layout", "", "the room to grow from"],
        Step::NormalRooms => ["normal rooms", "", ""],
        Step::Boss => ["boss", "", "the boss room"],
        Step::Secret => ["secret", "", "the secret room"],
        Step::Treasure => ["treasure", "", "the treasure room"],
        Step::SecondTreasure => [
            "second treasure",
            "a second treasure room",
            "the second treasure room",
        ],
        Step::Shop => ["shop", "a shop", "the shop"],
        Step::DevilOrAngel => [
            "devil or angel",
            "a devil or angel room",
            "the cell of the devil or angel room",
        ],
        Step::Sacrifice => ["sacrifice", "a sacrifice room", "the sacrifice room"],
        Step::Curse => ["curse", "a curse room", "the curse room"],
        Step::RemainingRooms => ["remaining normal rooms", "", ""],
    }
}

pub fn name(step: Step) -> &'static str {
    words(step)[0]
}

impl Draw {
    fn new((number, generation::Draw { step, value, call }): (usize, generation::Draw)) -> Draw {
        let [_, decided, picked] = words(step);
        let purpose = match call {
            Call::N(_) => "randInt(10, 20): N".into(),
            Call::Chance(percent, Some(at), _) => format!("chance({percent}): a room at {at:?}"),
            Call::Chance(percent, None, _) => format!("chance({percent}): {decided}"),
            Call::DevilOrAngel(_) => "chance(50): devil rather than angel".into(),
            Call::Choice(count, _) => format!("choice of {count}: {picked}"),
            Call::Require(at, _) => format!("choice of 55: the required attack of {at:?}"),
        };
        let result = match call {
            Call::N(n) => n.to_string(),
            Call::Chance(.., is_true) | Call::DevilOrAngel(is_true) => is_true.to_string(),
            Call::Choice(_, at) => format!("{at:?}"),
            Call::Require(_, attack) => attack.to_string(),
        };
        Draw {
            number,
            step,
            value,
            purpose,
            result,
        }
    }
}

impl Trace {
    pub fn of(seed: u64) -> Trace {
        let (generation, mut counts) = (generate(seed, None), [0; 12]);
        for draw in &generation.draws {
            counts[draw.step as usize] += 1;
        }
        Trace {
            seed: models::isaac::spell(seed),
            stuck: generation.dungeon.is_none(),
            draws: (1..).zip(generation.draws).map(Draw::new).collect(),
            counts,
        }
    }
}

/// The draws of a rule of generation, with those of the step before: one too many there shows here.
pub fn around(seed: u64, rule: Rule) -> Option<String> {
    let draws = Trace::of(seed).draws;
    let is_of_the_rule = |&step: &Step| Rule::from(step) == rule;
    let last = Step::N.onwards().filter(is_of_the_rule).last()?;
    let mut steps = draws.iter().map(|draw| draw.step);
    let before = steps.rfind(|&step| Step::Layout < step && step < last);
    let is_shown = |draw: &&Draw| is_of_the_rule(&draw.step) || Some(draw.step) == before;
    Some(table(draws.iter().filter(is_shown)))
}

fn table<'a>(draws: impl IntoIterator<Item = &'a Draw>) -> String {
    let mut table = String::from("call  count      rand()  purpose -> result\n");
    for draw in draws {
        let (number, step, value) = (draw.number, usize::from(draw.step), draw.value);
        let (purpose, result) = (&draw.purpose, &draw.result);
        table += &format!("{number:>4}  R{step:<4} {value:>11}  {purpose} -> {result}\n");
    }
    table
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.seed, table(&self.draws))?;
        let mut total = 0;
        let mut counts = &self.counts[..];
        if self.stuck {
            f.write_str("STUCK: no legal cell is left, so the layout draws for ever. ")?;
            f.write_str("R2 counts the calls up to here.\n\n")?;
            counts = &counts[..2];
        }
        for (step, count) in Step::N.onwards().zip(counts) {
            let (number, name) = (usize::from(step), name(step));
            total += count;
            writeln!(f, "R{number:<2} = {count:>3}  (total {total:>3})  {name}")?;
        }
        Ok(())
    }
}
