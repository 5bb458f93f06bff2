//! The reference models: Isaac's stage by stage, and every problem's beside its submission.

mod common;

use common::each;
use criterion::{Criterion, criterion_group, criterion_main};
use isaac::problem::{Model, nth_input};
use isaac::reference::PROBLEMS;
use isaac::reference::isaac::{self as model, play::Game, rules::Rules, settle::settle};

/// Every time is for one seed.
fn isaac_by_stage(c: &mut Criterion) {
    let rules = Rules::default();
    for (name, seeds) in common::seed_groups() {
        let inputs: Vec<_> = seeds.iter().map(|seed| format!("{seed}\n")).collect();
        let dungeons: Vec<_> = seeds
            .iter()
            .flat_map(|seed| model::dungeon_of(seed.0))
            .collect();
        let group = &mut c.benchmark_group(format!("{name}/reference"));
        each(group, "generate", &seeds, |seed| model::dungeon_of(seed.0));
        each(group, "settle", &dungeons, |dungeon| {
            settle(dungeon, &rules)
        });
        each(group, "solve", &dungeons, |dungeon| {
            Game::new(dungeon, &rules).can_clear()
        });
        each(group, "draw", &dungeons, |dungeon| {
            model::draw(dungeon, &rules)
        });
        each(group, "end-to-end", &inputs, |input| {
            model::Isaac.answer(input)
        });
    }
}

/// Every time is for one random input of the judge's largest size.
fn end_to_end(c: &mut Criterion) {
    for problem in PROBLEMS {
        let inputs: Vec<_> = (0..20)
            .map(|seed| nth_input(problem.model, seed, 99))
            .collect();
        let group = &mut c.benchmark_group(problem.name);
        each(group, "submission", &inputs, |input| {
            (problem.run)(input.as_bytes())
        });
        each(group, "reference", &inputs, |input| {
            problem.model.answer(input)
        });
    }
}

criterion_group!(name = all; config = common::criterion(); targets = isaac_by_stage, end_to_end);
criterion_main!(all);
