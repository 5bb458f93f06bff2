//! RPG and the maze, which have the same two stages.

use crate::pasted::{parse, run, solve};
use crate::{job, Job};

pub fn stage(name: &str, inputs: impl Iterator<Item = Vec<u8>>) -> Job {
    let parsed = |input: &Vec<u8>| parse(&input[..], false).expect("it was checked");
    match name {
        "solve" => job(inputs.map(|input| parsed(&input)), |game| solve(game)),
        "parse" => job(inputs, parsed),
        "end-to-end" => job(inputs, |input| run(input)),
        _ => panic!("there is no stage {name}"),
    }
}
