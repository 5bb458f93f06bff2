//! Finds the cases in a folder, as oj, Kattis, Polygon, CMS and cargo-compete lay them out.
//!
//! Every file is part of a case, or is known to be something else, or is a stray that fails the run.

use super::relative;
use super::settings::Settings;
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

/// Folders of Kattis and Polygon packages whose files test their validators and checkers.
const OTHER_FOLDERS: &str = "invalid_input invalid_inputs invalid_output invalid_outputs valid_output \
    checker-tests validator-tests";
/// Extensions of programs, of documents, and of what Kattis and Polygon keep beside their cases.
const OTHER_EXTENSIONS: &str = "c cc cpp cxx h hpp cs go hs java class jar js ts kt pas dpr py pyc rb rs sh bat \
    ps1 pl lua swift o exe dll so pdb md tex sty html css pdf png jpg jpeg gif svg json xml yaml yml \
    desc hint interaction statement download ctd viva ftl";
/// Files that are known by their names, with or without `.txt`.
const OTHER_NAMES: &str = "readme license licence copying makefile cmakelists cargo.toml cargo.lock info.toml \
    tags thumbs.db desktop.ini";
/// How executables begin on Linux and macOS, and how scripts do.
const PROGRAM_MARKS: [&[u8]; 3] = [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"#!/"];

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
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    /// Polygon's `01`, CMS's `input1.txt`, or any file in `input`: it is an input only if it has an answer.
    BareInput,
    Answer,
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
        if is_broken || (own.is_empty() && role == Role::BareInput) || !taken.insert(name.clone()) {
            continue;
        }
        for path in own.iter().chain([&input]) {
            strays.remove(path);
        }
        let answer = the_answer(&own, folder)?.cloned();
        cases.push(Files {
            name,
            input,
            answer,
        });
    }
    strays.retain(|path| !is_a_program(path));
    cases.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
    Ok(Folder { cases, strays })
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
}

impl WhyNotRun {
    pub fn of(stray: &Path) -> WhyNotRun {
        match stray.exists() {
            false => WhyNotRun::LinkToNowhere,
            true if is_yaml_suite(stray) => WhyNotRun::YamlSuite,
            true if is_misnamed_settings(stray) => WhyNotRun::MisnamedSettings,
            true => WhyNotRun::NoPair,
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
            WhyNotRun::NoPair => "in no pair of an input and its answer, such as 2.in with 2.out",
        })
    }
}

/// A name whatever its letter case, and composed: macOS writes Korean letter by letter.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

fn is_yaml_suite(path: &Path) -> bool {
    let is_suite = |text: Vec<u8>| String::from_utf8_lossy(&text).contains("type: Batch");
    matches!(&*extension(path), "yml" | "yaml") && read(path).is_ok_and(is_suite)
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

fn lower_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// The name of the case that a file belongs to, and its part in it.
fn role(relative: &Path) -> Option<(String, Role)> {
    let bare = (extension(relative) == "txt").then(|| relative.with_extension(""));
    let path = bare.unwrap_or(relative.into());
    let parent = relative.parent()?;
    let by_folder = match lower_name(parent).as_str() {
        "in" => Some(Role::Input),
        "input" | "inputs" => Some(Role::BareInput),
        "out" | "output" | "outputs" | "expected" => Some(Role::Answer),
        _ => None,
    };
    let by_extension = match extension(&path).as_str() {
        "in" | "inp" => Some(Role::Input),
        "out" | "ans" | "a" => Some(Role::Answer),
        _ => None,
    };
    let stem = escaped(by_extension.and(path.file_stem()).or(path.file_name())?);
    let (is_plain, lower) = (!stem.contains('.'), stem.to_ascii_lowercase());
    let is_a_number = stem.rsplit('.').next()?.bytes().all(|c| c.is_ascii_digit());
    // CMS pairs `input1.txt` with `output1.txt`, also in the folders `input` and `output`.
    let as_input = |name: &str| name.replace("output", "input");
    let (folder, stem, role) = match (by_extension, by_folder) {
        (_, Some(role)) => (
            parent.parent()?,
            if lower.contains("output") {
                as_input(&lower)
            } else {
                stem
            },
            by_extension.unwrap_or(role),
        ),
        (Some(role), None) => (parent, stem, role),
        _ if is_plain && lower.contains("output") => (parent, as_input(&lower), Role::Answer),
        _ if is_a_number || (is_plain && lower.contains("input")) => {
            (parent, stem, Role::BareInput)
        }
        _ => return None,
    };
    let parts: Vec<String> = folder.iter().map(escaped).chain([stem]).collect();
    Some((parts.join("/"), role))
}

fn escaped(name: &OsStr) -> String {
    text::escaped(name.as_encoded_bytes())
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|one| one == word)
}

/// Whether its name shows that a file is no test data. An editor's backup ends with `~`.
pub fn is_something_else(path: &Path) -> bool {
    let name = lower_name(path);
    let is_known = is_among(OTHER_EXTENSIONS, &extension(path))
        || is_among(OTHER_NAMES, name.trim_end_matches(".txt"))
        || name.starts_with('.')
        || name.ends_with('~');
    is_known && path.exists() && !is_yaml_suite(path) && !is_misnamed_settings(path)
}

/// Such as `problem.TOML`, `problem.toml.txt`, or a `problem.toml` in a folder that is no problem's.
pub(super) fn is_misnamed_settings(path: &Path) -> bool {
    let name = lower_name(path);
    let is_another_tools = name == "cargo.toml" || name == "info.toml";
    let is_an_editors = name.starts_with('.') || name.ends_with('~');
    name.contains(".toml") && !is_another_tools && !is_an_editors
}

/// Such as the one that is being judged.
fn is_a_program(path: &Path) -> bool {
    let mut head = [0; 4];
    let mut read = || File::open(path)?.read_exact(&mut head);
    path.is_file() && read().is_ok() && PROGRAM_MARKS.iter().any(|mark| head.starts_with(mark))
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
