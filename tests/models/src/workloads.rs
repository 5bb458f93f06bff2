//! The fixed inputs of the benchmarks.

use crate::maze_tower::maze::Maze;
use std::hint::black_box;

/// Our largest search of all, and one that is hard without shortcuts, by the names of their cases.
pub const HARD_SEEDS: [(&str, &str); 2] = [
    ("hard-largest-search", "00K9-5XMH"),
    ("hard-for-an-unpruned-search", "CP4S-XJR5"),
];

/// RPG's largest input that the judge allows, and then larger ones, each with its name.
pub fn quests() -> Vec<(String, String)> {
    let named =
        |(n, largest): (u64, u64)| (format!("N={n},values<={largest}"), rpg_input(n, largest));
    [(50, 1000), (50, 1_000_000_000), (500, 1000)]
        .map(named)
        .into()
}

/// The same for the maze.
pub fn mazes() -> Vec<(String, String)> {
    let named = |(n, m): (usize, usize)| (format!("n={n},m={m}"), maze_input(n, m));
    [(25, 100), (25, 1000), (251, 100)].map(named).into()
}

/// Fixed, uniform seeds: too many for a branch predictor to learn.
pub fn mix() -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(30043);
    (0..1 << 16).map(|_| random.u64(..36_u64.pow(8))).collect()
}

/// The 54 dependent LCG steps that a seed draws on average. The compiler sees neither constant, so it
/// cannot fold steps together; feeding the result back in keeps the processor from overlapping calls.
pub fn bare_draws(state: u32) -> u32 {
    let (multiplier, increment) = black_box((1_103_515_245_u32, 12_345_u32));
    (0..54).fold(state, |s, _| {
        s.wrapping_mul(multiplier).wrapping_add(increment) % (1 << 31)
    })
}

/// `n` quests with distinct thresholds up to `largest`, and points enough to reach every state.
pub fn rpg_input(n: u64, largest: u64) -> String {
    let quest = |i: u64| {
        let threshold = |rank: u64| if i < 2 { 1 } else { largest * (rank + 1) / n };
        format!("{} {} {largest}\n", threshold(i), threshold(i * 7 % n))
    };
    format!("{n}\n{}", (0..n).map(quest).collect::<String>())
}

/// A full board of random monsters under `m` random attacks.
pub fn maze_input(n: usize, m: usize) -> String {
    let mut random = fastrand::Rng::with_seed(2021);
    let mut monster = |is_tower: bool| match is_tower {
        true => 0,
        false => random.char('1'..='3') as usize - '0' as usize,
    };
    let cells = Vec::from_iter((0..n * n).map(|cell| monster(cell == n * n / 2)));
    let attack = |_| [random.u32(0..4), random.u32(1..=n as u32 / 2)].map(|value| value as usize);
    let attacks = (0..m).map(attack).collect();
    let grid = cells.chunks(n).map(Vec::from).collect();
    Maze { grid, attacks }.to_string()
}

/// One attack, and then the whole board dies four monsters at a time, from the middle outwards.
pub fn maze_chain(n: usize) -> Maze {
    let half = (0..(n * n - 2) / 4).flat_map(|link| [1 + link % 3; 2]);
    let line = [3].into_iter().chain(half.clone()).chain(half.rev());
    Maze::new(n, &Vec::from_iter(line), &[[2, 1]])
}
