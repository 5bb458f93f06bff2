//! The statement's `rand`, `randInt`, `chance` and `choice`, with a record of every call.

use super::rules::{Reduction, Rules};
use std::fmt::Debug;

const A: i64 = 1_103_515_245;
const C: i64 = 12_345;
pub const M: i64 = 1 << 31;

/// One call of `rand()`.
#[derive(Clone, Debug)]
pub struct Draw {
    /// The i of the statement's count R_i that this call belongs to.
    pub step: usize,
    pub value: i64,
    pub purpose: String,
    pub result: String,
}

pub struct Dice<'a> {
    rules: &'a Rules,
    next: i64,
    pub step: usize,
    pub draws: Vec<Draw>,
}

impl<'a> Dice<'a> {
    /// `seed` is the value of the eight digits.
    pub fn new(seed: u64, rules: &'a Rules) -> Dice<'a> {
        let seed = seed as i64;
        let s1 = match rules.slips.reduction {
            Reduction::Whole => seed % M,
            Reduction::Never => seed,
            Reduction::BeforeLastDigit => (seed - seed % 36) % M + seed % 36,
        };
        let next = if rules.slips.first_rand_is_s2 {
            successor(s1)
        } else {
            s1
        };
        Dice {
            rules,
            next,
            step: 1,
            draws: Vec::new(),
        }
    }

    /// Draws from `low..=high`, and records what `meaning` makes of the number.
    fn draw<T: Debug>(
        &mut self,
        low: i64,
        high: i64,
        purpose: String,
        meaning: impl Fn(i64) -> T,
    ) -> T {
        let value = self.next;
        self.next = successor(value);
        let result = meaning(low + value % (high - low + 1));
        self.draws.push(Draw {
            step: self.step,
            value,
            purpose,
            result: format!("{result:?}"),
        });
        result
    }

    pub fn rand_int(&mut self, low: i64, high: i64, purpose: &str) -> i64 {
        self.draw(
            low,
            high,
            format!("randInt({low}, {high}): {purpose}"),
            |number| number,
        )
    }

    pub fn chance(&mut self, percent: i64, purpose: &str) -> bool {
        let percent = percent + self.rules.chance_bias;
        self.draw(1, 100, format!("chance({percent}): {purpose}"), |number| {
            number <= percent
        })
    }

    /// `None` if the list is empty, which only a misreading brings about.
    pub fn choice<T: Copy + Debug>(&mut self, list: &[T], purpose: &str) -> Option<T> {
        if list.is_empty() || (list.len() == 1 && self.rules.slips.no_draw_for_one_element) {
            return list.first().copied();
        }
        let purpose = format!("choice of {}: {purpose}", list.len());
        Some(self.draw(0, list.len() as i64 - 1, purpose, |index| {
            list[index as usize]
        }))
    }
}

fn successor(s: i64) -> i64 {
    (A * (s % M) + C) % M
}
