//! The maze's rules from the most basic up, and the inputs that they are tried on.

use super::inputs::{JUDGE_SIDE, Maze};
use super::needs::{self, Need};
use super::walk;
use crate::problem::Random;
use crate::problem::ladder::Kind::{LastResort, Latent};
use crate::problem::ladder::{Ladder, Rung, rung, rung_of};
use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

const SMALL_INPUTS: usize = 20_000;
const LARGE_INPUTS: usize = 40;

const fn on_empty_board(need: Need, rule: &'static str) -> Rung<Need> {
    Rung {
        note: Some(
            "The real judge's tests seem never to empty the board: programs with this fault have \
             passed there. The verdict here stands, as the rules allow it.",
        ),
        ..rung(need, "empty-board", rule)
    }
}

#[rustfmt::skip]
const RUNGS: &[Rung<Need>] = &[
    rung(Need::Shot, "shot", "The grid comes row by row, from the top. A shot in direction d (0 right, 1 down, 2 left, 3 up) kills the monster beside the tower, and scores its value."),
    rung(Need::Order, "spiral", "The line follows the spiral, from the tower's left and then down, right and up; only neighbours in that line make a run."),
    rung(Need::Range, "shot", "A shot kills all p cells as they stand, before any monster moves, and scores their values."),
    rung(Need::Miss, "shot", "A shot at an empty cell kills nothing and scores nothing."),
    rung(Need::LastMonster, "shot", "The last monster of the line is shot and scored like any other."),
    rung_of(Latent, Need::Gap, "close-up", "The line closes up over every gap, however wide: no monster is lost, and none is left behind as a copy."),
    rung_of(Latent, Need::NoGap, "close-up", "A shot at an empty cell opens no gap, so closing up moves and clears nothing for it."),
    rung_of(Latent, Need::GapAtTheEnd, "close-up", "When the last monsters of the line die, by a shot or in a run, closing up leaves those before them as they are."),
    rung(Need::RunOfThree, "run-dies", "A run dies only if it has four or more monsters; three survive."),
    rung(Need::RunOfFour, "run-dies", "A run of four or more equal monsters dies, and each of them scores its value."),
    rung(Need::LongRun, "run-dies", "A run of more than four dies whole, and each of its monsters scores its value."),
    rung_of(Latent, Need::PlayAfterWave, "run-dies", "When a run dies, all of it and nothing else leaves the board; the search for runs goes on behind it, and the line closes up over the gap."),
    rung_of(Latent, Need::MeetingAfterWave, "chain", "After runs die the line closes up, and equal monsters that meet are one run, for the next wave and for the pairs."),
    rung(Need::WaveAfterMiss, "run-dies", "Runs of four or more die in every round, even one in which the shot kills nothing."),
    rung(Need::Meeting, "close-up", "After the shot the line closes up towards the tower, and equal monsters that meet are one run."),
    rung(Need::FirstRun, "first-run", "The run next to the tower is counted like any other: four or more die, and three survive."),
    rung(Need::LastRun, "last-run", "The last run of the line is counted like any other: four or more die, and three survive."),
    rung(Need::SeveralRuns, "same-time", "Every run of four or more dies in the same wave, and each is scored, even if two are alike or touch."),
    rung(Need::Chain, "chain", "After runs die the line closes up, and runs that form then die too, until none is left."),
    rung(Need::SameTime, "same-time", "All runs of four or more die at the same time, and only then does the line close up."),
    rung(Need::Pairs, "pairs", "At the end of a round each run that is left becomes its length and then its value, and the next round plays on that line."),
    rung(Need::ShorterLine, "pairs", "The line of pairs replaces the whole board: the cells behind it are empty, even if the old line was longer."),
    rung_of(LastResort, Need::SmallestSide, "size", "The board may be as small as 3 x 3."),
    rung(Need::LastLeg, "spiral", "The spiral's last leg runs leftwards along the top row, and its monsters belong to the line."),
    rung(Need::LastCell, "spiral", "The spiral has n^2 - 1 cells and ends in the top left corner; on a full board the monster there is shot, moved and counted like any other."),
    rung(Need::Overflow, "cut", "Pairs that do not fit in the spiral's n^2 - 1 cells are dropped; there can be twice that many numbers."),
    rung(Need::RoundAfterOverflow, "cut", "The line of pairs is cut at exactly n^2 - 1 cells, and what is cut off never comes back."),
    rung(Need::ShortLine, "short-line", "A line of fewer than four monsters is played like any other."),
    on_empty_board(Need::Emptied, "The board may be left with no monster, and the round then ends with none."),
    on_empty_board(Need::RoundOnEmpty, "An empty board stays empty, and later rounds score nothing."),
    rung(Need::MiddlingSize, "size", "The same rules hold on larger boards and over more rounds."),
    rung(Need::LargestSize, "size", "The same rules hold up to n = 25 and m = 100, where the pairs can number 1,248 before the cut, within the limits of time and memory."),
];

pub const LADDER: Ladder<Need> = Ladder {
    rungs: RUNGS,
    needs: needs::of_game,
    steps: needs::of_steps,
    inputs,
    neighbours,
    giveaway: None,
    walk_through: |input| Ok(walk::explain(input.as_bytes(), None)?.to_string()),
};

/// The same game on a larger board, with more monsters behind the line or in it, or with one shot
/// turned.
fn neighbours(input: &str) -> Vec<String> {
    let Some(maze) = Maze::parse(input) else {
        return Vec::new();
    };
    let (n, line, attacks) = (maze.n(), &maze.line(), &maze.attacks);
    let mut all = vec![Maze::new((n + 2).min(JUDGE_SIDE), line, attacks)];
    for (round, direction) in iproduct!(0..attacks.len().min(2), 0..4) {
        let mut turned = attacks.clone();
        turned[round][0] = direction;
        all.push(Maze::new(n, line, &turned));
    }
    let places = [line.len(), line.len() / 2, 0];
    for (place, count, monster) in iproduct!(places, 1..=2, 1..=3) {
        let longer = [&line[..place], &vec![monster; count], &line[place..]].concat();
        all.push(Maze::new(n, &longer, attacks));
    }
    all.iter().map(Maze::to_string).collect()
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
