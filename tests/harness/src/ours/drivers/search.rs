//! For each of Isaac's seeds, one a line, the number of states that the solver examines.

use crate::pasted::dungeon::Dungeon;
use crate::pasted::player::Player;
use crate::pasted::solver::{Question, Solver};
use std::io;

pub fn main(seeds: &str, report: crate::Report) -> io::Result<()> {
    for seed in seeds.lines().flat_map(str::parse) {
        let dungeon = Dungeon::generate(seed).expect("the seed has a dungeon");
        let mut solver = Solver::new(&dungeon, Question::CAN_CLEAR);
        solver.wins_from(Player::AT_START);
        report(solver.states_examined().into())?;
    }
    Ok(())
}
