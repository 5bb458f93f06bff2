//! The four steps of a round, played on the grid.

use super::maze::{Maze, spiral};
use itertools::Itertools;

pub const DEADLY: usize = 4;

/// A line lists the spiral's cells from the tower outwards, up to the last monster.
pub enum Event<'a> {
    Begins(&'a [usize]),
    /// Step 1: what stood on each cell in range, and the first line without those.
    Shot {
        hit: &'a [usize],
        cells: &'a [usize],
    },
    /// Step 2.
    ClosedUp(&'a [usize]),
    /// Step 3, once for each time that runs die.
    Wave {
        before: &'a [usize],
        after: &'a [usize],
    },
    /// Step 4, before the pairs are cut.
    Paired {
        before: &'a [usize],
        pairs: &'a [usize],
    },
}

pub fn runs(line: &[usize]) -> impl DoubleEndedIterator<Item = &[usize]> + Clone {
    line.chunk_by(|one, other| one == other)
}

pub fn dies(run: &[usize]) -> bool {
    run.len() >= DEADLY
}

/// Shows each event with its round, counted from 0, and the score after it. Returns the last score.
pub fn play(maze: &Maze, mut observe: impl FnMut(usize, usize, Event)) -> usize {
    let (spiral, middle) = (spiral(maze.n()), maze.n() / 2);
    let (mut grid, mut length, mut score) = (maze.grid.clone(), maze.line().len(), 0);
    for (round, &[direction, range]) in maze.attacks.iter().enumerate() {
        let line_on = |grid: &[Vec<usize>]| {
            let cell = |&(row, column): &(usize, usize)| grid[row][column];
            spiral[..length].iter().map(cell).collect_vec()
        };
        observe(round, score, Event::Begins(&line_on(&grid)));

        let shoot = |k: usize| {
            let (near, far) = (middle - k, middle + k);
            let targets = [(middle, far), (far, middle), (middle, near), (near, middle)];
            let (row, column) = targets[direction];
            std::mem::take(&mut grid[row][column])
        };
        let hit = &(1..=range).map(shoot).collect_vec();
        score += hit.iter().sum::<usize>();
        let mut line = line_on(&grid);
        observe(round, score, Event::Shot { hit, cells: &line });

        line.retain(|&cell| cell != 0);
        observe(round, score, Event::ClosedUp(&line));

        while runs(&line).any(dies) {
            score += runs(&line).filter(|run| dies(run)).flatten().sum::<usize>();
            let survivors = runs(&line).filter(|run| !dies(run)).collect_vec().concat();
            let (before, after) = (&line, &survivors);
            observe(round, score, Event::Wave { before, after });
            line = survivors;
        }

        let pairs = runs(&line).flat_map(|run| [run.len(), run[0]]);
        let (before, pairs) = (&line, &pairs.collect_vec());
        observe(round, score, Event::Paired { before, pairs });
        for (place, &(row, column)) in spiral.iter().enumerate() {
            grid[row][column] = pairs.get(place).copied().unwrap_or(0);
        }
        length = pairs.len().min(spiral.len());
    }
    score
}
