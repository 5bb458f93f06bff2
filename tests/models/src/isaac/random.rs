//! The statement's `rand`, `randInt`, `chance` and `choice`, with a record of the calls if asked.

use super::rules::{Reduction, Rules};
use super::step::Step;
use serde::Serialize;
use std::fmt::{Debug, Display};

const A: i64 = 1_103_515_245;
const C: i64 = 12_345;
pub const M: i64 = 1 << 31;

/// One call of `rand()`.
#[derive(Clone, Debug, Serialize)]
pub struct Draw {
    /// Counted from 1.
    pub number: usize,
    pub step: Step,
    pub value: i64,
    pub purpose: String,
    pub result: String,
    /// The p of a `chance(p)`.
    #[serde(skip)]
    pub percent: Option<i64>,
}

pub struct Dice<'a> {
    pub rules: &'a Rules,
    /// What the next `rand()` returns.
    pub next: i64,
    pub calls: usize,
    /// How often the layout has chosen a room to grow from, and the most rooms in its queue.
    pub rounds: usize,
    pub longest_queue: usize,
    pub step: Step,
    /// The calls so far, if this was set to a list.
    pub record: Option<Vec<Draw>>,
}

impl<'a> Dice<'a> {
    /// `seed` is the value of the eight digits.
    pub fn new(seed: u64, rules: &'a Rules) -> Dice<'a> {
        let seed = seed as i64;
        let s1 = match rules.mistakes.reduction {
            Reduction::Whole => seed % M,
            Reduction::Never => seed,
            Reduction::BeforeLastDigit => (seed - seed % 36) % M + seed % 36,
        };
        let next = if rules.mistakes.first_rand_is_s2 {
            successor(s1)
        } else {
            s1
        };
        Dice {
            rules,
            next,
            calls: 0,
            rounds: 0,
            longest_queue: 0,
            step: Step::N,
            record: None,
        }
    }

    pub fn rand(&mut self) -> i64 {
        let value = self.next;
        self.next = successor(value);
        self.calls += 1;
        value
    }

    /// Draws from `low..=high`, and returns what `meaning` makes of the number.
    #[inline]
    fn draw<T: Debug>(
        &mut self,
        (low, high): (i64, i64),
        meaning: impl Fn(i64) -> T,
        purpose: impl Fn() -> String,
    ) -> T {
        let value = self.rand();
        let result = meaning(low + value % (high - low + 1));
        if self.record.is_some() {
            self.note(value, purpose(), &result);
        }
        result
    }

    #[cold]
    fn note(&mut self, value: i64, purpose: String, result: &dyn Debug) {
        self.record.get_or_insert_default().push(Draw {
            number: self.calls,
            step: self.step,
            value,
            purpose,
            result: format!("{result:?}"),
            percent: None,
        });
    }

    pub fn rand_int(&mut self, low: i64, high: i64, purpose: &str) -> i64 {
        let purpose = || format!("randInt({low}, {high}): {purpose}");
        self.draw((low, high), |number| number, purpose)
    }

    pub fn chance(&mut self, percent: i64, purpose: impl Display) -> bool {
        let percent = percent + self.rules.chance_bias;
        let purpose = || format!("chance({percent}): {purpose}");
        let result = self.draw((1, 100), |number| number <= percent, purpose);
        if let Some(draw) = self.last_draw() {
            draw.percent = Some(percent);
        }
        result
    }

    /// In the record, if one is kept.
    pub fn last_draw(&mut self) -> Option<&mut Draw> {
        self.record.as_mut()?.last_mut()
    }

    /// `None` if the list is empty.
    pub fn choice<T: Copy + Debug>(&mut self, list: &[T], purpose: impl Display) -> Option<T> {
        if list.is_empty() || (self.rules.mistakes.no_draw_for_one_element && list.len() == 1) {
            return list.first().copied();
        }
        let purpose = || format!("choice of {}: {purpose}", list.len());
        let last = list.len() as i64 - 1;
        Some(self.draw((0, last), |index| list[index as usize], purpose))
    }
}

fn successor(s: i64) -> i64 {
    (A * s.rem_euclid(M) + C).rem_euclid(M)
}
