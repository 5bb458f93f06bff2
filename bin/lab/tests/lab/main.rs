//! Tests of `isaac-lab`, and of the submissions against its reference models.

mod agreement;
mod census;
mod diagnosis;
mod digests;
mod explain;
mod find;
mod folders;
#[cfg(target_os = "linux")]
mod full_disk;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod languages;
#[cfg(target_os = "linux")]
mod limits;
mod planted;
mod samples;
#[cfg(target_os = "linux")]
mod signals;
mod solver;
#[cfg(target_os = "linux")]
mod stress;
mod verify;
mod walk_throughs;

use casebook::testing as common;
use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

const LAB: &str = env!("CARGO_BIN_EXE_isaac-lab");

/// The same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: common::rounds(cases),
        rng_seed: proptest::test_runner::RngSeed::Fixed(30043),
        failure_persistence: None,
        ..Default::default()
    }
}

/// The lab with these arguments, split at spaces.
fn lab(arguments: &str) -> Command {
    let mut command = common::command(LAB);
    command.current_dir(common::root());
    command.args(arguments.split_whitespace());
    command.env_remove("CLICOLOR_FORCE");
    command
}

fn output(command: &mut Command) -> Output {
    common::run(command, b"")
}

/// The stdout of a run that must end with this status.
#[track_caller]
fn stdout(command: &mut Command, status: i32) -> String {
    let output = output(command);
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| common::text(bytes));
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}: {stderr}{stdout:.2000}"
    );
    stdout.to_string()
}

#[track_caller]
fn json(command: &mut Command, status: i32) -> serde_json::Value {
    serde_json::from_str(&stdout(command, status)).unwrap()
}

#[track_caller]
fn assert_refused(command: &mut Command, cause: &str) {
    let output = output(command);
    let message = common::text(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{command:?}: {message}");
    assert!(
        message.contains(cause),
        "{command:?}: {cause:?} is not in {message:?}"
    );
    let mut lines = common::text(&output.stdout).lines();
    assert!(
        lines.all(|line| line.starts_with("limits: ")),
        "{command:?} prints a result"
    );
}

fn folder<Text: AsRef<[u8]>>(files: &[(&str, Text)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// As PowerShell saves it.
fn utf_16(text: &str) -> Vec<u8> {
    let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_help_has_an_example() {
    for command in [
        "", "judge", "stress", "cases", "explain", "trace", "find", "census", "verify",
    ] {
        let help = stdout(lab(command).arg("--help"), 0);
        assert!(
            help.contains(&format!("\n  isaac-lab {command}")) && !help.contains('\x1b'),
            "{help}"
        );
    }
}
