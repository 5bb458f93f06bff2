//! The catalogue of ways to get Maze Tower Defense wrong.

use crate::diagnosis::mistake::{Entry, Mistake, Prediction, catalogue};
use models::maze_tower::maze::Maze;
use models::maze_tower::rounds::{Mistakes, play_with};

pub fn all() -> Vec<Mistake> {
    catalogue(MISTAKES, predict)
}

fn predict(input: &str, mistakes: &Mistakes) -> Option<Prediction> {
    let score = play_with(&Maze::parse(input)?, mistakes, |_, _, _| {});
    Some(match score {
        Some(score) => Prediction::Prints(format!("{score}\n")),
        None if mistakes.no_cut => Prediction::Breaks,
        None => Prediction::Fails,
    })
}

#[rustfmt::skip]
const MISTAKES: &[Entry<Mistakes>] = &[
    ("one-pass-stack", "runs die one after another, as with a one-pass stack", "that all runs of 4 or more die at the same time",
        |s| s.one_run_at_a_time = true),
    ("one-wave-only", "runs that form as the line closes up survive", "to repeat until no run of 4 is left",
        |s| s.one_wave_only = true),
    ("last-run-survives", "the last run of the line never dies", "that every run of 4 or more dies", |s| s.last_run_survives = true),
    ("stale-tail-after-attack", "closing up after the attack leaves the old tail", "that the cells behind the line are empty",
        |s| s.stale_tail_after_attack = true),
    ("stale-tail-after-pairing", "a shorter line of pairs leaves the old tail", "that the cells behind the line are empty",
        |s| s.stale_tail_after_pairing = true),
    ("no-cut", "monsters beyond the spiral are kept", "to cut the line at n^2 - 1", |s| s.no_cut = true),
    ("spiral-overrun", "the pairs are written past the end of the spiral", "to cut the line at n^2 - 1",
        |s| s.overruns_spiral = true),
    ("monster-on-empty-board", "an emptied board gives the pair (1, 0)", "that it stays empty", |s| s.monster_on_empty_board = true),
    ("attack-overrun", "an attack on an empty cell goes wrong, as when it indexes past the line", "that it hits nothing", |s| s.attack_overruns_line = true),
    ("value-before-length", "a run becomes its value, then its length", "length, then value", |s| s.value_before_length = true),
];
