//! RPG's inputs: reading, writing, making and shrinking them.

use crate::Random;
use crate::numbers;
use crate::shrink::{lower_values, shorter_lists};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use std::fmt;
use std::ops::RangeInclusive;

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

    pub fn random(random: &mut Random, size: usize) -> Quests {
        let count = random.random_range(size / 4..=size * JUDGE_QUESTS / 100);
        let pay = [1, 2, 3, 10, 40, 200, JUDGE_VALUE][random.random_range(0..=2 + size / 25)];
        Quests::within_reach(random, count.max(1), pay, 1..=JUDGE_VALUE)
    }

    /// Uniform values end nearly every game at once, so thresholds lie near the points paid so far.
    /// A quest pays at most `pay`.
    pub fn within_reach(
        random: &mut Random,
        count: usize,
        pay: usize,
        values: RangeInclusive<usize>,
    ) -> Quests {
        let (least, most) = values.into_inner();
        let (mut quests, mut paid) = (Vec::new(), usize::from(random.random_ratio(1, 10)));
        for _ in 0..count {
            let near = random.random_range(paid / 3..=paid) + least;
            let far = random.random_range(near..=near * 3 + pay);
            let points = random.random_range(least..=pay);
            let quest = match random.random() {
                true => [near, far, points],
                false => [far, near, points],
            };
            quests.push(quest.map(|value| value.min(most)));
            paid += points;
        }
        quests.shuffle(random);
        Quests(quests)
    }

    /// One game in which each quest takes nearly all the points in hand, among quests that lure the
    /// player into spending them on the other stat.
    pub fn close_call(random: &mut Random, size: usize) -> Quests {
        let count = (size * JUDGE_QUESTS / 100).max(2);
        let pay = [2, 10, 50, 100][random.random_range(0..=size / 33)];
        let (mut quests, mut stats, mut points) = (Vec::new(), [1, 1], 0);
        while quests.len() < count {
            let stat = random.random_range(0..2);
            let mut quest = [JUDGE_VALUE, JUDGE_VALUE, random.random_range(1..=pay)];
            if !quests.is_empty() && random.random_ratio(1, 4) {
                quest[stat] = stats[stat] + random.random_range(0..=points + 1);
                quest[2] = random.random_range(1..=pay / 2);
            } else {
                let price = points - random.random_range(0..=points.min(1));
                stats[stat] += price;
                quest[stat] = stats[stat];
                points = points - price + quest[2];
            }
            quests.push(quest.map(|value| value.min(JUDGE_VALUE)));
        }
        quests.shuffle(random);
        Quests(quests)
    }

    /// Low thresholds on both stats, so that many ways of spending meet at the same stats.
    pub fn crowded(random: &mut Random, size: usize) -> Quests {
        let count = (2 + size / 3).min(JUDGE_QUESTS);
        let (highest, pay) = (2 * count, random.random_range(2..=4));
        let mut quests = vec![[1, 1, random.random_range(1..=pay)]];
        while quests.len() < count {
            let [strength, intelligence] = [(); 2].map(|()| random.random_range(2..=highest));
            quests.push([strength, intelligence, random.random_range(1..=pay)]);
        }
        quests.shuffle(random);
        Quests(quests)
    }

    /// A few quests, now and then with all their prices and payments scaled up.
    pub fn small(random: &mut Random) -> Quests {
        let mut pick = |options: &[usize]| *options.choose(random).expect("there are options");
        let count = pick(&[1, 2, 2, 3, 3, 4, 4, 5, 6, 7]);
        let highest = pick(&[1, 3, 6, 9, 14]);
        let (richest, scale) = (pick(&[1, 2, 4, 6]), pick(&[1, 1, 1, 1, 1, 1, 20, 200]));
        let mut quest = |_| {
            let [strength, intelligence] = [(); 2].map(|()| match random.random_range(0..5) {
                0 => 1,
                _ => random.random_range(0..highest) * scale + 1,
            });
            let points = random.random_range(1..=richest) * scale;
            [strength, intelligence, points].map(|value| value.min(JUDGE_VALUE))
        };
        Quests((0..count).map(&mut quest).collect())
    }

    pub fn smaller(&self) -> Vec<Quests> {
        let mut smaller = Vec::from_iter(self.with_near_thresholds());
        smaller.extend(shorter_lists(&self.0));
        for (index, quest) in self.0.iter().enumerate() {
            for field in 0..3 {
                for value in lower_values(quest[field], 1) {
                    let mut quests = self.0.clone();
                    quests[index][field] = value;
                    smaller.push(quests);
                }
            }
        }
        smaller.retain(|quests| !quests.is_empty());
        smaller.into_iter().map(Quests).collect()
    }

    /// The same game, with every threshold that all the points cannot meet lowered to just that.
    fn with_near_thresholds(&self) -> Option<Vec<[usize; 3]>> {
        let highest_stat = 1 + self.0.iter().map(|quest| quest[2]).sum::<usize>();
        let near = |threshold: usize| threshold.min(highest_stat + 1);
        let lowered = self.0.iter().map(|&[s, i, p]| [near(s), near(i), p]);
        Some(lowered.collect()).filter(|quests| *quests != self.0)
    }
}

impl fmt::Display for Quests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        for [strength, intelligence, points] in &self.0 {
            writeln!(f, "{strength} {intelligence} {points}")?;
        }
        Ok(())
    }
}
