//! A problem's checker, interactor, generator or brute force. Its faults are never put down to the
//! solution.

use super::said::{Opinion, Said};
use crate::build::{Compiler, cpp};
use crate::files::data::Data;
use crate::problem::settings::{Convention, Role};
use crate::problem::{self, Problem};
use crate::run::signals::Interrupted;
use crate::run::{self, Limits};
use anyhow::{Context, Result, bail, ensure};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const SCRIPTS: [&str; 8] = [".py", ".sh", ".js", ".rb", ".pl", ".lua", ".java", ".jar"];

/// The error when a generator or a brute force has failed.
#[derive(Debug)]
pub struct HelperFault {
    pub said: Said,
    pub input: Data,
}

pub struct Helper {
    pub(crate) role: Role,
    pub(crate) limits: Limits,
    program: PathBuf,
    /// Those before the judge's arguments, and those after.
    arguments: [Vec<String>; 2],
    folder: PathBuf,
}

impl Helper {
    /// `None` if the settings name no such command. Rust or C++ is built first.
    pub fn new(role: Role, problem: &Problem, compiler: &Compiler) -> Result<Option<Helper>> {
        let Some(words @ [first, arguments @ ..]) = compiler.settings.words_of(role) else {
            return Ok(None);
        };
        let (folder, time_limit) = (problem.folder(), compiler.settings.time_limit());
        // An interpreter that misses its script exits as a checker that rejects does.
        for script in arguments.iter().filter(|word| is_a_script(word)) {
            let file = folder.join(script);
            ensure!(
                file.exists(),
                "the {role} is at fault: cannot find {}",
                problem::shown(&file)
            );
        }
        let file = folder.join(first);
        let (path, paths) = (
            problem::shown(&file),
            words.iter().map(|word| folder.join(word)),
        );
        let cpp_files: Vec<PathBuf> = paths.take_while(|path| cpp::is_source(path)).collect();
        let program = if !cpp_files.is_empty() {
            cpp::program(&cpp_files, &folder)
        } else if file.is_dir() {
            cpp_files_in(&file).and_then(|files| cpp::program(&files, &folder))
        } else if file.extension() == Some("rs".as_ref()) {
            problem::read(&path).and_then(|source| compiler.helper(&path, &source))
        } else if first.contains(['/', '\\'])
            || file.is_file()
            || folder.join(first.clone() + EXE_SUFFIX).is_file()
        {
            Ok(file.clone())
        } else {
            Ok(first.into())
        };
        let mut before = words[cpp_files.len().max(1)..].to_vec();
        // The words after a Kattis validator's own files are its flags.
        let is_a_validator = compiler.settings.convention == Convention::Kattis
            && matches!(role, Role::Checker | Role::Interactor);
        let is_its_own = file.exists() && file.starts_with(&folder);
        let after = match before.iter().position(|word| is_a_script(word)) {
            Some(script) if is_a_validator => before.split_off(script + 1),
            None if is_a_validator && is_its_own => before.split_off(0),
            _ => Vec::new(),
        };
        let [least, most] = [10, 20].map(Duration::from_secs);
        Ok(Some(Helper {
            role,
            limits: Limits::of_time((5 * time_limit).clamp(least, most).max(time_limit)),
            program: program.with_context(|| format!("the {role} is at fault"))?,
            arguments: [before, after],
            folder,
        }))
    }

    pub(crate) fn command(&self, arguments: &[OsString]) -> Command {
        let mut command = Command::new(&self.program);
        let [before, after] = &self.arguments;
        command.args(before).args(arguments).args(after);
        command.current_dir(&self.folder);
        command
    }

    /// Names the helper in the error of starting it.
    pub(crate) fn started<T>(&self, result: Result<T>) -> Result<T> {
        match result {
            Err(error) if !error.is::<Interrupted>() => Err(error.context(format!(
                r#"the {} is at fault (name a script as in ["python3", "a.py"])"#,
                self.role
            ))),
            result => result,
        }
    }

    /// What it prints, if it ends well.
    pub(crate) fn output(&self, arguments: &[OsString], input: &Data) -> Result<Data> {
        let run = self.started(run::run(&self.command(arguments), input, self.limits))?;
        if run.code() == Some(0) && !run.has_crashed()? {
            return run.stdout.cleaned();
        }
        let said = Said::new(
            self.role,
            Opinion::Crashed,
            run.ending,
            &[&run.stderr.bytes()?],
        );
        bail!(HelperFault {
            said,
            input: input.clone()
        })
    }
}

fn cpp_files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = folder.read_dir()?.flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> = files.filter(|file| cpp::is_source(file)).collect();
    ensure!(
        !files.is_empty(),
        "{} holds no C++ file",
        problem::shown(folder)
    );
    files.sort();
    Ok(files)
}

/// Not a flag, nor the text of a command.
fn is_a_script(word: &str) -> bool {
    let is_a_name = !word.starts_with('-') && !word.contains(char::is_whitespace);
    is_a_name && SCRIPTS.iter().any(|extension| word.ends_with(extension))
}
