//! The maze's rules from the most basic up, and the inputs that they are tried on.

mod mistakes;
mod situations;

use super::examinee::{Examinee, Trial};
use super::finding::{Finding, Id, Rule};
use super::ladder::Kind::{Large, Late, Latent, Plain};
use super::ladder::{Ladder, Rung, probe};
use super::{Examiner, reading};
use crate::explore::walk::maze_tower as walk;
use anyhow::Result;
use itertools::{Itertools, iproduct};
use models::Random;
use models::maze_tower::inputs::JUDGE_SIDE;
use models::maze_tower::maze::Maze;
use models::maze_tower::rounds::DEADLY;
use rand::SeedableRng;
use situations::Situation;

const SMALL_INPUTS: usize = 20_000;
const LARGE_INPUTS: usize = 40;

pub(super) const EXAMINER: Examiner = Examiner {
    problem: "maze-tower",
    readings: reading::OF_A_NUMBER,
    mistakes: mistakes::all,
    examine,
    is_tiny: |input| !situations::of_game(input).contains(&Situation::MiddlingSize),
};

#[rustfmt::skip]
const RUNGS: &[Rung<Situation>] = &[
    (Situation::Shot, Plain, Id::Shot, "The grid comes row by row, from the top. A shot in direction d (0 right, 1 down, 2 left, 3 up) kills the monster beside the tower, and scores its value."),
    (Situation::Order, Plain, Id::Spiral, "The line follows the spiral, from the tower's left and then down, right and up; only neighbours in that line make a run."),
    (Situation::Range, Plain, Id::Shot, "A shot kills all p cells as they stand, before any monster moves, and scores their values."),
    (Situation::Miss, Plain, Id::Shot, "A shot at an empty cell kills nothing and scores nothing."),
    (Situation::LastMonster, Plain, Id::Shot, "The last monster of the line is shot and scored like any other."),
    (Situation::Gap, Latent, Id::CloseUp, "The line closes up over every gap, however wide: no monster is lost, and none is left behind as a copy."),
    (Situation::NoGap, Latent, Id::CloseUp, "A shot at an empty cell opens no gap, so closing up moves and clears nothing for it."),
    (Situation::GapAtTheEnd, Latent, Id::CloseUp, "When the last monsters of the line die, by a shot or in a run, closing up leaves those before them as they are."),
    (Situation::RunOfThree, Plain, Id::RunDies, "A run dies only if it has four or more monsters; three survive."),
    (Situation::RunOfFour, Plain, Id::RunDies, "A run of four or more equal monsters dies, and each of them scores its value."),
    (Situation::LongRun, Plain, Id::RunDies, "A run of more than four dies whole, and each of its monsters scores its value."),
    (Situation::PlayAfterWave, Latent, Id::RunDies, "When a run dies, all of it and nothing else leaves the board; the search for runs goes on behind it, and the line closes up over the gap."),
    (Situation::MeetingAfterWave, Latent, Id::Chain, "After runs die the line closes up, and equal monsters that meet are one run, for the next wave and for the pairs."),
    (Situation::WaveAfterMiss, Plain, Id::RunDies, "Runs of four or more die in every round, even one in which the shot kills nothing."),
    (Situation::Meeting, Plain, Id::CloseUp, "After the shot the line closes up towards the tower, and equal monsters that meet are one run."),
    (Situation::FirstRun, Plain, Id::FirstRun, "The run next to the tower is counted like any other: four or more die, and three survive."),
    (Situation::LastRun, Plain, Id::LastRun, "The last run of the line is counted like any other: four or more die, and three survive."),
    (Situation::SeveralRuns, Plain, Id::SameTime, "Every run of four or more dies in the same wave, and each is scored, even if two are alike or touch."),
    (Situation::Chain, Plain, Id::Chain, "After runs die the line closes up, and runs that form then die too, until none is left."),
    (Situation::SameTime, Plain, Id::SameTime, "All runs of four or more die at the same time, and only then does the line close up."),
    (Situation::Pairs, Late, Id::Pairs, "At the end of a round each run that is left becomes its length and then its value, and the next round plays on that line."),
    (Situation::ShorterLine, Late, Id::Pairs, "The line of pairs replaces the whole board: the cells behind it are empty, even if the old line was longer."),
    (Situation::SmallestSide, Late, Id::Size, "The board may be as small as 3 x 3."),
    (Situation::LastLeg, Late, Id::Spiral, "The spiral's last leg runs leftwards along the top row, and its monsters belong to the line."),
    (Situation::FullBoard, Late, Id::FullBoard, "The board may be full. All n^2 - 1 cells of the spiral, up to the top left corner, then hold monsters that count, and no empty cell ends the line."),
    (Situation::Overflow, Late, Id::Cut, "Pairs that do not fit in the spiral's n^2 - 1 cells are dropped; there can be twice that many numbers."),
    (Situation::RoundAfterOverflow, Late, Id::Cut, "The line of pairs is cut at exactly n^2 - 1 cells, and what is cut off never comes back."),
    (Situation::ShortLine, Late, Id::ShortLine, "A line of fewer than four monsters is played like any other."),
    (Situation::Emptied, Late, Id::EmptyBoard, "The board may be left with no monster, and the round then ends with none."),
    (Situation::RoundOnEmpty, Late, Id::EmptyBoard, "An empty board stays empty, and later rounds score nothing."),
    (Situation::MiddlingSize, Large, Id::Size, "The same rules hold on larger boards and over more rounds."),
    (Situation::LargestSize, Large, Id::Size, "The same rules hold up to n = 25 and m = 100: every number and list must have room, as it is read and as it is kept, for p up to 12, 624 cells, and twice as many before the cut."),
];

