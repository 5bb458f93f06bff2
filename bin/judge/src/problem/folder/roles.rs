//! What part a file has in a case, if any.

use super::read;
use crate::text;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Extensions of programs, of documents, and of what Kattis and Polygon keep beside their cases.
const OTHER_EXTENSIONS: &str = "c cc cpp cxx h hpp cs go hs java class jar js ts kt pas dpr py pyc rb rs sh bat \
    ps1 pl lua swift o exe dll so pdb md tex sty html css pdf png jpg jpeg gif svg json xml yaml yml \
    desc hint interaction statement download ctd viva ftl";
/// Files that are known by their names, with or without `.txt`.
const OTHER_NAMES: &str = "readme license licence copying makefile cmakelists cargo.toml cargo.lock info.toml \
    tags thumbs.db desktop.ini";
/// How executables begin on Linux and macOS, and how scripts do.
const PROGRAM_MARKS: [&[u8]; 3] = [b"\x7FELF", b"\xCF\xFA\xED\xFE", b"#!/"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    /// Polygon's `01`, CMS's `input1.txt`, or any file in `input`: it is an input only if it has an answer.
    BareInput,
    Answer,
}

pub(super) fn lower_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}

pub(super) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// The name of the case that a file belongs to, and its part in it.
pub(super) fn role(relative: &Path) -> Option<(String, Role)> {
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

pub(super) fn is_among(list: &str, word: &str) -> bool {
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
pub(crate) fn is_misnamed_settings(path: &Path) -> bool {
    let name = lower_name(path);
    let is_another_tools = name == "cargo.toml" || name == "info.toml";
    let is_an_editors = name.starts_with('.') || name.ends_with('~');
    name.contains(".toml") && !is_another_tools && !is_an_editors
}

/// Such as the one that is being judged.
pub(super) fn is_a_program(path: &Path) -> bool {
    let mut head = [0; 4];
    let mut read = || File::open(path)?.read_exact(&mut head);
    path.is_file() && read().is_ok() && PROGRAM_MARKS.iter().any(|mark| head.starts_with(mark))
}

pub(super) fn is_yaml_suite(path: &Path) -> bool {
    let is_suite = |text: Vec<u8>| String::from_utf8_lossy(&text).contains("type: Batch");
    matches!(&*extension(path), "yml" | "yaml") && read(path).is_ok_and(is_suite)
}
