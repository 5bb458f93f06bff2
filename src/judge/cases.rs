//! Pairs of an input and its answer: built in, read from a folder, or saved to one.

use super::folder;
use crate::problem::{Problem, text};
use anyhow::{Context, Result, anyhow, bail, ensure};
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

impl Case {
    pub fn new(name: &str, input: &str, answer: &str) -> Case {
        Case {
            name: name.into(),
            input: input.into(),
            answer: answer.into(),
        }
    }

    /// A valid input, answered by the submission.
    pub(super) fn solved(problem: &Problem, name: &str, input: &str) -> Result<Case> {
        let answer = (problem.run)(input.as_bytes())
            .map_err(|message| anyhow!("{name} is not valid: {message}"))?;
        Ok(Case::new(name, input, &answer))
    }

    /// Writes `stress-K.in` and `stress-K.out` for the first K that is free, and returns the former.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        let save = || {
            fs::create_dir_all(folder)?;
            for path in (1..).map(|number| folder.join(format!("stress-{number}.in"))) {
                let is_taken =
                    |extension| path.with_extension(extension).symlink_metadata().is_ok();
                if is_taken("out") || is_taken("ans") {
                    continue;
                }
                match write_new(&path, &self.input) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
                    written => written?,
                }
                write_new(&path.with_extension("out"), &self.answer)?;
                return Ok(path);
            }
            bail!("no free name is left")
        };
        save().with_context(|| format!("cannot save the case in {folder:?}"))
    }
}

fn write_new(path: &Path, content: &[u8]) -> io::Result<()> {
    File::create_new(path)?.write_all(content)
}

/// Our cases whose input the statement allows. Those with files come first, the shortest first, as
/// those are the easiest to debug. Unusual ones come last, so that a hang there hides no other.
pub fn built_in(problem: &Problem) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in BUILT_IN
        .get_dir(problem.name)
        .iter()
        .flat_map(|folder| folder.files())
    {
        let path = file.path();
        let is_input = path.extension().is_some_and(|extension| extension == "in");
        let input = file.contents_utf8();
        let input = input.filter(|input| is_input && problem.model.allows(input));
        if let Some((name, input)) = path.file_stem().zip(input) {
            let mut case = Case::solved(problem, &name.to_string_lossy(), input)?;
            if let Some(answer) = BUILT_IN.get_file(path.with_extension("out")) {
                case.answer.clear();
                text::decoded(answer.contents()).read_to_end(&mut case.answer)?;
            }
            cases.push(case);
        }
    }
    cases.sort_by_key(|case| case.input.len() + case.answer.len());
    for (name, input) in problem.model.listed_inputs() {
        let answer = problem.model.answer(&input);
        let answer = answer.with_context(|| format!("{name} has no answer"))?;
        cases.push(Case::new(&name, &input, &answer));
    }
    cases.sort_by_cached_key(|case| {
        problem
            .model
            .is_unusual(&String::from_utf8_lossy(&case.input))
    });
    Ok(cases)
}

/// What `export` did, in cases.
pub struct Exported {
    pub written: usize,
    pub already_there: usize,
}

/// Writes the built-in cases as `NAME.in` and `NAME.out`. If any of those files exists with other
/// content, it writes none.
pub fn export(problem: &Problem, folder: &Path) -> Result<Exported> {
    let cases = built_in(problem)?;
    let mut missing = Vec::new();
    for case in &cases {
        for (extension, content) in [("in", &case.input), ("out", &case.answer)] {
            let path = folder.join(format!("{}.{extension}", case.name));
            if path.symlink_metadata().is_err() {
                missing.push((&case.name, path, content));
                continue;
            }
            ensure!(
                folder::read(&path).is_ok_and(|found| found == *content),
                "{path:?} exists and differs, so nothing was written; move it, or name another folder"
            );
        }
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    for (_, path, content) in &missing {
        write_new(path, content).with_context(|| format!("cannot write {path:?}"))?;
    }
    let written = missing.iter().map(|(name, ..)| name).dedup().count();
    Ok(Exported {
        written,
        already_there: cases.len() - written,
    })
}

/// A case that is read only when its turn comes, as a folder may hold gigabytes.
pub enum Source {
    BuiltIn(Case),
    Files {
        name: String,
        input: PathBuf,
        answer: PathBuf,
    },
}

impl Source {
    pub fn name(&self) -> &str {
        match self {
            Source::BuiltIn(Case { name, .. }) | Source::Files { name, .. } => name,
        }
    }

    pub fn load(&self) -> Result<Case> {
        Ok(match self {
            Source::BuiltIn(case) => case.clone(),
            Source::Files {
                name,
                input,
                answer,
            } => Case {
                name: name.clone(),
                input: folder::read(input)?,
                answer: folder::read(answer)?,
            },
        })
    }
}

/// The cases to run.
pub struct Suite {
    pub sources: Vec<Source>,
    /// Files that look like part of a case, but belong to none.
    pub strays: Vec<String>,
}

impl Suite {
    /// The cases in a folder, or else the built-in ones. If `names` has any, only those are kept.
    pub fn new(problem: &Problem, folder: Option<&Path>, names: &[String]) -> Result<Suite> {
        let mut suite = match folder {
            Some(folder) => Suite::in_folder(folder, names)?,
            None => Suite {
                sources: built_in(problem)?
                    .into_iter()
                    .map(Source::BuiltIn)
                    .collect(),
                strays: Vec::new(),
            },
        };
        for name in names {
            let is_known = suite.sources.iter().any(|case| is_named(case.name(), name));
            ensure!(
                is_known,
                "no case is named {name:?}; --verbose lists them all"
            );
        }
        suite.sources.retain(|case| is_chosen(case.name(), names));
        Ok(suite)
    }

    fn in_folder(folder: &Path, names: &[String]) -> Result<Suite> {
        let found = folder::scan(folder)?;
        let relative = |path: &PathBuf| {
            path.strip_prefix(folder)
                .unwrap_or(path)
                .display()
                .to_string()
        };
        let strays = found.strays.iter().map(relative).collect_vec();
        ensure!(
            !found.cases.is_empty(),
            "{folder:?} holds no case: expected NAME.in with NAME.out or NAME.ans, 01 with 01.a, \
             or in/NAME with out/NAME{}",
            strays
                .iter()
                .take(5)
                .map(|name| format!("; {name:?} is in no such pair"))
                .join("")
        );
        let mut sources = Vec::new();
        for files in found.cases {
            let (name, input) = (files.name, files.input);
            match files.answer {
                Some(answer) => sources.push(Source::Files {
                    name,
                    input,
                    answer,
                }),
                None if is_chosen(&name, names) => {
                    bail!("{input:?} has no answer: no .out or .ans file goes with it")
                }
                None => {}
            }
        }
        Ok(Suite { sources, strays })
    }
}

fn is_chosen(case: &str, names: &[String]) -> bool {
    names.is_empty() || names.iter().any(|name| is_named(case, name))
}

/// A name fits the whole of a case's, its last part, or a folder of cases. `.in` may follow it, and
/// a `*` at its end stands for anything.
fn is_named(case: &str, name: &str) -> bool {
    let (case, name) = (case.to_lowercase(), name.to_lowercase().replace('\\', "/"));
    if let Some(start) = name.strip_suffix('*') {
        return case.starts_with(start);
    }
    let name = name.trim_end_matches(".in").trim_end_matches('/');
    format!("/{case}/").contains(&format!("/{name}/"))
}
