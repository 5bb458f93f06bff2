//! The digests of every answer, which `cases/isaac/digests.txt` holds.
//!
//! This file is also built with bare `rustc`, beside a pasted file, so it uses std alone.
//! Its arithmetic is all on `u64`, and so the same on every system.

/// A slice is the values of S1 that leave one remainder by this prime. So each has about a million
/// seeds, spread over the whole range and over every pattern of low bits.
pub const SLICES: u64 = 2039;
const STATES: u64 = 1 << 31;
/// A slice is worked through in blocks of so many seeds, few enough to be tried one by one.
const BLOCK: u64 = 128;
pub const BLOCKS: u64 = STATES / (BLOCK * SLICES) + 1;

/// A (row, column) of the board.
type Cell = (i32, i32);

/// The seeds of a block, in order. The digests of a slice's blocks add up to its own.
pub fn block(slice: u64, block: u64) -> impl Iterator<Item = u64> {
    let first = slice + block * BLOCK * SLICES;
    (first..STATES.min(first + BLOCK * SLICES)).step_by(SLICES as usize)
}

/// A sum of scrambled facts, so that their order does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(pub u64);

impl Digest {
    /// `letter` is that of the room's kind on the map, and `0` for any normal room.
    pub fn add_room(&mut self, at: Cell, letter: char, required_attack: Option<u8>) {
        let required = required_attack.map_or(0, |attack| u64::from(attack) + 1);
        self.add(number_of(at) | u64::from(letter) << 32 | required << 48);
    }

    pub fn add_passage(&mut self, one: Cell, other: Cell) {
        let (one, other) = (number_of(one), number_of(other));
        self.add(one.min(other) | one.max(other) << 16);
    }

    /// A seed with the digest of its dungeon, and whether that can be cleared, unless it has none.
    pub fn add_answer(&mut self, s1: u64, answer: Option<(Digest, bool)>) {
        let (dungeon, verdict) = match answer {
            Some((dungeon, is_clear)) => (dungeon.0, 1 + u64::from(is_clear)),
            None => (0, 0),
        };
        self.add(dungeon ^ scrambled(s1 | verdict << 32));
    }

    pub fn plus(self, other: Digest) -> Digest {
        Digest(self.0.wrapping_add(other.0))
    }

    fn add(&mut self, fact: u64) {
        *self = self.plus(Digest(scrambled(fact)));
    }
}

fn number_of((row, column): Cell) -> u64 {
    u64::from(row as u8) << 8 | u64::from(column as u8)
}

/// The mixing step of SplitMix64. No two numbers give the same result.
pub fn scrambled(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// Of a source file. Comment lines, blank lines and indentation do not count.
pub fn fingerprint(source: &str) -> String {
    let lines = source.lines().map(str::trim);
    let code = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
    let bytes = code.flat_map(|line| line.bytes().chain(Some(b'\n')));
    let sum = bytes.fold(0, |state, byte| scrambled(state ^ u64::from(byte)));
    format!("{sum:016x}")
}

/// The text of a file of digests: a line for each slice, in order.
pub fn file(digests: impl Iterator<Item = Digest>) -> String {
    let line = |(slice, Digest(sum)): (usize, Digest)| format!("{slice} {sum:016x}\n");
    digests.enumerate().map(line).collect()
}

pub fn parse(file: &str) -> Result<Vec<Digest>, String> {
    let read = |(slice, text): (u64, &str)| {
        let digits = text.strip_prefix(&format!("{slice} "));
        let digits = digits.filter(|digits| digits.len() == 16 && slice < SLICES);
        let digest = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        let complaint = || format!("line {} is not the digest of slice {slice}", slice + 1);
        digest.map(Digest).ok_or_else(complaint)
    };
    (0..).zip(file.lines()).map(read).collect()
}
