//! Binding of Isaac: the hot loop, and then stage by stage.

use crate::pasted::{dungeon::Dungeon, map, run, seed::Seed, solver};
use crate::{job, Job};

fn hot_loop(&seed: &Seed) -> bool {
    let dungeon = Dungeon::generate(seed);
    dungeon.as_ref().is_ok_and(solver::can_clear)
}

pub fn stage(name: &str, inputs: impl Iterator<Item = Vec<u8>>) -> Job {
    let seed = |input: Vec<u8>| Seed::parse(&input).expect("it was checked");
    let dungeon = |input: Vec<u8>| Dungeon::generate(seed(input)).expect("it was checked");
    let generate = |&seed: &Seed| Dungeon::generate(seed).map_err(drop);
    match name {
        "generate+solve" => job(inputs.map(seed), hot_loop),
        "solve" => job(inputs.map(dungeon), solver::can_clear),
        "generate" => job(inputs.map(seed), generate),
        "parse" => job(inputs, |input| Seed::parse(input)),
        "draw" => job(inputs.map(dungeon), map::draw),
        "end-to-end" => job(inputs, |input| run(input)),
        _ => panic!("there is no stage {name}"),
    }
}
