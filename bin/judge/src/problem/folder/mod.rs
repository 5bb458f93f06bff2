//! Finds the cases in a folder, as oj, Kattis, Polygon, CMS and cargo-compete lay them out.
//!
//! Every file is part of a case, or is known to be something else, or is a stray that fails the run.
//! A package may keep anything outside its places for test data.

mod roles;
#[cfg(test)]
mod tests;

pub(super) use roles::is_misnamed_settings;
pub use roles::is_something_else;

use super::relative;
use super::settings::Settings;
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use roles::{Role, extension, is_a_program, is_among, is_yaml_suite, lower_name, role};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

/// Folders of Kattis and Polygon packages whose files test their validators and checkers.
const OTHER_FOLDERS: &str = "invalid_input invalid_inputs invalid_output invalid_outputs valid_output \
    checker-tests validator-tests";
/// The file that marks a package of Kattis, Polygon or CMS, and its places for test data.
const PACKAGES: [(&str, [&str; 2]); 3] = [
    ("problem.yaml", ["data/sample", "data/secret"]),
    ("problem.xml", ["tests", "pretests"]),
    ("task.yaml", ["input", "output"]),
];

/// An input, and its answer if it has one.
pub struct Files {
    /// Its path within the folder, without what marks it as an input.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Folder {
    /// In natural order: 1, 2, 10.
    pub cases: Vec<Files>,
    /// The files that are in no case, and are not known to be something else.
    pub strays: BTreeSet<PathBuf>,
    /// The inputs and answers outside a package's test data that are in no pair. They fail nothing.
    pub left_out: Vec<PathBuf>,
}

pub fn scan(folder: &Path, settings: &Settings) -> Result<Folder> {
    if is_yaml_suite(folder) {
        bail!("{folder:?} is {}", WhyNotRun::YamlSuite);
    }
    ensure!(folder.is_dir(), "{folder:?} is not a folder");
    let (mut inputs, mut strays) = (Vec::new(), BTreeSet::new());
    let mut answers = BTreeMap::<String, Vec<(String, PathBuf)>>::new();
    for path in files_in(folder)? {
        let is_compiled = lower_name(&path) == "a.out" && is_a_program(&path);
        if is_compiled || settings.accounts_for(&relative(&path, folder)) {
            continue;
        }
        let role = role(path.strip_prefix(folder)?);
        strays.extend((role.is_some() || !is_something_else(&path)).then(|| path.clone()));
        match role {
            Some((name, Role::Answer)) => {
                answers.entry(folded(&name)).or_default().push((name, path))
            }
            Some((name, role)) => inputs.push((name, role, path)),
            None => {}
        }
    }

    let names: BTreeSet<String> = inputs.iter().map(|input| input.0.clone()).collect();
    let (mut cases, mut taken) = (Vec::new(), BTreeSet::new());
    // Of `1.in` and `1.txt`, the first is the case and the second a stray.
    inputs.sort_by_key(|(_, role, _)| *role == Role::BareInput);
    for (name, role, input) in inputs {
        // An answer with another input's exact name is that one's, so `a.in` and `A.in` are two cases.
        let alike = answers.get(&folded(&name)).into_iter().flatten();
        let own = alike.filter(|(other, _)| *other == name || !names.contains(other));
        let own: Vec<PathBuf> = own.map(|(_, answer)| answer.clone()).collect();
        let is_broken = !input.exists() || !own.iter().all(|answer| answer.exists());
        // A stress test may save an input alone.
        let needs_an_answer = || {
            role == Role::BareInput
                || (is_outside_test_data(&input, folder) && !name.starts_with("stress-"))
        };
        if is_broken || (own.is_empty() && needs_an_answer()) || taken.contains(&name) {
            continue;
        }
        let answer = match the_answer(&own, folder) {
            Err(_) if is_outside_test_data(&input, folder) => continue,
            answer => answer?.cloned(),
        };
        taken.insert(name.clone());
        for path in own.iter().chain([&input]) {
            strays.remove(path);
        }
        cases.push(Files {
            name,
            input,
            answer,
        });
    }
    strays.retain(|path| !is_a_program(path));
    cases.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
    let mut left_out: Vec<PathBuf> = strays
        .extract_if(.., |path| is_outside_test_data(path, folder))
        .collect();
    left_out.retain(|path| {
        matches!(
            role(Path::new(&lower_name(path))),
            Some((_, Role::Input | Role::Answer))
        )
    });
    Ok(Folder {
        cases,
        strays,
        left_out,
    })
}