const LATER_ROUND: Rule = (
    Id::LaterRound,
    "A round depends on the board alone. No list, mark, length, score or old cell of an earlier \
     round may be left over for it, and a list that has shrunk must still stand for the whole spiral.",
);

const RIGHT_AFRESH: &str = "It plays the last round right from a fresh start. Print all that it \
    holds before that round, the board too.";
const UNTESTED_THERE: &str = "The real judge's tests seem never to empty the board: programs with \
    this fault have passed there. The verdict here stands, as the rules allow it.";

const LADDER: Ladder<Situation> = Ladder {
    rungs: RUNGS,
    situations: situations::of_game,
    phases: situations::of_first_round,
    inputs,
    neighbours,
    measures: &[
        ("rows", |input| maze(input).n()),
        ("rounds", |input| maze(input).attacks.len()),
        ("monsters", |input| maze(input).line().len()),
    ],
    most_findings: 4,
};

fn maze(input: &str) -> Maze {
    Maze::parse(input).expect("only allowed inputs are examined")
}

fn examine(program: &mut Examinee) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for accusation in LADDER.climb(program)? {
        // The higher rungs are about the board's bounds, which explain a late failure by themselves.
        let is_about_play = RUNGS[accusation.rung].0 <= Situation::ShorterLine;
        let carries_over = is_about_play && carries_over(program, &accusation.witness)?;
        let mut finding = LADDER.finding(program, &accusation, carries_over.then_some(LATER_ROUND));
        finding.notes.extend(match finding.id {
            Id::EmptyBoard => Some(UNTESTED_THERE.into()),
            Id::LaterRound => Some(RIGHT_AFRESH.into()),
            _ => None,
        });
        let walk_through = walk::explain(&finding.input, None)?;
        finding.walk_through = format!("{walk_through}");
        finding.brief_walk_through = format!("{walk_through:#}");
        findings.push(finding);
    }
    // A program that hangs on the first rung would hang on the others for the same reason.
    let hang = findings.iter().position(|finding| finding.id == Id::Time);
    findings.truncate(hang.map_or(usize::MAX, |at| at + 1));
    Ok(findings)
}

/// Whether the last round goes right from a fresh start, and yet no shot finds the board wrong.
///
/// A wrong board would give the same failure. But then other shots in the second round err by other
/// amounts, some by less than any run scores. A game that takes three rounds to fail has passed that.
fn carries_over(program: &mut Examinee, witness: &Trial) -> Result<bool> {
    let maze = maze(&witness.input);
    let Some(last_round) = maze.later_games().next() else {
        return Ok(false);
    };
    let mut errors = vec![witness.error()];
    for (direction, range) in iproduct!(0..4, 1..=2) {
        let attacks = [maze.attacks[0], [direction, range]];
        let game = Maze::new(maze.n(), &maze.line(), &attacks);
        errors.extend(probe(program, &game.to_string())?.map(|trial| trial.error()));
    }
    let is_one_cell = |error: &i64| (1..DEADLY as i64).contains(&error.abs());
    let is_board_wrong = !errors.iter().all_equal() && errors.iter().flatten().any(is_one_cell);
    let is_right_afresh = probe(program, &last_round.to_string())?.is_some_and(|t| t.is_right());
    Ok(is_right_afresh && (maze.attacks.len() > 2 || !is_board_wrong))
}

/// The same game on a larger board, with more monsters behind the line or in it, or with one shot
/// turned.
fn neighbours(input: &str) -> Vec<String> {
    let maze = maze(input);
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
    let small = (0..SMALL_INPUTS).map(|_| Maze::small(&mut random));
    let mut mazes = small.collect_vec();
    for size in [30, 50, 100].into_iter().cycle().take(LARGE_INPUTS) {
        mazes.push(Maze::random(&mut random, size));
    }
    mazes.iter().map(Maze::to_string).collect()
}
