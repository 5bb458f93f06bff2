//! Whether Isaac's file is the code that was last checked on all 2^31 states.

use anyhow::{Result, ensure};
use casebook::digest::Digest;
use casebook::package::{self, Problem};

pub const FILE: &str = "cases/isaac/checked.txt";

/// Comment lines, blank lines and indentation do not count.
pub fn fingerprint(source: &str) -> String {
    let lines = source.lines().map(str::trim);
    let code = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
    format!("{:016x}", Digest::of_lines(code).0)
}

pub fn check(isaac: &Problem) -> Result<()> {
    let fingerprint = fingerprint(&isaac.source()?);
    ensure!(
        package::read(FILE).is_ok_and(|text| text.trim() == fingerprint),
        "{} has changed since it was checked on all 2^31 states; `cargo every-answer` checks it again",
        isaac.path
    );
    Ok(())
}
