//! The game as a series of events, from which its walk-through and its needs are read.

use super::inputs::Maze;
use super::spiral;
use itertools::Itertools;
use std::iter;

pub const DEADLY: usize = 4;

/// Equal monsters in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub length: u32,
    pub value: u8,
}

impl Run {
    pub fn dies(&self) -> bool {
        self.length as usize >= DEADLY
    }

    pub fn worth(&self) -> usize {
        self.length as usize * usize::from(self.value)
    }
}

/// Cells are those of the spiral, from the tower outwards.
pub enum Event<'a> {
    Begins(&'a [u8]),
    /// Step 1: what stood on each cell in range, and the cells afterwards.
    Shot {
        hit: &'a [u8],
        cells: &'a [u8],
    },
    /// Step 2.
    ClosedUp(&'a [Run]),
    /// Step 3, once for each time that runs die.
    Wave {
        before: &'a [Run],
        after: &'a [Run],
    },
    /// Step 4.
    Paired {
        runs: &'a [Run],
        cells: &'a [u8],
    },
}

/// Joins the neighbours that are equal.
pub fn merged(runs: impl Iterator<Item = Run>) -> Vec<Run> {
    let join = |one: Run, other: Run| {
        if one.value != other.value {
            return Err((one, other));
        }
        let length = one.length + other.length;
        Ok(Run { length, ..one })
    };
    runs.coalesce(join).collect()
}

pub fn runs_of(cells: &[u8]) -> Vec<Run> {
    let monsters = cells.iter().filter(|&&cell| cell != 0);
    merged(monsters.map(|&value| Run { length: 1, value }))
}

pub fn monsters(runs: &[Run]) -> impl Iterator<Item = u8> {
    runs.iter()
        .flat_map(|run| iter::repeat_n(run.value, run.length as usize))
}

/// Shows each event with its round, counted from 0, and the score after it. Returns the last score.
pub fn play(maze: &Maze, mut observe: impl FnMut(usize, usize, Event)) -> usize {
    let (n, middle) = (maze.n(), maze.n() / 2);
    let mut place = vec![vec![0; n]; n];
    let mut cells = Vec::new();
    for (row, column) in spiral(n) {
        place[row][column] = cells.len();
        cells.push(maze.grid[row][column] as u8);
    }
    let mut score = 0;
    for (round, &[direction, range]) in maze.attacks.iter().enumerate() {
        observe(round, score, Event::Begins(&cells));
        let target = |k: usize| match direction {
            0 => place[middle][middle + k],
            1 => place[middle + k][middle],
            2 => place[middle][middle - k],
            _ => place[middle - k][middle],
        };
        let shoot = |k| std::mem::take(&mut cells[target(k)]);
        let hit = &(1..=range).map(shoot).collect_vec();
        score += hit.iter().map(|&value| usize::from(value)).sum::<usize>();
        observe(round, score, Event::Shot { hit, cells: &cells });

        let mut runs = runs_of(&cells);
        observe(round, score, Event::ClosedUp(&runs));
        while runs.iter().any(Run::dies) {
            score += runs
                .iter()
                .filter(|run| run.dies())
                .map(Run::worth)
                .sum::<usize>();
            let survivors = merged(runs.iter().copied().filter(|run| !run.dies()));
            let (before, after) = (&runs, &survivors);
            observe(round, score, Event::Wave { before, after });
            runs = survivors;
        }

        let pairs = runs.iter().flat_map(|run| [run.length as u8, run.value]);
        cells = pairs.chain(iter::repeat(0)).take(n * n - 1).collect();
        let (runs, cells) = (&runs, &cells);
        observe(round, score, Event::Paired { runs, cells });
    }
    score
}
