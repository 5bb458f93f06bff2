//! The four steps of a round, played on the grid.

use super::maze::{Maze, spiral};
use itertools::Itertools;

pub const DEADLY: usize = 4;
/// A line that is never cut grows exponentially; by this length a real program is in trouble.
const HOPELESS_LENGTH: usize = 20_000;

/// Switches for known mistakes. The statement has none of them.
#[derive(Default)]
pub struct Mistakes {
    pub one_run_at_a_time: bool,
    pub one_wave_only: bool,
    pub last_run_survives: bool,
    pub stale_tail_after_attack: bool,
    pub stale_tail_after_pairing: bool,
    pub no_cut: bool,
    pub overruns_spiral: bool,
    pub monster_on_empty_board: bool,
    pub attack_overruns_line: bool,
    pub value_before_length: bool,
}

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
pub fn play(maze: &Maze, observe: impl FnMut(usize, usize, Event)) -> usize {
    play_with(maze, &Mistakes::default(), observe).expect("only a mistake leaves the bounds")
}

/// `None` if a mistake takes the program out of bounds.
pub fn play_with(
    maze: &Maze,
    mistakes: &Mistakes,
    mut observe: impl FnMut(usize, usize, Event),
) -> Option<usize> {
    let (spiral, middle) = (spiral(maze.n()), maze.n() / 2);
    let (mut grid, mut first_line, mut score) = (maze.grid.clone(), maze.line(), 0);
    for (round, &[direction, range]) in maze.attacks.iter().enumerate() {
        observe(round, score, Event::Begins(&first_line));

        let shoot = |k: usize| {
            let (near, far) = (middle - k, middle + k);
            let targets = [(middle, far), (far, middle), (middle, near), (near, middle)];
            let (row, column) = targets[direction];
            std::mem::take(&mut grid[row][column])
        };
        let hit = &(1..=range).map(shoot).collect_vec();
        if mistakes.attack_overruns_line && hit.contains(&0) {
            return None;
        }
        score += hit.iter().sum::<usize>();
        let mut line = first_line.clone();
        for (cell, &(row, column)) in line.iter_mut().zip(&spiral) {
            *cell = grid[row][column];
        }
        observe(round, score, Event::Shot { hit, cells: &line });

        line.retain(|&cell| cell != 0);
        if mistakes.stale_tail_after_attack {
            line.extend(first_line[line.len()..].iter().filter(|&&cell| cell != 0));
        }
        observe(round, score, Event::ClosedUp(&line));

        while let Some((survivors, points)) = wave(&line, mistakes) {
            score += points;
            let (before, after) = (&line, &survivors);
            observe(round, score, Event::Wave { before, after });
            line = survivors;
            if mistakes.one_wave_only {
                break;
            }
        }

        let (before, pairs) = (&line, &pairs(&line, mistakes));
        observe(round, score, Event::Paired { before, pairs });
        if (mistakes.overruns_spiral && pairs.len() > spiral.len())
            || (mistakes.no_cut && pairs.len() > HOPELESS_LENGTH)
        {
            return None;
        }
        for (place, &(row, column)) in spiral.iter().enumerate() {
            grid[row][column] = pairs.get(place).copied().unwrap_or(0);
        }
        first_line.clone_from(pairs);
        if !mistakes.no_cut {
            first_line.truncate(spiral.len());
        }
    }
    Some(score)
}

/// The line after every run of four or more has died, and their points; `None` if there is no such run.
pub fn wave(line: &[usize], mistakes: &Mistakes) -> Option<(Vec<usize>, usize)> {
    let (mut runs, mut survivors, mut points) = (runs(line).peekable(), Vec::new(), 0);
    while let Some(run) = runs.next() {
        let is_spared = (mistakes.last_run_survives && runs.peek().is_none())
            || (mistakes.one_run_at_a_time && points > 0);
        if dies(run) && !is_spared {
            points += run.iter().sum::<usize>();
        } else {
            survivors.extend(run);
        }
    }
    (points > 0).then_some((survivors, points))
}

fn pairs(line: &[usize], mistakes: &Mistakes) -> Vec<usize> {
    let mut pairs = runs(line).flat_map(|run| [run.len(), run[0]]).collect_vec();
    if mistakes.value_before_length {
        pairs.chunks_mut(2).for_each(<[usize]>::reverse);
    }
    if mistakes.stale_tail_after_pairing {
        pairs.extend(line.iter().skip(pairs.len()));
    }
    if mistakes.monster_on_empty_board && line.is_empty() {
        pairs.push(1);
    }
    pairs
}
