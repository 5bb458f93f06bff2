//! Cases for the benchmarks of whole processes. Only a program that has passed them is timed.

use crate::folder;
use crate::package::shown;
use crate::solution::Solution;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::{NamedTempFile, TempPath};

pub struct TimedCase {
    pub name: String,
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
    file: TempPath,
}

impl TimedCase {
    pub fn new(name: &str, input: &[u8]) -> Result<TimedCase> {
        let mut file = NamedTempFile::new()?;
        file.write_all(input)?;
        Ok(TimedCase {
            name: name.into(),
            input: input.into(),
            answer: None,
            file: file.into_temp_path(),
        })
    }

    /// Judges a solution on it, and returns the processor time that it took.
    pub fn judge(&self, solution: &Solution) -> Result<Duration> {
        let run = match &self.answer {
            Some(answer) => solution.judge(&self.input, answer).map(|pass| pass.run),
            None => solution.finish(&self.input),
        };
        let run = run.with_context(|| format!("it fails {}", self.name))?;
        Ok(run.cpu_time)
    }

    /// One run with no watch on it, which would be timed too.
    pub fn run(&self, program: &Path) -> Result<()> {
        let mut command = Command::new(program);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let (status, name) = (command.stdin(File::open(&self.file)?).status()?, &self.name);
        ensure!(
            status.success(),
            "it passed {name}, and now ends with {status}"
        );
        Ok(())
    }
}

/// The cases that have an answer, the slowest first, if the solution passes them all. With none
/// such, inputs alone will do.
pub fn passed_cases(solution: &Solution) -> Result<Vec<TimedCase>> {
    let folder = solution.problem.folder();
    let mut all = folder::scan(&folder)?.cases;
    if all.iter().any(|files| files.answer.is_some()) {
        all.retain(|files| files.answer.is_some());
    }
    ensure!(!all.is_empty(), "{} holds no case", shown(&folder));
    let mut cases = Vec::new();
    for files in all {
        let mut case = TimedCase::new(&files.name, &folder::read(&files.input)?)?;
        case.answer = files.answer.as_deref().map(folder::read).transpose()?;
        cases.push((case.judge(solution)?, case));
    }
    cases.sort_by_key(|&(time, _)| std::cmp::Reverse(time));
    Ok(cases.into_iter().map(|(_, case)| case).collect())
}
