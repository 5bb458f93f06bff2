//! The maze's rules from the most basic up, and which of them an input needs.

use super::inputs::Maze;
use super::rounds::{self, DEADLY, Event, Run, merged, runs_of};
use super::walk;
use crate::problem::Random;
use crate::problem::ladder::{Ladder, Rung, rung};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

const SMALL_INPUTS: usize = 20_000;
const LARGE_INPUTS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Shot,
    Order,
    Range,
    Miss,
    RunOfThree,
    RunOfFour,
    LongRun,
    ClosingUp,
    FirstRun,
    LastRun,
    SeveralRuns,
    Chain,
    SameTime,
    Pairs,
    ShorterLine,
    ShotAtTheEnd,
    LastLeg,
    LastCell,
    Overflow,
    RoundAfterOverflow,
    ShortLine,
    Emptied,
    RoundOnEmpty,
    SmallestSide,
    MiddlingSize,
    LargestSize,
}

const fn on_empty_board(need: Need, rule: &'static str) -> Rung<Need> {
    Rung {
        note: Some(
            "The real judge's tests seem never to empty the board: programs with this fault have \
             passed there. The verdict here stands, as the rules allow it.",
        ),
        ..rung(need, "empty-board", rule)
    }
}

const fn last_resort(need: Need, id: &'static str, rule: &'static str) -> Rung<Need> {
    Rung {
        is_last_resort: true,
        ..rung(need, id, rule)
    }
}

#[rustfmt::skip]
const RUNGS: &[Rung<Need>] = &[
    rung(Need::Shot, "shot", "The grid comes row by row, from the top. A shot in direction d (0 right, 1 down, 2 left, 3 up) kills the monster beside the tower, and scores its value."),
    rung(Need::Order, "spiral", "The line follows the spiral, from the tower's left and then down, right and up; only neighbours in that line make a run."),
    rung(Need::Range, "shot", "A shot kills all p cells as they stand, before any monster moves, and scores their values."),
    rung(Need::Miss, "shot", "A shot at an empty cell kills nothing and scores nothing."),
    rung(Need::RunOfThree, "run-dies", "A run dies only if it has four or more monsters; three survive."),
    rung(Need::RunOfFour, "run-dies", "A run of four or more equal monsters dies, and each of them scores its value."),
    rung(Need::LongRun, "run-dies", "A run of more than four dies whole, and each of its monsters scores its value."),
    rung(Need::ClosingUp, "close-up", "After the shot the line closes up towards the tower, and equal monsters that meet are one run."),
    rung(Need::FirstRun, "first-run", "The run next to the tower is counted like any other: four or more die, and three survive."),
    rung(Need::LastRun, "last-run", "The last run of the line is counted like any other: four or more die, and three survive."),
    rung(Need::SeveralRuns, "same-time", "Every run of four or more dies in the same wave, and each is scored, even if two are alike or touch."),
    rung(Need::Chain, "chain", "After runs die the line closes up, and runs that form then die too, until none is left."),
    rung(Need::SameTime, "same-time", "All runs of four or more die at the same time, and only then does the line close up."),
    rung(Need::Pairs, "pairs", "At the end of a round each run that is left becomes its length and then its value, and the next round plays on that line."),
    rung(Need::ShorterLine, "pairs", "The line of pairs replaces the whole board: the cells behind it are empty, even if the old line was longer."),
    rung(Need::ShotAtTheEnd, "close-up", "When the shot kills the last monster of the line, those before it stay as they are."),
    rung(Need::LastLeg, "spiral", "The spiral's last leg runs leftwards along the top row, and its monsters belong to the line."),
    rung(Need::LastCell, "spiral", "The spiral has n^2 - 1 cells and ends in the top left corner; on a full board the monster there is shot, moved and counted like any other."),
    rung(Need::Overflow, "cut", "Pairs that do not fit in the spiral's n^2 - 1 cells are dropped; there can be twice that many numbers."),
    rung(Need::RoundAfterOverflow, "cut", "The line of pairs is cut at exactly n^2 - 1 cells, and what is cut off never comes back."),
    rung(Need::ShortLine, "short-line", "A line of fewer than four monsters is played like any other."),
    on_empty_board(Need::Emptied, "The board may be left with no monster, and the round then ends with none."),
    on_empty_board(Need::RoundOnEmpty, "An empty board stays empty, and later rounds score nothing."),
    last_resort(Need::SmallestSide, "size", "The board may be as small as 3 x 3."),
    rung(Need::MiddlingSize, "size", "The same rules hold on larger boards and over more rounds."),
    rung(Need::LargestSize, "size", "The same rules hold up to n = 25 and m = 100, where the pairs can number 1,248 before the cut, within the limits of time and memory."),
];

pub const LADDER: Ladder<Need> = Ladder {
    rungs: RUNGS,
    needs,
    inputs,
    walk_through: |input| Ok(walk::explain(input.as_bytes(), None)?.to_string()),
};

