//! Calls the inside of a pasted file, in a process of its own. The programs are in `../drivers`.

use crate::{build, run};
use anyhow::Result;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub const OUTPUTS: &str = include_str!("../drivers/outputs.rs");
pub const SEARCH: &str = include_str!("../drivers/search.rs");
pub const SLICE: &str = include_str!("../drivers/slice.rs");
pub const STAGES: &str = include_str!("../drivers/stages.rs");

/// A driver that reports nothing for this long is stopped. Each result takes microseconds.
const PATIENCE: Duration = Duration::from_secs(4);
/// So is one that takes this long in all, which is over twenty times what ours need.
pub const DEADLINE: Duration = Duration::from_secs(30);

pub struct Driver(PathBuf);

impl Driver {
    pub fn build(source: &str, driver: &str, opt_level: u8) -> Result<Driver> {
        let files = [
            ("main.rs", include_str!("../drivers/main.rs")),
            ("pasted.rs", source),
            ("driver.rs", driver),
            ("digest.rs", include_str!("digest.rs")),
        ];
        let opt_level = format!("-Copt-level={opt_level}");
        let flags = [
            &opt_level,
            "-Cdebug-assertions=no",
            "--cap-lints=allow",
            "--error-format=short",
        ];
        build::program(&files, &flags).map(Driver)
    }

    /// The numbers that it has reported. They are too few if it crashes, exits or is stopped.
    pub fn results(&self, input: &str) -> Result<Vec<u64>> {
        let file = tempfile::NamedTempFile::new()?;
        let mut command = Command::new(&self.0);
        command.arg(file.path());
        run::while_it_writes(
            command,
            input.as_bytes(),
            file.as_file(),
            [PATIENCE, DEADLINE],
        )?;
        let bytes = fs::read(file.path())?;
        let numbers = bytes.as_chunks().0.iter();
        Ok(numbers.map(|&number| u64::from_le_bytes(number)).collect())
    }
}
