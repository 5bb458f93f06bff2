//! Pairs of an input and its answer: built in, read from a folder, or saved to one.

use crate::problem::Problem;
use anyhow::{Context, Result, anyhow, bail, ensure};
use include_dir::{Dir, include_dir};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

impl Case {
    /// A valid input, answered by the submission.
    pub(super) fn solved(problem: &Problem, name: String, input: String) -> Result<Case> {
        let answer = (problem.run)(input.as_bytes())
            .map_err(|message| anyhow!("{name} is not valid: {message}"))?;
        Ok(Case {
            name,
            input: input.into(),
            answer: answer.into(),
        })
    }

    /// Writes `stress-K.in` and `stress-K.out` for the first K that is free, and returns the first path.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        let save = || {
            fs::create_dir_all(folder)?;
            for path in (1..).map(|number| folder.join(format!("stress-{number}.in"))) {
                if ANSWER_EXTENSIONS
                    .iter()
                    .any(|extension| path.with_extension(extension).symlink_metadata().is_ok())
                {
                    continue;
                }
                match File::create_new(&path) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                    file => file?.write_all(&self.input)?,
                }
                File::create_new(path.with_extension("out"))?.write_all(&self.answer)?;
                return Ok(path);
            }
            bail!("no free name is left")
        };
        save().with_context(|| format!("cannot save the case in {folder:?}"))
    }
}

/// Our cases whose input the statement allows, the shortest first: those are the easiest to debug.
pub fn built_in(problem: &Problem) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in BUILT_IN
        .get_dir(problem.name)
        .iter()
        .flat_map(|folder| folder.files())
    {
        let path = file.path();
        let input = file
            .contents_utf8()
            .filter(|input| is_input(path) && problem.model.allows(input));
        if let Some((name, input)) = path.file_stem().zip(input) {
            let mut case = Case::solved(problem, name.to_string_lossy().into(), input.into())?;
            if let Some(answer) = BUILT_IN.get_file(path.with_extension("out")) {
                case.answer = answer.contents().into();
            }
            cases.push(case);
        }
    }
    cases.sort_by_key(|case| case.input.len() + case.answer.len());
    Ok(cases)
}

/// Every `NAME.in` in the folder and below it, with its `NAME.out` or `NAME.ans`, in order of name.
pub fn in_folder(folder: &Path) -> Result<Vec<Case>> {
    let read = |path: &Path| {
        ensure!(path.is_file(), "{path:?} is not a regular file");
        fs::read(path).with_context(|| format!("cannot read {path:?}"))
    };
    ensure!(folder.is_dir(), "{folder:?} is not a folder");
    let mut cases = Vec::new();
    for entry in walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
    {
        let path = entry
            .with_context(|| format!("cannot list {folder:?}"))?
            .into_path();
        if is_input(&path) && !path.is_dir() {
            let answer = ANSWER_EXTENSIONS
                .iter()
                .map(|extension| path.with_extension(extension))
                .find(|path| path.exists());
            let answer = answer.with_context(|| {
                format!("{path:?} has no answer: no .out or .ans file lies beside it")
            })?;
            let name = path
                .strip_prefix(folder)?
                .with_extension("")
                .to_string_lossy()
                .into();
            // An editor's BOM is no part of the answer.
            let answer = read(&answer)?;
            let answer = answer
                .strip_prefix("\u{FEFF}".as_bytes())
                .unwrap_or(&answer)
                .to_vec();
            cases.push(Case {
                name,
                input: read(&path)?,
                answer,
            });
        }
    }
    ensure!(
        !cases.is_empty(),
        "{folder:?} holds no case: expected NAME.in with NAME.out or NAME.ans"
    );
    Ok(cases)
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "in")
}
