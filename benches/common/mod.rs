//! The workloads that the benchmarks share. Each uses only a part of them.
#![allow(dead_code)]

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use isaac::isaac::{dungeon::Dungeon, seed::Seed, solver};
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

pub fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .nresamples(10_000)
}

/// Times `work` on the items in turn.
pub fn each<T, R>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    items: &[T],
    work: impl Fn(&T) -> R,
) {
    let mut items = items.iter().cycle();
    group.bench_function(name, |b| {
        b.iter(|| items.next().map(|item| work(black_box(item))))
    });
}

/// Fixed, uniform seeds: too many for a branch predictor to learn.
pub fn mix() -> Vec<Seed> {
    let mut random = fastrand::Rng::with_seed(30043);
    (0..1 << 16)
        .map(|_| Seed(random.u64(..36_u64.pow(8))))
        .collect()
}

/// The mix, and each of the hard cases alone.
pub fn seed_groups() -> Vec<(String, Vec<Seed>)> {
    let alone = |(name, input): (String, Vec<u8>)| (name, vec![Seed::parse(&input).unwrap()]);
    let mut groups = vec![("mix".to_string(), mix())];
    groups.extend(cases("isaac", "hard-").into_iter().map(alone));
    groups
}

/// The name and input of each case of a problem whose name starts with `prefix`.
pub fn cases(problem: &str, prefix: &str) -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("cases")
        .join(problem);
    let case = |entry: fs::DirEntry| {
        let name = entry.file_name().to_str()?.strip_suffix(".in")?.to_string();
        name.starts_with(prefix)
            .then(|| (name, fs::read(entry.path()).unwrap()))
    };
    let mut cases: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .flatten()
        .filter_map(case)
        .collect();
    cases.sort();
    cases
}

/// The 54 dependent LCG steps that a seed draws on average. The compiler sees neither constant, so it
/// cannot fold steps together; feeding the result back in keeps the processor from overlapping calls.
pub fn yardstick(state: u32) -> u32 {
    let (multiplier, increment) = black_box((1_103_515_245_u32, 12_345_u32));
    (0..54).fold(state, |s, _| {
        s.wrapping_mul(multiplier).wrapping_add(increment) % (1 << 31)
    })
}

pub fn generate_and_solve(seed: Seed) -> bool {
    Dungeon::generate(seed)
        .as_ref()
        .is_ok_and(solver::can_clear)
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
