//! Binding of Isaac, as the statement tells it.

mod bits;
mod draw;
pub mod dungeon;
pub mod generate;
pub mod inputs;
pub mod play;
pub mod proof;
pub mod random;
pub mod rules;

pub use draw::draw;
pub use generate::dungeon_of;

use crate::{Model, Random};
use dungeon::Dungeon;
use rules::Rules;

pub struct Isaac;

const DIGITS: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The seed whose digits have this value.
pub fn spell(value: u64) -> String {
    let digit = |place: u32| DIGITS[(value / 36_u64.pow(place) % 36) as usize] as char;
    let mut seed: String = (0..8).rev().map(digit).collect();
    seed.insert(4, '-');
    seed
}

/// The value of the input's eight digits, whatever stands between them.
pub fn value(input: &str) -> Option<u64> {
    let digits: String = input.chars().filter(char::is_ascii_alphanumeric).collect();
    (digits.len() == 8).then(|| u64::from_str_radix(&digits, 36).ok())?
}

pub fn can_clear(dungeon: &Dungeon) -> bool {
    proof::prove(dungeon, &Rules::STATEMENT).is_a_win()
}

pub fn verdict(is_clear: bool) -> &'static str {
    if is_clear { "CLEAR" } else { "GAME OVER" }
}

pub fn output(is_clear: bool, dungeon: &Dungeon) -> String {
    format!("{}\n{}", verdict(is_clear), draw(dungeon))
}

impl Model for Isaac {
    fn answer(&self, input: &str) -> Option<String> {
        let dungeon = dungeon_of(value(input)?)?;
        Some(output(can_clear(&dungeon), &dungeon))
    }

    /// Published solutions differ on whether exactly 2^31 is reduced.
    fn allows(&self, input: &str) -> bool {
        value(input).is_some_and(|seed| {
            input == spell(seed) + "\n" && seed != random::M && dungeon_of(seed).is_some()
        })
    }

    fn random_input(&self, random: &mut Random, _size: usize) -> String {
        inputs::random(random)
    }

    fn smaller_inputs(&self, input: &str) -> Vec<String> {
        value(input).map_or_else(Vec::new, inputs::smaller)
    }
}
