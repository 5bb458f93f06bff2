//! Making the maze's inputs, and shrinking them.

use super::maze::Maze;
use super::rounds::{self, Event};
use crate::Random;
use crate::shrink::{lower_values, replaced, shorter_lists};
use rand::RngExt;
use rand::seq::IndexedRandom;

pub const JUDGE_SIDE: usize = 25;
pub const JUDGE_ROUNDS: usize = 100;

fn attacks(random: &mut Random, rounds: usize, longest: usize) -> Vec<[usize; 2]> {
    let attack = |_| [random.random_range(0..4), random.random_range(1..=longest)];
    (0..rounds).map(attack).collect()
}

impl Maze {
    /// The line is made of runs, so that some die; few values make the longest chain reactions.
    pub fn random(random: &mut Random, size: usize) -> Maze {
        let radius = random.random_range(size / 10..=size * (JUDGE_SIDE / 2) / 100 + 2);
        let n = 2 * radius.clamp(1, JUDGE_SIDE / 2) + 1;
        let length = match random.random() {
            true => n * n - 1,
            false => random.random_range(0..n * n),
        };
        let (values, longest) = (random.random_range(2..=3), random.random_range(1..=4));
        let mut line = Vec::new();
        while line.len() < length {
            let value = random.random_range(1..=values);
            line.extend(vec![value; random.random_range(1..=longest)]);
        }
        let rounds = random.random_range(size / 4..=size * JUDGE_ROUNDS / 100);
        Maze::new(n, &line[..length], &attacks(random, rounds.max(1), n / 2))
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
        let length = match fills_board {
            true => n * n - 1,
            false => random.random_range(1..n * n),
        };

        let (mut line, mut value) = (Vec::new(), random.random_range(0..values));
        let lowest = random.random_range(1..=4 - values);
        while line.len() < length {
            value = (value + random.random_range(1..values)) % values;
            let run_length = *run_lengths.choose(random).expect("there are lengths");
            line.extend(vec![lowest + value; run_length]);
        }
        Maze::new(n, &line[..length], &attacks(random, rounds, longest_range))
    }

    /// The same game from the start of each later round, the last first.
    fn later_games(&self) -> impl Iterator<Item = Maze> {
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
        let mut smaller = Vec::new();
        for attacks in shorter_lists(attacks).iter().filter(|one| !one.is_empty()) {
            smaller.push(Maze::new(n, line, attacks));
        }
        smaller.extend(self.later_games());
        smaller.extend((3..n).step_by(2).map(|n| Maze::new(n, line, attacks)));
        for line in shorter_lists(line) {
            smaller.push(Maze::new(n, &line, attacks));
        }
        for (round, &[direction, range]) in attacks.iter().enumerate() {
            let nearer = lower_values(range, 1).map(|range| [direction, range]);
            for attack in nearer.chain((0..direction).map(|direction| [direction, range])) {
                smaller.push(Maze::new(n, line, &replaced(attacks, round, attack)));
            }
        }
        for (index, &monster) in line.iter().enumerate() {
            let weaker = (1..monster).map(|monster| replaced(line, index, monster));
            smaller.extend(weaker.map(|line| Maze::new(n, &line, attacks)));
        }
        smaller
    }
}
