//! Numbered inputs of RPG and the maze, the same on every system. Most are small, and a few reach
//! the limits of the pasted files.

use crate::maze_tower::maze::Maze;
use casebook::digest::scrambled;

struct Dice(u64);

impl Dice {
    /// Both ends are included.
    fn between(&mut self, low: usize, high: usize) -> usize {
        self.0 = scrambled(self.0);
        low + (self.0 % (high - low + 1) as u64) as usize
    }

    fn one_of(&mut self, options: &[usize]) -> usize {
        options[self.between(0, options.len() - 1)]
    }
}

/// Uniform thresholds would end most games at once, so they lie near the points paid so far.
pub fn rpg(number: u64) -> String {
    const LARGEST: usize = 1_000_000_000;
    let dice = &mut Dice(number);
    let count = match number % 500 {
        499 => dice.between(300, 1000),
        _ => dice.one_of(&[0, 1, 2, 3, 4, 5, 6, 8, 12, 20, 35, 50, 70]),
    };
    let pay = dice.one_of(&[1, 2, 2, 3, 3, 5, 10, 50, 1000, LARGEST / 10]);
    let reach = dice.one_of(&[1, 2, 3]);
    let (mut quests, mut paid) = (Vec::new(), 0);
    for _ in 0..count {
        let near = dice.between(paid / 3, paid / reach + 1);
        let far = dice.between(near, 2 * near + pay + 1).min(LARGEST);
        let points = dice.between(0, pay);
        let quest = match dice.between(0, 1) {
            0 => format!("{near} {far} {points}\n"),
            _ => format!("{far} {near} {points}\n"),
        };
        quests.insert(dice.between(0, quests.len()), quest);
        paid = (paid + points).min(LARGEST - 1);
    }
    format!("{count}\n{}", quests.concat())
}

/// The line is made of runs, so that some die. Some boards have gaps.
pub fn maze(number: u64) -> String {
    let dice = &mut Dice(number);
    let (n, rounds) = match number % 500 {
        498 => (dice.one_of(&[7, 25]), 1000),
        499 => (dice.one_of(&[101, 255]), 5),
        _ => (
            dice.one_of(&[3, 5, 5, 7, 7, 9, 11, 15, 25]),
            dice.one_of(&[1, 1, 2, 2, 3, 5, 10, 30, 100]),
        ),
    };
    let cells = n * n - 1;
    let length = dice.between(0, 2 * cells).min(cells);
    let lowest = dice.one_of(&[0, 1, 1, 1, 2]);
    let longest = dice.one_of(&[1, 2, 3, 5, 400]);
    let mut line = Vec::new();
    while line.len() < length {
        line.extend(vec![dice.between(lowest, 3); dice.between(1, longest)]);
    }

    let attack = |_| [dice.between(0, 3), dice.between(1, n / 2)];
    Maze::new(n, &line[..length], &Vec::from_iter((0..rounds).map(attack))).to_string()
}
