//! Finds the cases in a folder, as oj, Kattis, Polygon and cargo-compete lay them out.
//!
//! `tests/cases` mounts this file too, so it uses nothing else of the library but `text`.

use super::text;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Folders of a Kattis package whose files test its validators.
const NOT_CASES: [&str; 5] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
];

/// Words that make a file's name look like a case's.
const CASE_WORDS: [&str; 8] = [
    "in", "input", "out", "output", "ans", "answer", "expected", "sol",
];

/// An input, and its answer if it has one.
pub struct Files {
    /// Its path within the folder, without what marks it as an input.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct Folder {
    /// In natural order: 1, 2, 10.
    pub cases: Vec<Files>,
    /// The files that look like part of a case, but belong to none.
    pub strays: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    /// Polygon's `01`, which is an input only if it has an answer.
    BareInput,
    Answer,
}

pub fn scan(folder: &Path) -> Result<Folder> {
    ensure!(folder.is_dir(), "{folder:?} is not a folder");
    let mut inputs: Vec<(String, Role, PathBuf)> = Vec::new();
    let mut answers: HashMap<String, Vec<PathBuf>> = HashMap::new();
    let mut strays = Vec::new();
    for path in files_in(folder)? {
        match role(path.strip_prefix(folder)?) {
            Some((name, Role::Answer)) => answers.entry(name).or_default().push(path),
            Some((name, role)) => inputs.push((name, role, path)),
            None if looks_like_a_case(&path) => strays.push(path),
            None => {}
        }
    }

    let mut cases = Vec::new();
    let mut paired = Vec::new();
    for (name, role, input) in inputs {
        // The exact name wins, so that `a.in` and `A.in` can be two cases.
        let same_but_for_case = || answers.keys().find(|key| key.eq_ignore_ascii_case(&name));
        let key = answers.get_key_value(&name).map(|(key, _)| key);
        let key = key.or_else(same_but_for_case);
        if key.is_none() && role == Role::BareInput {
            strays.push(input);
            continue;
        }
        let answer = key.map(|key| the_answer(&answers[key])).transpose()?;
        paired.extend(key.cloned());
        cases.push(Files {
            name,
            input,
            answer,
        });
    }
    for key in &paired {
        answers.remove(key);
    }
    strays.extend(answers.into_values().flatten());
    strays.sort();
    cases.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
    Ok(Folder { cases, strays })
}

/// The text of a case's file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{path:?} is not a regular file");
    text::read(path).with_context(|| format!("cannot read {path:?}"))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_ignored = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let holds_no_cases = NOT_CASES.contains(&&*name) || name.ends_with(".files");
        name.starts_with('.') || (entry.file_type().is_dir() && holds_no_cases)
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !is_ignored(entry))
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // An editor's lock file is a hidden link to nowhere.
            Err(error)
                if error
                    .path()
                    .is_some_and(|path| lower_name(path).starts_with('.')) => {}
            Err(error) => return Err(error).with_context(|| format!("cannot list {folder:?}")),
        }
    }
    Ok(files)
}

fn lower_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn without_txt(path: &Path) -> PathBuf {
    if has_extension(path, "txt") {
        path.with_extension("")
    } else {
        path.to_path_buf()
    }
}

/// The name of the case that a file belongs to, and its part in it.
fn role(relative: &Path) -> Option<(String, Role)> {
    let path = without_txt(relative);
    let (mut name, role) = if has_extension(&path, "in") {
        (path.with_extension(""), Some(Role::Input))
    } else if ["out", "ans", "a"].iter().any(|e| has_extension(&path, e)) {
        (path.with_extension(""), Some(Role::Answer))
    } else {
        (path, None)
    };
    let parent = relative.parent()?;
    let role_of_folder = match lower_name(parent).as_str() {
        "in" => Some(Role::Input),
        "out" => Some(Role::Answer),
        _ => None,
    };
    if role_of_folder.is_some() {
        name = parent.with_file_name(name.file_name()?);
    }
    let is_number = lower_name(relative).bytes().all(|b| b.is_ascii_digit());
    let role = role.or(role_of_folder);
    let role = role.or(is_number.then_some(Role::BareInput))?;
    let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
    Some((parts.join("/"), role))
}

fn looks_like_a_case(path: &Path) -> bool {
    let name = lower_name(path);
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    let is_numbered_text = name.starts_with(|c: char| c.is_ascii_digit()) && name.ends_with(".txt");
    is_numbered_text || words.any(|word| CASE_WORDS.contains(&word))
}

/// Of several answers to one input, the one that counts. They must agree, except in a Kattis
/// package, where `.out` only illustrates the statement and `.ans` is the answer.
fn the_answer(answers: &[PathBuf]) -> Result<PathBuf> {
    let is_kattis_answer = |path: &&PathBuf| {
        let path = path.canonicalize().unwrap_or_default();
        let mut folders = path.ancestors().map(lower_name);
        has_extension(&path, "ans") && folders.any(|name| name == "sample" || name == "secret")
    };
    if let Some(answer) = answers.iter().find(is_kattis_answer) {
        return Ok(answer.clone());
    }
    let first = &answers[0];
    for other in &answers[1..] {
        if text::normal(&read(first)?) != text::normal(&read(other)?) {
            bail!("{first:?} and {other:?} are different answers to one input; remove one");
        }
    }
    Ok(first.clone())
}
