//! The cases that `judge` is asked to run.

use super::cases::{Case, built_in};
use crate::problem::Problem;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge::problem::folder::{self, Files, WhyNotRun, folded};
use judge::problem::settings::Settings;
use std::path::{Path, PathBuf};

/// Files are read only when their turn comes, as a folder may hold gigabytes.
pub enum Source {
    BuiltIn(Case),
    Files(Files),
}

impl Source {
    pub fn name(&self) -> &str {
        match self {
            Source::BuiltIn(Case { name, .. }) | Source::Files(Files { name, .. }) => name,
        }
    }

    pub fn load(&self) -> Result<Case> {
        Ok(match self {
            Source::BuiltIn(case) => case.clone(),
            Source::Files(files) => Case {
                name: files.name.clone(),
                input: folder::read(&files.input)?,
                answer: folder::read_answer(answer_of(files)?)?,
            },
        })
    }
}

fn answer_of(Files { input, answer, .. }: &Files) -> Result<&PathBuf> {
    let complaint = || format!("{input:?} has no answer: no .out or .ans file goes with it");
    answer.as_ref().with_context(complaint)
}

/// Test data that is in no case, each with the reason.
type Strays = Vec<(String, WhyNotRun)>;

pub struct Suite {
    pub sources: Vec<Source>,
    pub strays: Strays,
}

impl Suite {
    /// The cases in a folder, or else the built-in ones. If `names` has any, only those are kept.
    pub fn new(problem: &Problem, folder: Option<&Path>, names: &[String]) -> Result<Suite> {
        let (mut sources, strays) = match folder {
            Some(folder) => in_folder(folder)?,
            None => {
                let cases = built_in(problem)?.into_iter();
                (cases.map(Source::BuiltIn).collect(), Vec::new())
            }
        };
        for name in names {
            ensure!(
                sources.iter().any(|case| is_named(case.name(), name)),
                "no case is named {name:?}; --verbose lists them all"
            );
        }
        sources.retain(|case| names.is_empty() || names.iter().any(|n| is_named(case.name(), n)));
        for source in &sources {
            if let Source::Files(files) = source {
                let answer = answer_of(files)?;
                // An empty one is refused before any run.
                if answer.metadata().is_ok_and(|file| file.len() < 1024) {
                    folder::read_answer(answer)?;
                }
            }
        }
        ensure!(
            strays
                .iter()
                .all(|(_, why)| *why == WhyNotRun::OutsideTestData)
                || !names.is_empty(),
            "not every file is in a case{}. Choose cases with --case, or {}",
            remarks(&strays),
            folder::REMEDY
        );
        Ok(Suite { sources, strays })
    }
}

fn remarks(strays: &Strays) -> String {
    const NAMED: usize = 10;
    let remark = |(name, reason): &(String, WhyNotRun)| format!("; {name:?} is {reason}");
    let more = (strays.len() > NAMED).then(|| format!("; and {} more", strays.len() - NAMED));
    strays.iter().take(NAMED).map(remark).chain(more).join("")
}

fn in_folder(folder: &Path) -> Result<(Vec<Source>, Strays)> {
    let found = folder::scan(folder, &Settings::in_folder(folder)?)?;
    let name = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap_or(path)
            .display()
            .to_string()
    };
    let strays = found
        .strays
        .iter()
        .map(|path| (name(path), WhyNotRun::of(path)));
    let left_out = found
        .left_out
        .iter()
        .map(|path| (name(path), WhyNotRun::OutsideTestData));
    let strays = strays.chain(left_out).collect_vec();
    ensure!(
        !found.cases.is_empty(),
        "{folder:?} holds no case: expected NAME.in with NAME.out or NAME.ans, 01 with 01.a, \
         or in/NAME with out/NAME{}",
        remarks(&strays)
    );
    Ok((found.cases.into_iter().map(Source::Files).collect(), strays))
}

/// A name fits the whole of a case's, its last part, or a folder of cases. `.in` may follow it, and
/// a `*` at its end stands for anything.
fn is_named(case: &str, name: &str) -> bool {
    let (case, name) = (folded(case), folded(name).replace('\\', "/"));
    if let Some(start) = name.strip_suffix('*') {
        return case.starts_with(start);
    }
    let name = name.trim_end_matches(".in").trim_end_matches('/');
    format!("/{case}/").contains(&format!("/{name}/"))
}
