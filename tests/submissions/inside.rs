//! All that these tests call inside Isaac's file. `src/build.rs` tries whether it compiles, as Cargo
//! would otherwise refuse to run any test once an edit has renamed one of those things.

use super::pasted::dungeon::{Dungeon, Kind, Room};
use super::pasted::{map, seed::Seed};
use std::error::Error;

pub fn spelt(seed: u64) -> String {
    Seed(seed).to_string()
}

/// By both ways of reading a seed.
pub fn reads_as(text: &str, seed: u64) -> bool {
    Seed::parse(text.as_bytes()) == Ok(Seed(seed)) && text.parse() == Ok(Seed(seed))
}

pub fn map_of(seed: u64) -> String {
    map::draw(&Dungeon::generate(Seed(seed)).unwrap())
}

/// The row, the column and the letter of each room that the dungeon lists.
pub fn rooms_of(seed: u64) -> Vec<(i32, i32, char)> {
    let listed = |room: Room| {
        assert_eq!(room.required_attack.is_some(), room.kind == Kind::Normal);
        let letter = b"R0BXTMDASC"[room.kind as usize] + room.required_attack.unwrap_or(0);
        (room.position.row, room.position.column, char::from(letter))
    };
    let dungeon = Dungeon::generate(Seed(seed)).unwrap();
    dungeon.rooms().map(listed).collect()
}

pub fn n_of(seed: &str) -> Result<usize, Box<dyn Error + Send + Sync>> {
    Ok(Dungeon::generate(seed.parse()?)?.n())
}

/// Seeds go in sets, and can be sorted.
const _: fn(Seed) = |seed| {
    fn is_a_key(_: impl Ord + std::hash::Hash) {}
    is_a_key(seed);
};
