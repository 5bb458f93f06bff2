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
        let within_the_board = |&[direction, range]: &[usize; 2]| [direction, range.min(n / 2)];
        let attacks = attacks.iter().map(within_the_board).collect();
        Maze { grid, attacks }
    }

    pub fn n(&self) -> usize {
        self.grid.len()
    }

    /// The spiral's cells up to the last monster.
    pub fn line(&self) -> Vec<usize> {
        let cell = |(row, column): (usize, usize)| self.grid[row][column];
        let mut line = spiral(self.n()).into_iter().map(cell).collect_vec();
        while line.pop_if(|cell| *cell == 0).is_some() {}
        line
    }

    pub fn parse(input: &str) -> Option<Maze> {
        let numbers = numbers(input)?;
        let (&[n, m], rest) = numbers.split_first_chunk()?;
        let (cells, attacks) = rest.split_at_checked(n.checked_mul(n)?)?;
        let (attacks, rest) = attacks.as_chunks();
        let is_allowed = |&[d, p]: &[usize; 2]| d <= 3 && (1..=n / 2).contains(&p);
        let valid = n >= 3
            && n % 2 == 1
            && cells[n * n / 2] == 0
            && cells.iter().all(|&cell| cell <= 3)
            && (attacks.len(), rest.len()) == (m, 0)
            && attacks.iter().all(is_allowed);
        valid.then(|| Maze {
            grid: cells.chunks(n).map(<[usize]>::to_vec).collect(),
            attacks: attacks.to_vec(),
        })
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.n(), self.attacks.len())?;
        for row in &self.grid {
            writeln!(f, "{}", row.iter().join(" "))?;
        }
        for [direction, range] in &self.attacks {
            writeln!(f, "{direction} {range}")?;
        }
        Ok(())
    }
}

/// The (row, column) of each cell of the spiral, found by walking it.
pub fn spiral(n: usize) -> Vec<(usize, usize)> {
    let turns = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().cycle();
    let (mut row, mut column, mut cells) = (n / 2, n / 2, Vec::with_capacity(n * n));
    let legs = turns.enumerate();
    let steps = legs.flat_map(|(leg, step)| std::iter::repeat_n(step, leg / 2 + 1));
    for (down, right) in steps.take(n * n - 1) {
        row = row.strict_add_signed(down);
        column = column.strict_add_signed(right);
        cells.push((row, column));
    }
    cells
}
