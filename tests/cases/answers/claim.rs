//! Whether `src/main.rs` is the code that was last checked on all 2^31 states.

use super::digest::Digest;
use std::{fs, io};

pub const FILE: &str = "cases/isaac/checked.txt";
pub const NOTICE: &str = "note: src/main.rs has changed since it was checked on all 2^31 states; \
    `cargo every-answer` renews that claim";

/// Of the code as it was compiled. Comment lines, blank lines and indentation do not count.
pub fn fingerprint() -> String {
    let lines = include_str!("../../../src/main.rs").lines().map(str::trim);
    let code = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
    format!("{:016x}", Digest::of_lines(code).0)
}

pub fn holds() -> bool {
    super::read(FILE).is_ok_and(|text| text.trim() == fingerprint())
}

pub fn renew() -> io::Result<()> {
    fs::write(super::in_package(FILE), fingerprint() + "\n")
}
