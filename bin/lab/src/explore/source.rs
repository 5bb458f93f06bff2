//! The `src/main.rs` that this program was built from.

use std::path::{Path, PathBuf};
use std::{env, fs};

const TEXT: &str = include_str!("../../../../src/main.rs");

pub fn checksum() -> u32 {
    crc32fast::hash(TEXT.as_bytes())
}

/// The nearest `src/main.rs` of Isaac's at or above the working folder, if its text is another.
pub fn differing_neighbour() -> Option<PathBuf> {
    let isaacs = |folder: &Path| {
        let path = folder.join("src/main.rs");
        let text = String::from_utf8_lossy(&fs::read(&path).ok()?).into_owned();
        (folder.join("cases/isaac").is_dir() || text.contains("mod dungeon"))
            .then_some((path, text))
    };
    let (path, text) = env::current_dir().ok()?.ancestors().find_map(isaacs)?;
    (!text.lines().eq(TEXT.lines())).then_some(path)
}
