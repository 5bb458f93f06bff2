//! One case: an input with an answer, a snapshot, or both.

use crate::snapshot;
use anyhow::{Result, anyhow, bail};
use casebook::failure::Failure;
use casebook::folder::{self, Files, must_be_refused};
use casebook::solution::Solution;
use std::fs;
use std::sync::OnceLock;

pub struct Case {
    pub files: Files,
    /// Its own test and the paste test both ask for it.
    result: OnceLock<Result<String>>,
}

impl Case {
    pub fn new(files: Files) -> Case {
        Case {
            files,
            result: OnceLock::new(),
        }
    }

    pub fn has_run(&self) -> bool {
        self.result.get().is_some()
    }

    /// Returns the checker's message, if there is one.
    pub fn check(&self, solution: &Solution) -> Result<String> {
        match self.result.get_or_init(|| self.run(solution)) {
            Ok(message) => Ok(message.clone()),
            Err(error) => match error.downcast_ref::<Failure>() {
                Some(failure) => Err(failure.clone().into()),
                None => Err(anyhow!("{error:#}")),
            },
        }
    }

    /// An answer is judged on the input as a judge would hold it, whatever editor saved it. A
    /// snapshot is of a run on the file's very bytes, so it can pin how odd input is handled.
    fn run(&self, solution: &Solution) -> Result<String> {
        let Files { name, input, .. } = &self.files;
        let has_snapshot = snapshot::path(&solution.problem.name, name).exists();
        let (text, bytes) = (folder::read(input)?, fs::read(input)?);
        let Some(answer) = &self.files.answer else {
            let run = if must_be_refused(name) {
                solution.refuse(&bytes)?
            } else {
                solution.run(&bytes)?
            };
            let may_be_a_refusal = run.code() == Some(1) && (must_be_refused(name) || has_snapshot);
            if run.code() != Some(0) && !may_be_a_refusal {
                bail!(Failure::crash(&bytes, &run));
            }
            snapshot::check(solution, &self.files, &bytes, &run)?;
            return Ok(String::new());
        };
        let answer = match models::named(&solution.problem.name) {
            Some(_) => folder::read_answer(answer)?,
            None => folder::read(answer)?,
        };
        let mut pass = solution.judge(&text, &answer)?;
        if has_snapshot {
            if text != bytes {
                pass.run = solution.judge(&bytes, &answer)?.run;
            }
            snapshot::check(solution, &self.files, &bytes, &pass.run)?;
        }
        Ok(pass.message)
    }
}
