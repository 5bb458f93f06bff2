//! The digest of Isaac's dungeons and verdicts in each block of a slice. The input is the slice,
//! the first block, and the step from block to block.

use crate::digest::{self, Digest};
use crate::pasted::dungeon::{Dungeon, Kind, Position};
use crate::pasted::seed::Seed;
use crate::pasted::solver;
use std::io;

pub fn main(input: &str, report: crate::Report) -> io::Result<()> {
    let numbers: Vec<u64> = input.split_whitespace().flat_map(str::parse).collect();
    let (slice, first, step) = (numbers[0], numbers[1], numbers[2]);
    for block in (first..digest::BLOCKS).step_by(step as usize) {
        let mut sum = Digest::default();
        for s1 in digest::block(slice, block) {
            sum.add_answer(s1, Dungeon::generate(Seed(s1)).as_ref().ok().map(answer));
        }
        report(sum.0)?;
    }
    Ok(())
}

fn answer(dungeon: &Dungeon) -> (Digest, bool) {
    let cell = |at: Position| (at.row, at.column);
    let mut digest = Digest::default();
    for room in dungeon.rooms() {
        digest.add_room(cell(room.position), letter(room.kind), room.required_attack);
    }
    let passages = dungeon.passages();
    passages.for_each(|(one, other)| digest.add_passage(cell(one), cell(other)));
    (digest, solver::can_clear(dungeon))
}

fn letter(kind: Kind) -> char {
    match kind {
        Kind::Start => 'R',
        Kind::Normal => '0',
        Kind::Boss => 'B',
        Kind::Secret => 'X',
        Kind::Treasure => 'T',
        Kind::Shop => 'M',
        Kind::Devil => 'D',
        Kind::Angel => 'A',
        Kind::Sacrifice => 'S',
        Kind::Curse => 'C',
    }
}
