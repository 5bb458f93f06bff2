//! The `src/main.rs` that this program was built from.

use std::path::PathBuf;
use std::{env, fs};

const TEXT: &str = include_str!("../../../../src/main.rs");

pub fn checksum() -> u32 {
    crc32fast::hash(TEXT.as_bytes())
}

/// The nearest `src/main.rs` at or above the working folder, if its text is another.
pub fn differing_neighbour() -> Option<PathBuf> {
    let here = env::current_dir().ok()?;
    let mut paths = here.ancestors().map(|folder| folder.join("src/main.rs"));
    let path = paths.find(|path| path.is_file())?;
    let is_the_same = fs::read_to_string(&path).is_ok_and(|text| text.lines().eq(TEXT.lines()));
    (!is_the_same).then_some(path)
}
