//! Making the maze's inputs, and shrinking them.

use super::maze::Maze;
use super::rounds::{self, Event};
use crate::Random;
use crate::shrink::{lower_values, shorter_lists};
use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

pub const JUDGE_SIDE: usize = 25;
pub const JUDGE_ROUNDS: usize = 100;

impl Maze {
    /// The line is made of runs, so that some die; few values make the longest chain reactions.
    pub fn random(random: &mut Random, size: usize) -> Maze {
        let n = 2 * random
            .random_range(size / 10..=size * (JUDGE_SIDE / 2) / 100 + 2)
            .clamp(1, JUDGE_SIDE / 2)
            + 1;
        let length = if random.random() {
            n * n - 1
        } else {
            random.random_range(0..n * n)
        };
        let (values, longest) = (random.random_range(2..=3), random.random_range(1..=4));
        let mut line = Vec::new();
        while line.len() < length {
            line.extend(vec![
                random.random_range(1..=values);
                random.random_range(1..=longest)
            ]);
        }
        let rounds = random
            .random_range(size / 4..=size * JUDGE_ROUNDS / 100)
            .max(1);
        let attacks = (0..rounds)
            .map(|_| [random.random_range(0..4), random.random_range(1..=n / 2)])
            .collect_vec();
        Maze::new(n, &line[..length], &attacks)
    }

    /// A board on which only a few things happen.
    pub fn small(random: &mut Random) -> Maze {
        const RUN_LENGTHS: [&[usize]; 7] = [
            &[1, 1, 2],
            &[1, 2, 2, 2],
            &[1, 2, 3, 3],
            &[1, 1, 2, 2, 2, 4],
            &[1, 2, 2, 3, 4],
            &[1, 2, 4, 4],
            &[1, 2, 2, 3, 4, 5, 6],
        ];
        let mut pick = |options: &[usize]| *options.choose(random).expect("there are options");
        let n = pick(&[3, 5, 5, 5, 5, 5, 7, 7, 7, 9]);
        let (rounds, values) = (pick(&[1, 1, 1, 1, 2, 2, 3, 4]), pick(&[2, 3]));
        let (longest_range, fills_board) = (pick(&[1, n / 2]), pick(&[0, 0, 0, 0, 1]) == 1);
        let run_lengths = RUN_LENGTHS[random.random_range(0..RUN_LENGTHS.len())];
        let cells = n * n - 1;
        let length = if fills_board {
            cells
        } else {
            random.random_range(1..=cells)
        };

        let (mut line, mut value) = (Vec::new(), random.random_range(0..values));
        let lowest = random.random_range(1..=4 - values);
        while line.len() < length {
            value = (value + random.random_range(1..values)) % values;
            let run_length = *run_lengths.choose(random).expect("there are lengths");
            line.extend(vec![lowest + value; run_length]);
        }
        let mut attack = |_| {
            [
                random.random_range(0..4),
                random.random_range(1..=longest_range),
            ]
        };
        Maze::new(
            n,
            &line[..length],
            &(0..rounds).map(&mut attack).collect_vec(),
        )
    }

    /// The same game from the start of each later round, the last first.
    pub fn later_games(&self) -> impl Iterator<Item = Maze> {
        let mut games = Vec::new();
        rounds::play(self, |round, _, event| {
            if let Event::Begins(line) = event
                && round > 0
            {
                games.push(Maze::new(self.n(), line, &self.attacks[round..]));
            }
        });
        games.into_iter().rev()
    }

    pub fn smaller(&self) -> Vec<Maze> {
        let (n, line, attacks) = (self.n(), &self.line(), &self.attacks);
        let fewer_rounds = shorter_lists(attacks)
            .into_iter()
            .filter(|attacks| !attacks.is_empty());
        let mut smaller = fewer_rounds
            .map(|attacks| Maze::new(n, line, &attacks))
            .collect_vec();
        smaller.extend(self.later_games());
        smaller.extend((3..n).step_by(2).map(|n| Maze::new(n, line, attacks)));
        smaller.extend(
            shorter_lists(line)
                .iter()
                .map(|line| Maze::new(n, line, attacks)),
        );
        for (round, &[direction, range]) in attacks.iter().enumerate() {
            let nearer = lower_values(range, 1).map(|range| [direction, range]);
            for attack in nearer.chain((0..direction).map(|direction| [direction, range])) {
                smaller.push(Maze::new(
                    n,
                    line,
                    &[&attacks[..round], &[attack], &attacks[round + 1..]].concat(),
                ));
            }
        }
        for (index, &monster) in line.iter().enumerate() {
            let weaker = (1..monster)
                .map(|monster| [&line[..index], &[monster], &line[index + 1..]].concat());
            smaller.extend(weaker.map(|line| Maze::new(n, &line, attacks)));
        }
        smaller
    }
}
