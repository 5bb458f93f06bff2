//! What the test files share. Each uses only a part of it.
#![allow(dead_code)]

use isaac::problem::Problem;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// One of this package's binaries.
pub fn binary(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_isaac"))
        .with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

/// The `.in` files of a folder, in order.
pub fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut inputs: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|e| e == "in"))
        .collect();
    assert!(!inputs.is_empty(), "no case in {}", folder.display());
    inputs.sort();
    inputs
}

pub fn inputs(problem: &Problem) -> Vec<PathBuf> {
    inputs_in(&root().join("cases").join(problem.name))
}

/// The `.out` beside an input, if there is one.
pub fn answer(input: &Path) -> Option<String> {
    fs::read_to_string(input.with_extension("out")).ok()
}

pub fn run(command: &mut Command, input: &[u8]) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    command.stdin(file).output().unwrap()
}

pub fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

/// The message of a refusal, once it is seen to be one: exit 1, no output, one line.
pub fn refusal(output: &Output) -> &str {
    let message = text(&output.stderr);
    assert_eq!(
        (
            output.status.code(),
            text(&output.stdout),
            message.lines().count()
        ),
        (Some(1), "", 1),
        "{message}"
    );
    message
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(30043);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
