//! Pairs of an input and its answer: the built-in ones, and saving any to a folder.

use crate::problem::Problem;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge::files::saving;
use judge::problem::folder;
use std::fs;
use std::path::Path;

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

    /// A valid input, answered by the model.
    pub fn solved(problem: &Problem, name: &str, input: &str) -> Result<Case> {
        let answer = problem.model.answer(input);
        let answer = answer.with_context(|| format!("{name} has no answer"))?;
        Ok(Case::new(name, input, &answer))
    }
}

/// Our cases whose input the statement allows. Those with files come first, the shortest first, as
/// those are the easiest to debug. Unusual ones come last, so that a hang there hides no other.
pub fn built_in(problem: &Problem) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for file in problem.files.files() {
        let path = file.path();
        let is_input = path.extension().is_some_and(|extension| extension == "in");
        let input = file.contents_utf8();
        let input = input.filter(|input| is_input && problem.model.allows(input));
        if let Some((name, input)) = path.file_stem().zip(input) {
            cases.push(Case::solved(problem, &name.to_string_lossy(), input)?);
        }
    }
    cases.sort_by_key(|case| case.input.len() + case.answer.len());
    for (name, input) in problem.listed_inputs() {
        cases.push(Case::solved(problem, &name, &input)?);
    }
    let model = problem.model;
    cases.sort_by_cached_key(|case| model.is_unusual(&String::from_utf8_lossy(&case.input)));
    Ok(cases)
}

/// Writes the built-in cases as `NAME.in` and `NAME.out`, or none if any of those files exists with
/// other content. Returns how many cases it wrote, and how many were there already.
pub fn export(problem: &Problem, folder: &Path) -> Result<(usize, usize)> {
    let cases = built_in(problem)?;
    let mut missing = Vec::new();
    for case in &cases {
        for (extension, content) in [("in", &case.input), ("out", &case.answer)] {
            let path = folder.join(format!("{}.{extension}", case.name));
            if path.symlink_metadata().is_err() {
                missing.push((path, &content[..]));
                continue;
            }
            ensure!(
                folder::read(&path).is_ok_and(|found| found == *content),
                "{path:?} exists and differs, so nothing was written; move it, or name another folder"
            );
        }
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
    saving::create_all(&missing)?;
    let names = missing.iter().map(|(path, _)| path.file_stem());
    let written = names.dedup().count();
    Ok((written, cases.len() - written))
}
