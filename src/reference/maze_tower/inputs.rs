//! The maze's inputs: reading, writing, making and shrinking them.

use super::rounds::{self, Event};
use super::spiral;
use crate::problem::Random;
use crate::problem::shrink::{lower_values, shorter_lists};
use crate::reference::numbers;
use itertools::Itertools;
use rand::Rng;
use std::fmt;

pub const JUDGE_SIDE: usize = 25;
pub const JUDGE_ROUNDS: usize = 100;

pub struct Maze {
    pub grid: Vec<Vec<usize>>,
    /// Each round's d and p.
    pub attacks: Vec<[usize; 2]>,
}

impl Maze {
    /// What does not fit is dropped from the line and from the ranges.
    pub fn new(n: usize, line: &[usize], attacks: &[[usize; 2]]) -> Maze {
        let mut grid = vec![vec![0; n]; n];
        for (&monster, (row, column)) in line.iter().zip(spiral(n)) {
            grid[row][column] = monster;
        }
        Maze {
            grid,
            attacks: attacks
                .iter()
                .map(|&[direction, range]| [direction, range.min(n / 2)])
                .collect(),
        }
    }

    pub fn n(&self) -> usize {
        self.grid.len()
    }

    /// The spiral's cells up to the last monster.
    pub fn line(&self) -> Vec<usize> {
        let mut line = spiral(self.n())
            .into_iter()
            .map(|(row, column)| self.grid[row][column])
            .collect_vec();
        line.truncate(
            line.iter()
                .rposition(|&cell| cell != 0)
                .map_or(0, |last| last + 1),
        );
        line
    }

    pub fn parse(input: &str) -> Option<Maze> {
        let numbers = numbers(input)?;
        let (&[n, m], rest) = numbers.split_first_chunk()?;
        let (cells, attacks) = rest.split_at_checked(n.checked_mul(n)?)?;
        let (attacks, rest) = attacks.as_chunks();
        let valid = n >= 3
            && n % 2 == 1
            && cells[n * n / 2] == 0
            && cells.iter().all(|&cell| cell <= 3)
            && (attacks.len(), rest.len()) == (m, 0)
            && attacks
                .iter()
                .all(|&[direction, range]| direction <= 3 && (1..=n / 2).contains(&range));
        valid.then(|| Maze {
            grid: cells.chunks(n).map(<[usize]>::to_vec).collect(),
            attacks: attacks.to_vec(),
        })
    }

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

    /// The same game from the start of each later round, the last first.
    fn later_games(&self) -> impl Iterator<Item = Maze> {
        let mut games = Vec::new();
        rounds::play(self, |round, _, event| {
            if let Event::Begins(cells) = event
                && round > 0
            {
                let line = cells.iter().map(|&cell| usize::from(cell)).collect_vec();
                games.push(Maze::new(self.n(), &line, &self.attacks[round..]));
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

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.n(), self.attacks.len())?;
        self.grid
            .iter()
            .try_for_each(|row| writeln!(f, "{}", row.iter().join(" ")))?;
        self.attacks
            .iter()
            .try_for_each(|[direction, range]| writeln!(f, "{direction} {range}"))
    }
}