/// Whatever happens in a game is needed, even in the last round, where it can no longer score: a
/// program may crash on it.
fn needs(input: &str) -> Vec<Need> {
    let Some(maze) = Maze::parse(input) else {
        return Vec::new();
    };
    let (n, rounds) = (maze.n(), maze.attacks.len());
    let mut needs = Needs::default();
    needs.add(Need::Pairs, rounds > 1);
    needs.add(Need::Order, rounds > 1);
    needs.add(Need::SmallestSide, n == 3);
    needs.add(Need::MiddlingSize, n > 7 || rounds > 6);
    needs.add(Need::LargestSize, n > 15 || rounds > 40);
    rounds::play(&maze, |round, _, event| {
        needs.observe(&event, n, round + 1 < rounds)
    });
    needs.all
}

#[derive(Default)]
struct Needs {
    all: Vec<Need>,
    /// Of the present round.
    first_length: usize,
    long_runs_before_closing: Vec<Run>,
    waves: usize,
}

impl Needs {
    fn add(&mut self, need: Need, is_needed: bool) {
        if is_needed && !self.all.contains(&need) {
            self.all.push(need);
        }
    }

    fn observe(&mut self, event: &Event, n: usize, has_next_round: bool) {
        match *event {
            Event::Begins(cells) => {
                self.first_length = cells.iter().take_while(|&&cell| cell != 0).count();
                self.waves = 0;
                self.add(Need::LastLeg, self.first_length > cells.len() - (n - 1));
                self.add(Need::LastCell, self.first_length == cells.len());
                self.add(Need::RoundOnEmpty, self.first_length == 0);
            }
            Event::Shot { hit, cells } => {
                self.add(Need::Range, hit.len() > 1);
                self.add(Need::Miss, hit.contains(&0));
                self.add(
                    Need::ShotAtTheEnd,
                    cells[..self.first_length].last() == Some(&0),
                );
                // With fewer than four of each value, no order of the cells could make a run.
                let count = |value: u8| cells.iter().filter(|&&cell| cell == value).count();
                self.add(Need::Order, (1..=3).any(|value| count(value) >= DEADLY));
                let pieces = cells.split(|&cell| cell == 0).flat_map(runs_of);
                self.long_runs_before_closing = pieces.filter(Run::dies).collect();
            }
            Event::ClosedUp(runs) => {
                let long_runs = runs.iter().filter(|run| run.dies());
                self.add(
                    Need::ClosingUp,
                    long_runs.ne(&self.long_runs_before_closing),
                );
                self.observe_line(runs);
            }
            Event::Wave { before, after } => {
                self.waves += 1;
                let several = before.iter().filter(|run| run.dies()).count() > 1;
                self.add(Need::RunOfFour, true);
                self.add(
                    Need::LongRun,
                    before.iter().any(|run| run.length as usize > DEADLY),
                );
                self.add(Need::SeveralRuns, several);
                self.add(Need::Chain, self.waves > 1);
                self.add(Need::SameTime, several && order_of_deaths_matters(before));
                self.observe_line(after);
            }
            Event::Paired { runs, cells } => {
                let length = 2 * runs.len();
                self.add(
                    Need::ShorterLine,
                    has_next_round && length < self.first_length,
                );
                self.add(Need::Overflow, length >= cells.len());
                self.add(
                    Need::RoundAfterOverflow,
                    has_next_round && length > cells.len(),
                );
            }
        }
    }

    fn observe_line(&mut self, runs: &[Run]) {
        let is_near_death = |run: &Run| run.length as usize + 1 >= DEADLY;
        let length: usize = runs.iter().map(|run| run.length as usize).sum();
        self.add(
            Need::RunOfThree,
            runs.iter().any(|run| is_near_death(run) && !run.dies()),
        );
        self.add(Need::FirstRun, runs.first().is_some_and(is_near_death));
        self.add(Need::LastRun, runs.last().is_some_and(is_near_death));
        self.add(Need::ShortLine, (1..DEADLY).contains(&length));
        self.add(Need::Emptied, length == 0);
    }
}

/// Whether letting one run die at a time, from either end, would leave another line.
fn order_of_deaths_matters(runs: &[Run]) -> bool {
    type Victims = fn(&[Run]) -> Vec<usize>;
    let outcome = |victims: Victims| {
        let mut runs = runs.to_vec();
        while let dead @ [_, ..] = &victims(&runs)[..] {
            let alive = runs.iter().enumerate().filter(|(at, _)| !dead.contains(at));
            runs = merged(alive.map(|(_, &run)| run));
        }
        runs
    };
    let together = outcome(|runs| runs.iter().positions(Run::dies).collect());
    outcome(|runs| runs.iter().position(Run::dies).into_iter().collect()) != together
        || outcome(|runs| runs.iter().rposition(Run::dies).into_iter().collect()) != together
}

fn inputs() -> Vec<String> {
    let mut random = Random::seed_from_u64(2021);
    let mut mazes = (0..SMALL_INPUTS).map(|_| small(&mut random)).collect_vec();
    for size in [30, 50, 100].into_iter().cycle().take(LARGE_INPUTS) {
        mazes.push(Maze::random(&mut random, size));
    }
    mazes.iter().map(Maze::to_string).collect()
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
