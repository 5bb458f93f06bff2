//! Whether Isaac's file is the code that was last checked on all 2^31 states.

use anyhow::{Result, ensure};
use judge::problem::{self, Problem};
use models::digest::fingerprint;

pub const FILE: &str = "cases/isaac/checked.txt";

pub fn check(isaac: &Problem) -> Result<()> {
    let fingerprint = fingerprint(&isaac.source()?);
    ensure!(
        problem::read(FILE).is_ok_and(|text| text.trim() == fingerprint),
        "{} has changed since it was checked on all 2^31 states; `cargo every-answer` checks it again",
        isaac.path
    );
    Ok(())
}
