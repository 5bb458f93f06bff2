//! Binding of Isaac: the hot loop, and then stage by stage. Every time is for one seed.

use crate::{Benchmarks, checked};
use isaac::isaac::{dungeon::Dungeon, map, run, seed::Seed, solver};
use models::{isaac::spell, workloads};

const USUAL: &[&str] = &[
    "mix/generate+solve",
    "mix/solve",
    "mix/generate",
    "mix/draw",
    "mix/end-to-end",
    "hard-largest-search/solve",
];

pub fn stages(benchmarks: &mut Benchmarks) {
    let mix = workloads::mix().into_iter().map(|seed| spell(seed) + "\n");
    let mut groups = vec![("mix", mix.collect())];
    groups.extend(workloads::HARD_SEEDS.map(|(name, seed)| (name, vec![format!("{seed}\n")])));

    let text = |input: &str| input.as_bytes().to_vec();
    let seed = |input: &str| input.parse::<Seed>().expect("it was checked");
    let dungeon = |input: &str| Dungeon::generate(seed(input)).expect("it was checked");
    let parse = |input: &Vec<u8>| Seed::parse(input);
    let generate = |&seed: &Seed| Dungeon::generate(seed).map_err(drop);
    let both = |&seed: &Seed| {
        let dungeon = Dungeon::generate(seed);
        dungeon.as_ref().is_ok_and(solver::can_clear)
    };
    for (group, inputs) in &groups {
        let inputs = &checked("isaac", inputs);
        let name = |stage: &str| format!("{group}/{stage}");
        benchmarks.stage(&name("generate+solve"), USUAL, inputs, seed, both);
        benchmarks.stage(&name("solve"), USUAL, inputs, dungeon, solver::can_clear);
        benchmarks.stage(&name("generate"), USUAL, inputs, seed, generate);
        benchmarks.stage(&name("parse"), USUAL, inputs, text, parse);
        benchmarks.stage(&name("draw"), USUAL, inputs, dungeon, map::draw);
        benchmarks.stage(&name("end-to-end"), USUAL, inputs, text, |input| run(input));
    }
}
