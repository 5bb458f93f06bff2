//! RPG and the maze, by stage and by size.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use isaac::{maze_tower, rpg};
use std::hint::black_box;

fn stages<T, R>(
    c: &mut Criterion,
    name: &str,
    input: &[u8],
    parse: fn(&[u8]) -> T,
    solve: fn(&T) -> R,
) {
    let parsed = parse(input);
    let mut group = c.benchmark_group(name);
    group.bench_function("solve", |b| b.iter(|| solve(black_box(&parsed))));
    group.bench_function("parse", |b| b.iter(|| parse(black_box(input))));
}

fn rpg(c: &mut Criterion) {
    for (n, largest) in [(50, 1000), (50, 1_000_000_000), (500, 1000)] {
        let name = format!("rpg/N={n},values<={largest}");
        let input = common::rpg_input(n, largest);
        let parse = |input: &[u8]| rpg::parse(input, false).unwrap();
        stages(c, &name, input.as_bytes(), parse, |quests| {
            rpg::solve(quests)
        });
    }
}

fn maze_tower(c: &mut Criterion) {
    let board = |(n, m)| {
        (
            format!("n={n},m={m}"),
            common::maze_input(n, m).into_bytes(),
        )
    };
    let boards = [(25, 100), (25, 1000), (251, 100)].map(board);
    for (name, input) in boards
        .into_iter()
        .chain(common::cases("maze-tower", "long-chain"))
    {
        let parse = |input: &[u8]| maze_tower::parse(input, false).unwrap();
        stages(
            c,
            &format!("maze-tower/{name}"),
            &input,
            parse,
            maze_tower::solve,
        );
    }
}

criterion_group!(name = all; config = common::criterion(); targets = rpg, maze_tower);
criterion_main!(all);
