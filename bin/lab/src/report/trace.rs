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
        let (purpose, result) = match call {
            Call::N(n) => ("randInt(10, 20): N".into(), n.to_string()),
            Call::Chance(percent, Some(cell), lucky) => (
                format!("chance({percent}): a room at {cell:?}"),
                lucky.to_string(),
            ),
            Call::Chance(percent, None, lucky) => {
                (format!("chance({percent}): {decided}"), lucky.to_string())
            }
            Call::DevilOrAngel(is_devil) => (
                "chance(50): devil rather than angel".into(),
                is_devil.to_string(),
            ),
            Call::Choice(count, cell) => {
                (format!("choice of {count}: {picked}"), format!("{cell:?}"))
            }
            Call::Require(cell, attack) => (
                format!("choice of 55: the required attack of {cell:?}"),
                attack.to_string(),
            ),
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
    let steps: Vec<Step> = Step::N
        .onwards()
        .filter(|&step| Rule::from(step) == rule)
        .collect();
    let before = draws
        .iter()
        .rfind(|draw| Some(&draw.step) < steps.last() && draw.step > Step::Layout);
    let is_shown = |draw: &&Draw| {
        steps.contains(&draw.step) || before.is_some_and(|before| before.step == draw.step)
    };
    (!steps.is_empty()).then(|| table(draws.iter().filter(is_shown)))
}

fn table<'a>(draws: impl IntoIterator<Item = &'a Draw>) -> String {
    let mut table = String::from("call  count      rand()  purpose -> result\n");
    for Draw {
        number,
        step,
        value,
        purpose,
        result,
    } in draws
    {
        table += &format!(
            "{number:>4}  R{:<4} {value:>11}  {purpose} -> {result}\n",
            usize::from(*step)
        );
    }
    table
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.seed, table(&self.draws))?;
        if self.stuck {
            writeln!(
                f,
                "STUCK: no legal cell is left, so the layout draws for ever. R2 counts the calls up to here.\n"
            )?;
        }
        let mut total = 0;
        for (step, count) in
            Step::N
                .onwards()
                .zip(self.counts)
                .take(if self.stuck { 2 } else { 12 })
        {
            total += count;
            writeln!(
                f,
                "R{:<2} = {count:>3}  (total {total:>3})  {}",
                usize::from(step),
                name(step)
            )?;
        }
        Ok(())
    }
}
