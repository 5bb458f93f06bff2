//! A problem's checker, generator or brute force. Its faults are never put down to the solution.

use crate::package::{Problem, shown};
use crate::run::{self, Run};
use crate::{build, failure};
use anyhow::{Context, Result, anyhow};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

pub struct Helper {
    /// What messages call it.
    role: &'static str,
    program: PathBuf,
    arguments: Vec<String>,
    folder: PathBuf,
    deadline: Duration,
}

impl Helper {
    /// `None` if the settings name no such command. A Rust file is built first.
    pub fn new(
        role: &'static str,
        words: Option<&[String]>,
        problem: &Problem,
    ) -> Result<Option<Helper>> {
        let Some([first, arguments @ ..]) = words else {
            return Ok(None);
        };
        let (folder, time_limit) = (problem.folder(), problem.settings()?.time_limit());
        let program = if first.ends_with(".rs") {
            let path = shown(&folder.join(first));
            let built = crate::package::read(&path).and_then(|source| build::alone(&path, &source));
            built.with_context(|| format!("the {role} is at fault"))?
        } else if first.contains(['/', '\\']) || folder.join(first).is_file() {
            folder.join(first)
        } else {
            first.into()
        };
        let [least, most] = [10, 20].map(Duration::from_secs);
        Ok(Some(Helper {
            role,
            program,
            arguments: arguments.into(),
            folder,
            deadline: (5 * time_limit).clamp(least, most).max(time_limit),
        }))
    }

    pub fn run(&self, arguments: &[&OsStr], input: &[u8]) -> Result<Run> {
        let (mut command, role) = (Command::new(&self.program), self.role);
        command.args(&self.arguments).args(arguments);
        command.current_dir(&self.folder);
        run::within(command, input, self.deadline).with_context(|| {
            format!(r#"the {role} is at fault (name a script as in ["python3", "a.py"])"#)
        })
    }

    /// The error for a run that went wrong.
    pub fn fault(&self, run: &Run) -> anyhow::Error {
        let (role, stderr) = (self.role, failure::end_of("stderr", &run.stderr));
        anyhow!("the {role} is at fault: it {}{stderr}", run.outcome())
    }

    /// What it prints, if it ends well.
    pub fn output(&self, arguments: &[&OsStr], input: &[u8]) -> Result<Vec<u8>> {
        let run = self.run(arguments, input)?;
        if run.code() != Some(0) {
            return Err(self.fault(&run));
        }
        Ok(run.stdout)
    }
}