/// Whether a file of the folder lies in a package, but not where that keeps its test data. Settings
/// that would go unread are never let off.
fn is_outside_test_data(file: &Path, folder: &Path) -> bool {
    let homes = file
        .ancestors()
        .skip(1)
        .take_while(|home| home.starts_with(folder));
    let mut packages = homes
        .flat_map(|home| {
            let marked = PACKAGES
                .iter()
                .filter(move |(mark, _)| home.join(mark).is_file());
            marked.flat_map(move |(_, places)| places.map(|place| home.join(place)))
        })
        .peekable();
    packages.peek().is_some()
        && packages.all(|place| !file.starts_with(place))
        && !lower_name(file).starts_with(Settings::FILE)
}

/// What to do about any stray.
pub const REMEDY: &str = "name a case's files NAME.in and NAME.out; move any other file away, \
    or list it under `not-cases` in problem.toml";

/// Why a file is in no case. Its text completes "the file is ...".
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum WhyNotRun {
    LinkToNowhere,
    YamlSuite,
    MisnamedSettings,
    NoPair,
    OutsideTestData,
}

impl WhyNotRun {
    pub fn of(stray: &Path) -> WhyNotRun {
        if !stray.exists() {
            WhyNotRun::LinkToNowhere
        } else if is_yaml_suite(stray) {
            WhyNotRun::YamlSuite
        } else if is_misnamed_settings(stray) {
            WhyNotRun::MisnamedSettings
        } else {
            WhyNotRun::NoPair
        }
    }
}

impl fmt::Display for WhyNotRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            WhyNotRun::LinkToNowhere => "a link to nowhere",
            WhyNotRun::YamlSuite => "a YAML suite of cargo-compete, which is not read",
            WhyNotRun::MisnamedSettings => {
                "not read, as settings must stand in the folder's own problem.toml"
            }
            WhyNotRun::OutsideTestData => "in no pair and outside the package's test data",
            WhyNotRun::NoPair => "in no pair of an input and its answer, such as 2.in with 2.out",
        })
    }
}

/// A name whatever its letter case, and composed: macOS writes Korean letter by letter.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// The text of a case's file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{path:?} is not a regular file");
    text::read(path).with_context(|| format!("cannot read {path:?}"))
}

/// The text of an answer file, for a problem that always has an output.
pub fn read_answer(path: &Path) -> Result<Vec<u8>> {
    let answer = read(path)?;
    ensure!(
        !answer.trim_ascii().is_empty(),
        "the answer file {path:?} is empty, and this problem always has an output"
    );
    Ok(answer)
}

/// Links to nowhere are among them, but nothing hidden is, such as an editor's lock file.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden = |path: &Path| lower_name(path).starts_with('.');
    let is_wanted = |entry: &DirEntry| {
        let name = lower_name(entry.path());
        let holds_no_cases = is_among(OTHER_FOLDERS, &name) || name.ends_with(".files");
        // Polygon keeps the command line of each stress test in a file with no extension.
        let sets_up_stress =
            entry.path().with_file_name("").ends_with("stresses") && !name.contains('.');
        let is_other = if entry.file_type().is_dir() {
            holds_no_cases
        } else {
            sets_up_stress
        };
        !(is_hidden(entry.path()) || is_other)
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.min_depth(1).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => match error.path() {
                Some(path) if is_hidden(path) || error.loop_ancestor().is_some() => {}
                Some(path) if path.is_symlink() && !path.exists() => files.push(path.into()),
                _ => return Err(error).with_context(|| format!("cannot list {folder:?}")),
            },
        }
    }
    Ok(files)
}

/// Of several answers to one input, the one that counts. They must agree, except in a Kattis
/// package, where `.out` only illustrates the statement and `.ans` is the answer.
fn the_answer<'a>(answers: &'a [PathBuf], folder: &Path) -> Result<Option<&'a PathBuf>> {
    let is_kattis_answer = |path: &&PathBuf| {
        let below = path
            .strip_prefix(folder)
            .unwrap_or(path)
            .ancestors()
            .map(lower_name);
        let mut folders = below.chain([lower_name(&folder.canonicalize().unwrap_or_default())]);
        extension(path) == "ans" && folders.any(|name| name == "sample" || name == "secret")
    };
    if let Some(answer) = answers.iter().find(is_kattis_answer) {
        return Ok(Some(answer));
    }
    for [one, other] in answers.array_windows() {
        ensure!(
            text::normal(&read(one)?) == text::normal(&read(other)?),
            "{one:?} and {other:?} are different answers to one input; remove one"
        );
    }
    Ok(answers.first())
}
