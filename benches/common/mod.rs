//! The workloads that the benchmarks share. Each uses only a part of them.
#![allow(dead_code)]

pub use casebook::testing::cases;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use isaac::isaac::{dungeon::Dungeon, seed::Seed, solver};
use std::hint::black_box;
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

/// The mix, and each of the hard cases alone.
pub fn seed_groups() -> Vec<(String, Vec<Seed>)> {
    let alone = |(name, input): (String, Vec<u8>)| (name, vec![Seed::parse(&input).unwrap()]);
    let mut groups = vec![(
        "mix".to_string(),
        models::workloads::mix().into_iter().map(Seed).collect(),
    )];
    groups.extend(cases("isaac", "hard-").into_iter().map(alone));
    groups
}

pub fn generate_and_solve(seed: Seed) -> bool {
    Dungeon::generate(seed)
        .as_ref()
        .is_ok_and(solver::can_clear)
}
