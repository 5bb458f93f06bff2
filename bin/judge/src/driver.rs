//! Calls the inside of a pasted file, in a process of its own. A driver is a module with a `main`
//! that `../drivers/main.rs` calls.

use crate::build::Compiler;
use crate::data::Data;
use crate::run::{self, Limits};
use crate::temporary;
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// A driver that reports nothing for this long is stopped. Each result takes microseconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(4);
/// So is one that takes this long in all, which is over twenty times what ours need.
pub const DEADLINE: Duration = Duration::from_secs(30);

pub struct Driver(PathBuf);

impl Driver {
    /// `modules` are `driver.rs` and any that it names. The error is a `CompileError` if the pasted
    /// file lacks what they call.
    pub fn build(
        compiler: &Compiler,
        source: &str,
        modules: &[(&str, &str)],
        opt_level: u8,
    ) -> Result<Driver> {
        let files = [
            ("main.rs", include_str!("../drivers/main.rs")),
            ("pasted.rs", source),
        ];
        let opt_level = format!("-Copt-level={opt_level}");
        let flags = [
            &opt_level,
            "-Cdebug-assertions=no",
            "--cap-lints=allow",
            "--error-format=short",
        ];
        compiler
            .program(&[&files, modules].concat(), &flags)
            .map(Driver)
    }

    /// The numbers that it has reported. They are too few if it crashes, exits or is stopped.
    pub fn results(&self, input: &str) -> Result<Vec<u64>> {
        let (results, folder) = (Data::of("")?, temporary::folder()?);
        let mut command = Command::new(&self.0);
        command.arg(results.path()).current_dir(&folder);
        let limits = Limits::of_time(DEADLINE);
        run::run_while_it_writes(
            &command,
            &Data::of(input)?,
            limits,
            &results,
            LONGEST_SILENCE,
        )?;
        let bytes = results.bytes()?;
        let numbers = bytes.as_chunks().0.iter();
        Ok(numbers.map(|&number| u64::from_le_bytes(number)).collect())
    }
}
