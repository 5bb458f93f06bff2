//! Numbered inputs of RPG and the maze, the same on every system. Most are small, and a few reach
//! the limits of the pasted files.

use crate::Random;
use crate::maze_tower::maze::Maze;
use crate::rpg::inputs::Quests;
use rand::{RngExt, SeedableRng};

fn one_of(random: &mut Random, options: &[usize]) -> usize {
    options[random.random_range(0..options.len())]
}

pub fn rpg(number: u64) -> String {
    const LARGEST: usize = 1_000_000_000;
    let random = &mut Random::seed_from_u64(number);
    let count = match number % 500 {
        499 => random.random_range(300..=1000),
        _ => one_of(random, &[0, 1, 2, 3, 4, 5, 6, 8, 12, 20, 35, 50, 70]),
    };
    let pay = one_of(random, &[1, 2, 2, 3, 3, 5, 10, 50, 1000, LARGEST / 10]);
    let least = one_of(random, &[0, 1]);
    Quests::within_reach(random, count, pay, least..=LARGEST).to_string()
}

/// The line is made of runs, so that some die. Some boards have gaps.
pub fn maze(number: u64) -> String {
    let random = &mut Random::seed_from_u64(number);
    let (n, rounds) = match number % 500 {
        498 => (one_of(random, &[7, 25]), 1000),
        499 => (one_of(random, &[101, 255]), 5),
        _ => (
            one_of(random, &[3, 5, 5, 7, 7, 9, 11, 15, 25]),
            one_of(random, &[1, 1, 2, 2, 3, 5, 10, 30, 100]),
        ),
    };
    let cells = n * n - 1;
    let length = random.random_range(0..=2 * cells).min(cells);
    let lowest = one_of(random, &[0, 1, 1, 1, 2]);
    let longest = one_of(random, &[1, 2, 3, 5, 400]);
    let mut line = Vec::new();
    while line.len() < length {
        line.extend(vec![
            random.random_range(lowest..=3);
            random.random_range(1..=longest)
        ]);
    }

    let attack = |_| [random.random_range(0..=3), random.random_range(1..=n / 2)];
    Maze::new(n, &line[..length], &Vec::from_iter((0..rounds).map(attack))).to_string()
}
