//! Binding of Isaac: the hot loop, and then stage by stage. Every time is for one seed.

mod common;

use common::each;
use criterion::{Criterion, criterion_group, criterion_main};
use isaac::isaac::{dungeon::Dungeon, map, run, seed::Seed, solver};
use std::hint::black_box;

fn stages(c: &mut Criterion, name: &str, seeds: &[Seed]) {
    let inputs: Vec<_> = seeds.iter().map(|seed| format!("{seed}\n")).collect();
    let dungeons: Vec<_> = seeds
        .iter()
        .map(|&seed| Dungeon::generate(seed).unwrap())
        .collect();
    let group = &mut c.benchmark_group(name);
    each(group, "generate+solve", seeds, |&seed| {
        common::generate_and_solve(seed)
    });
    each(group, "solve", &dungeons, solver::can_clear);
    each(group, "generate", seeds, |&seed| {
        Dungeon::generate(seed).map_err(drop)
    });
    each(group, "parse", &inputs, |input| {
        Seed::parse(input.as_bytes())
    });
    each(group, "draw", &dungeons, map::draw);
    each(group, "end-to-end", &inputs, |input| run(input.as_bytes()));
}

fn benchmarks(c: &mut Criterion) {
    for (name, seeds) in common::seed_groups() {
        stages(c, &name, &seeds);
    }
    let stuck = common::cases("isaac", "stuck-");
    each(
        &mut c.benchmark_group("stuck"),
        "end-to-end",
        &stuck,
        |(_, input)| run(input),
    );
    let mut state = 1;
    c.bench_function("yardstick", |b| {
        b.iter(|| state = black_box(models::workloads::yardstick(state)))
    });
}

criterion_group!(name = all; config = common::criterion(); targets = benchmarks);
criterion_main!(all);
