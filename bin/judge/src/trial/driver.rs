//! Calls the inside of a pasted file, in a process of its own. A driver is a module with a `main`
//! that `drivers/main.rs` calls.

use crate::build::Compiler;
use crate::files::data::Data;
use crate::files::temporary;
use crate::run::{self, Limits};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// A driver that reports nothing for this long is stopped. Each result takes microseconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(4);
/// So is one that takes this long in all, which is over twenty times what ours need.
pub const DEADLINE: Duration = Duration::from_secs(30);

/// A module's name, and its text.
pub type Module = (&'static str, &'static str);

/// With one unit of code, building takes the least processor time.
const FLAGS: [&str; 4] = [
    "-Copt-level=3",
    "-Ccodegen-units=1",
    "--cap-lints=allow",
    "--error-format=short",
];

#[derive(Clone)]
pub struct Driver {
    pub name: &'static str,
    program: PathBuf,
    /// Among the program's drivers.
    place: usize,
}

impl Driver {
    /// These drivers in one program, with the `others` that they use. The error is a `CompileError` if
    /// the pasted file lacks what they call.
    pub fn build(
        compiler: &Compiler,
        source: &str,
        drivers: &[Module],
        others: &[Module],
    ) -> Result<Vec<Driver>> {
        let modules = [drivers, others].concat();
        let mains: String = drivers
            .iter()
            .map(|(name, _)| format!("{name}::main,"))
            .collect();
        let mut list = format!("const DRIVERS: &[Driver] = &[{mains}];");
        list.extend(modules.iter().map(|(name, _)| format!("mod {name};")));
        let names: Vec<_> = modules
            .iter()
            .map(|(name, _)| format!("{name}.rs"))
            .collect();
        let mut files = vec![
            ("main.rs", include_str!("../../drivers/main.rs")),
            ("pasted.rs", source),
            ("modules.rs", &list),
        ];
        files.extend(
            names
                .iter()
                .zip(&modules)
                .map(|(name, (_, text))| (name.as_str(), *text)),
        );
        let program = compiler.program(&files, &FLAGS)?;
        let driver = |(place, &(name, _)): (usize, &Module)| Driver {
            name,
            program: program.clone(),
            place,
        };
        Ok(drivers.iter().enumerate().map(driver).collect())
    }

    /// The numbers that it has reported. They are too few if it crashes, exits or is stopped.
    pub fn results(&self, input: &str) -> Result<Vec<u64>> {
        let (results, folder) = (Data::of("")?, temporary::folder()?);
        let mut command = Command::new(&self.program);
        command
            .arg(self.place.to_string())
            .arg(results.path())
            .current_dir(&folder);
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
