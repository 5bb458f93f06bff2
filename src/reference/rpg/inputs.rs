//! RPG's inputs: reading, writing, making and shrinking them.

use crate::reference::{Random, lower_values, numbers, shorter_lists};
use rand::Rng;
use rand::seq::SliceRandom;
use std::fmt;

pub const JUDGE_QUESTS: usize = 50;
pub const JUDGE_VALUE: usize = 1000;

/// Each quest's STR, INT and PNT.
pub struct Quests(pub Vec<[usize; 3]>);

impl Quests {
    pub fn parse(input: &str) -> Option<Quests> {
        let numbers = numbers(input)?;
        let (&n, values) = numbers.split_first()?;
        let (quests, rest) = values.as_chunks();
        (quests.len() == n && rest.is_empty()).then(|| Quests(quests.to_vec()))
    }

    /// Uniform values end nearly every game at once, so thresholds lie near the points paid so far.
    pub fn random(random: &mut Random, size: usize) -> Quests {
        let count = random
            .random_range(size / 4..=size * JUDGE_QUESTS / 100)
            .max(1);
        let pay = [1, 2, 3, 10, 40, 200, JUDGE_VALUE][random.random_range(0..=2 + size / 25)];
        let (mut quests, mut paid) = (Vec::new(), usize::from(random.random_ratio(1, 10)));
        for _ in 0..count {
            let near = random.random_range(paid / 3..=paid) + 1;
            let far = random.random_range(near..=near * 3 + pay);
            let points = random.random_range(1..=pay);
            let quest = if random.random() {
                [near, far, points]
            } else {
                [far, near, points]
            };
            quests.push(quest.map(|value| value.min(JUDGE_VALUE)));
            paid += points;
        }
        quests.shuffle(random);
        Quests(quests)
    }

    pub fn smaller(&self) -> Vec<Quests> {
        let mut smaller = shorter_lists(&self.0);
        for (index, quest) in self.0.iter().enumerate() {
            for field in 0..3 {
                for value in lower_values(quest[field], 1) {
                    let mut quests = self.0.clone();
                    quests[index][field] = value;
                    smaller.push(quests);
                }
            }
        }
        smaller
            .into_iter()
            .filter(|quests| !quests.is_empty())
            .map(Quests)
            .collect()
    }
}

impl fmt::Display for Quests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        self.0
            .iter()
            .try_for_each(|[strength, intelligence, points]| {
                writeln!(f, "{strength} {intelligence} {points}")
            })
    }
}
