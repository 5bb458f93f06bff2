//! Maze Tower Defense, played on the grid.

pub mod inputs;
pub mod ladder;
mod mistakes;
mod needs;
pub mod rounds;
pub mod walk;

use crate::problem::examination::{Examinee, Finding};
use crate::problem::mistake::Mistake;
use crate::problem::{Limits, Model, Random};
use anyhow::Result;
use inputs::{JUDGE_ROUNDS, JUDGE_SIDE, Maze};

pub struct MazeTower;

/// Departures from the statement, which has none.
#[derive(Default)]
struct Slips {
    one_run_at_a_time: bool,
    one_wave_only: bool,
    last_run_survives: bool,
    stale_tail_after_attack: bool,
    stale_tail_after_pairing: bool,
    no_cut: bool,
    overruns_spiral: bool,
    monster_on_empty_board: bool,
    attack_overruns_line: bool,
    value_before_length: bool,
}

/// A line that is never cut grows exponentially; by this length a real program is in trouble.
const HOPELESS_LENGTH: usize = 20_000;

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

fn runs(line: &[usize]) -> Vec<&[usize]> {
    line.chunk_by(|a, b| a == b).collect()
}

/// The score; `None` if a slip takes the program out of bounds.
fn play(maze: &Maze, slips: &Slips) -> Option<usize> {
    let (cells, middle) = (spiral(maze.n()), maze.n() / 2);
    let mut grid = maze.grid.clone();
    let mut beyond: Vec<usize> = Vec::new();
    let mut score = 0;
    for &[direction, range] in &maze.attacks {
        let before: Vec<usize> = cells
            .iter()
            .map(|&(row, column)| grid[row][column])
            .collect();

        // Step 1.
        for k in 1..=range {
            let (row, column) = [
                (middle, middle + k),
                (middle + k, middle),
                (middle, middle - k),
                (middle - k, middle),
            ][direction];
            if slips.attack_overruns_line && grid[row][column] == 0 {
                return None;
            }
            score += grid[row][column];
            grid[row][column] = 0;
        }

        // Step 2.
        let mut line: Vec<usize> = cells
            .iter()
            .map(|&(row, column)| grid[row][column])
            .collect();
        line.append(&mut beyond);
        line.retain(|&cell| cell != 0);
        if slips.stale_tail_after_attack {
            line.extend(before[line.len()..].iter().filter(|&&cell| cell != 0));
        }

        // Step 3.
        while let Some((survivors, points)) = wave(&line, slips) {
            line = survivors;
            score += points;
            if slips.one_wave_only {
                break;
            }
        }

        // Step 4.
        let pair = |run: &[usize]| {
            if slips.value_before_length {
                [run[0], run.len()]
            } else {
                [run.len(), run[0]]
            }
        };
        let mut pairs: Vec<usize> = runs(&line).into_iter().flat_map(pair).collect();
        if slips.stale_tail_after_pairing {
            pairs.extend(line.iter().skip(pairs.len()));
        }
        if slips.monster_on_empty_board && line.is_empty() {
            pairs.push(1);
        }
        if pairs.len()
            > if slips.overruns_spiral {
                cells.len()
            } else {
                HOPELESS_LENGTH.max(2 * cells.len())
            }
        {
            return None;
        }
        for (index, &(row, column)) in cells.iter().enumerate() {
            grid[row][column] = pairs.get(index).copied().unwrap_or(0);
        }
        if slips.no_cut {
            beyond.extend(pairs.iter().skip(cells.len()));
        }
    }
    Some(score)
}

/// The line after every run of four or more has died, and their points; `None` if there is no such run.
fn wave(line: &[usize], slips: &Slips) -> Option<(Vec<usize>, usize)> {
    let (runs, mut survivors, mut points) = (runs(line), Vec::new(), 0);
    for (index, run) in runs.iter().enumerate() {
        let spared = (slips.last_run_survives && index + 1 == runs.len())
            || (slips.one_run_at_a_time && points > 0);
        if run.len() >= 4 && !spared {
            points += run.iter().sum::<usize>();
        } else {
            survivors.extend(*run);
        }
    }
    (points > 0).then_some((survivors, points))
}

impl Model for MazeTower {
    /// The original limits are not known; these are ours.
    fn limits(&self) -> Limits {
        Limits {
            seconds: 1.0,
            megabytes: 256,
        }
    }

    fn answer(&self, input: &str) -> Option<String> {
        Some(format!(
            "{}\n",
            play(&Maze::parse(input)?, &Slips::default())?
        ))
    }

    /// Published solutions differ on gaps in the first line.
    fn allows(&self, input: &str) -> bool {
        Maze::parse(input).is_some_and(|maze| {
            maze.to_string() == input
                && maze.n() <= JUDGE_SIDE
                && (1..=JUDGE_ROUNDS).contains(&maze.attacks.len())
                && !maze.line().contains(&0)
        })
    }

    fn random_input(&self, random: &mut Random, size: usize) -> String {
        Maze::random(random, size).to_string()
    }

    fn listed_inputs(&self) -> Vec<(String, String)> {
        super::unaimed_inputs(self)
    }

    fn smaller_inputs(&self, input: &str) -> Vec<String> {
        Maze::parse(input)
            .iter()
            .flat_map(Maze::smaller)
            .map(|maze| maze.to_string())
            .collect()
    }

    fn mistakes(&self) -> Vec<Mistake> {
        mistakes::all()
    }

    fn examine(&self, program: &mut Examinee) -> Result<Vec<Finding>> {
        ladder::LADDER.examine(program)
    }
}

/// The input with this line of monsters, from the tower outwards, and these `[d, p]` attacks.
pub fn input(n: usize, line: &[usize], attacks: &[[usize; 2]]) -> String {
    Maze::new(n, line, attacks).to_string()
}
