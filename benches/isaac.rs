//! Binding of Isaac, stage by stage. Every time is for one seed.

mod common;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use isaac::isaac::{dungeon::Dungeon, map, run, seed::Seed, solver};
use isaac::reference::Model;
use isaac::reference::isaac::{self as model, play::Game, rules::Rules};
use std::hint::black_box;

/// Times `work` on the items in turn.
fn each<T, R>(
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

fn stages(c: &mut Criterion, name: &str, seeds: &[Seed]) {
    let rules = Rules::default();
    let inputs: Vec<_> = seeds.iter().map(|seed| format!("{seed}\n")).collect();
    let dungeons: Vec<_> = seeds
        .iter()
        .map(|&seed| Dungeon::generate(seed).unwrap())
        .collect();
    let models: Vec<_> = seeds
        .iter()
        .map(|seed| model::dungeon_of(seed.0).unwrap())
        .collect();
    let group = &mut c.benchmark_group(name);
    each(group, "parse", &inputs, |input| {
        Seed::parse(input.as_bytes())
    });
    each(group, "generate", seeds, |&seed| {
        Dungeon::generate(seed).map_err(drop)
    });
    each(group, "solve", &dungeons, solver::can_clear);
    each(group, "generate+solve", seeds, |&seed| {
        common::generate_and_solve(seed)
    });
    each(group, "draw", &dungeons, map::draw);
    each(group, "end-to-end", &inputs, |input| run(input.as_bytes()));
    each(group, "reference/generate", seeds, |seed| {
        model::dungeon_of(seed.0)
    });
    each(group, "reference/solve", &models, |dungeon| {
        Game::new(dungeon, &rules).can_clear()
    });
    each(group, "reference/draw", &models, |dungeon| {
        model::draw(dungeon, &rules)
    });
    each(group, "reference/end-to-end", &inputs, |input| {
        model::Isaac.answer(input)
    });
}

fn benchmarks(c: &mut Criterion) {
    let mut state = 1;
    c.bench_function("yardstick", |b| {
        b.iter(|| state = black_box(common::yardstick(state)))
    });
    stages(c, "mix", &common::mix());
    for (name, input) in common::cases("isaac", "hard-") {
        stages(c, &name, &[Seed::parse(&input).unwrap()]);
    }
    for (name, input) in common::cases("isaac", "stuck-") {
        c.bench_function(&name, |b| b.iter(|| run(black_box(&input))));
    }
}

criterion_group!(name = all; config = common::criterion(); targets = benchmarks);
criterion_main!(all);
