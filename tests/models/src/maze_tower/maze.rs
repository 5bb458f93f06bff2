//! One input of the maze: its grid and its attacks, read and written.

use crate::numbers;
use itertools::Itertools;
use std::fmt;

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

/// The (row, column) of each cell of the spiral, found by walking it.
pub fn spiral(n: usize) -> Vec<(usize, usize)> {
    let turns = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().cycle();
    let steps = turns
        .enumerate()
        .flat_map(|(leg, step)| vec![step; leg / 2 + 1]);
    let mut at = (n / 2, n / 2);
    let walk = steps.take(n * n - 1).map(|(down, right)| {
        at = (
            at.0.wrapping_add_signed(down),
            at.1.wrapping_add_signed(right),
        );
        at
    });
    walk.collect()
}
