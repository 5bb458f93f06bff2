//! Every problem end to end beside its model, then RPG and the maze by stage and by size.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use isaac::problem::PROBLEMS;
use isaac::reference::nth_input;
use isaac::{maze_tower, rpg};
use std::hint::black_box;

/// Times are for 20 random inputs of the judge's largest size.
fn end_to_end(c: &mut Criterion) {
    for problem in PROBLEMS {
        let inputs: Vec<_> = (0..20)
            .map(|seed| nth_input(problem.model, seed, 99))
            .collect();
        let mut group = c.benchmark_group(problem.name);
        group.bench_function("submission", |b| {
            b.iter(|| {
                inputs
                    .iter()
                    .map(|input| (problem.run)(input.as_bytes()))
                    .collect::<Vec<_>>()
            })
        });
        group.bench_function("reference", |b| {
            b.iter(|| {
                inputs
                    .iter()
                    .map(|input| problem.model.answer(input))
                    .collect::<Vec<_>>()
            })
        });
    }
}

fn stages<T, R>(
    c: &mut Criterion,
    name: &str,
    input: &str,
    parse: fn(&[u8]) -> T,
    solve: fn(&T) -> R,
) {
    let parsed = parse(input.as_bytes());
    let mut group = c.benchmark_group(name);
    group.bench_function("parse", |b| b.iter(|| parse(black_box(input.as_bytes()))));
    group.bench_function("solve", |b| b.iter(|| solve(black_box(&parsed))));
}

fn by_size(c: &mut Criterion) {
    for (n, largest) in [(50, 1000), (50, 1_000_000_000), (500, 1000)] {
        let (name, input) = (
            format!("rpg/N={n},values<={largest}"),
            common::rpg_input(n, largest),
        );
        stages(
            c,
            &name,
            &input,
            |input| rpg::parse(input, false).unwrap(),
            |quests| rpg::solve(quests),
        );
    }
    let boards = [(25, 100), (25, 1000), (251, 100)]
        .map(|(n, m)| (format!("n={n},m={m}"), common::maze_input(n, m)));
    let chains = [25, 251].map(|n| (format!("n={n},chain"), common::maze_chain_input(n)));
    for (name, input) in boards.iter().chain(&chains) {
        stages(
            c,
            &format!("maze-tower/{name}"),
            input,
            |input| maze_tower::parse(input, false).unwrap(),
            maze_tower::solve,
        );
    }
}

criterion_group!(name = all; config = common::criterion(); targets = end_to_end, by_size);
criterion_main!(all);
