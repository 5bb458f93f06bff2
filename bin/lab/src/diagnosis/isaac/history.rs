//! A seed's dungeon, and the way that it came about.

use models::isaac::dungeon::Dungeon;
use models::isaac::generate::generate_with;
use models::isaac::random::{Dice, Draw};
use models::isaac::rules::Rules;
use models::isaac::{step::Step, value};
use std::collections::BTreeMap;

pub struct History {
    pub seed: u64,
    pub dungeon: Dungeon,
    /// `special` before each step of stage 3.
    pub special: BTreeMap<Step, Vec<usize>>,
    pub draws: Vec<Draw>,
}

impl History {
    pub fn of(input: &str) -> Option<History> {
        History::shifted(value(input)?, Step::N, 0)
    }

    /// What the seed gives if so many draws too many, or too few, are made just before a step.
    pub fn shifted(seed: u64, step: Step, draws: isize) -> Option<History> {
        let (rules, mut special) = (Rules::default(), BTreeMap::new());
        let mut dice = Dice::new(seed, &rules);
        dice.record = (draws == 0).then(Vec::new);
        let dungeon = generate_with(&mut dice, |work| {
            if work.dice.step == step {
                let mut replay = Dice::new(seed, &rules);
                for _ in 0..work.dice.calls.saturating_add_signed(draws) {
                    replay.rand();
                }
                work.dice.next = replay.next;
            }
            special.insert(work.dice.step, work.special.clone());
            true
        })?;
        let draws = dice.record.unwrap_or_default();
        Some(History {
            seed,
            dungeon,
            special,
            draws,
        })
    }
}
