//! RPG and the maze, by stage and by size; then every problem's binary over its cases.

mod common;
use casebook::folder;
use criterion::{Criterion, criterion_group, criterion_main};
use isaac::{maze_tower, rpg};
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::process::Command;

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
        let input = models::workloads::rpg_input(n, largest);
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
            models::workloads::maze_input(n, m).into_bytes(),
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

/// A whole process for one case, on average. It needs only a folder in `cases` and a binary of
/// the same name, so a new problem is timed too.
fn cases(c: &mut Criterion) {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")).unwrap();
    let mut folders: Vec<_> = folders.flatten().map(|entry| entry.path()).collect();
    folders.sort();
    for path in folders {
        let name = path.file_name().unwrap().display().to_string();
        let binary =
            Path::new(env!("CARGO_BIN_EXE_isaac")).with_file_name(name.clone() + EXE_SUFFIX);
        let mut cases = folder::scan(&path).map_or(Vec::new(), |found| found.cases);
        cases.retain(|case| case.answer.is_some());
        if cases.is_empty() || !binary.exists() {
            continue;
        }
        common::each(&mut c.benchmark_group(name), "cases", &cases, |case| {
            let input = File::open(&case.input).unwrap();
            Command::new(&binary).stdin(input).output().unwrap()
        });
    }
}

criterion_group!(name = all; config = common::criterion(); targets = rpg, maze_tower, cases);
criterion_main!(all);
