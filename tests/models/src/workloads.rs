//! The fixed inputs of the benchmarks.

use std::hint::black_box;

/// Our largest search of all, and one that is hard without shortcuts, by the names of their cases.
pub const HARD_SEEDS: [(&str, &str); 2] = [
    ("hard-largest-search", "00K9-5XMH"),
    ("hard-for-an-unpruned-search", "CP4S-XJR5"),
];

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
    let mut input = format!("{n} {m}\n");
    for cell in 0..n * n {
        let is_tower = cell == n * n / 2;
        input.push(if is_tower {
            '0'
        } else {
            random.char('1'..='3')
        });
        input.push(if cell % n == n - 1 { '\n' } else { ' ' });
    }
    for _ in 0..m {
        input += &format!("{} {}\n", random.u32(0..4), random.u32(1..=n as u32 / 2));
    }
    input
}

/// One attack, and then the whole board dies four monsters at a time, from the middle outwards.
pub fn maze_chain_input(n: usize) -> String {
    let half: Vec<_> = (0..(n * n - 2) / 4)
        .flat_map(|link| [1 + link % 3; 2])
        .collect();
    let line = [
        &[3],
        &half[..],
        &half.iter().rev().copied().collect::<Vec<_>>(),
    ]
    .concat();
    crate::maze_tower::input(n, &line, &[[2, 1]])
}
