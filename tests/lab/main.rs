//! Tests of `isaac-lab`.

mod census;
#[path = "../common/mod.rs"]
mod common;
mod diagnosis;
mod explain;
mod find;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod stress;

use std::process::{Command, Output};

/// The lab with these arguments, split at spaces.
fn lab(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isaac-lab"));
    command
        .args(arguments.split_whitespace())
        .env_remove("CLICOLOR_FORCE")
        .env_remove("COLUMNS");
    command
}

/// The stdout of a run that must end with this status.
fn stdout(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}: {}",
        common::text(&output.stderr)
    );
    common::text(&output.stdout).to_string()
}

fn json(command: &mut Command, status: i32) -> serde_json::Value {
    serde_json::from_str(&stdout(command, status)).unwrap()
}

fn assert_refused(output: std::io::Result<Output>, cause: &str) {
    let output = output.unwrap();
    let message = common::text(&output.stderr);
    assert_eq!(
        (output.status.code(), common::text(&output.stdout)),
        (Some(2), ""),
        "{message}"
    );
    assert!(message.contains(cause), "{cause:?} is not in {message:?}");
}

#[test]
fn every_help_has_an_example() {
    for command in [
        "", "judge", "stress", "explain", "trace", "find", "census", "verify",
    ] {
        let help = stdout(lab(command).arg("--help"), 0);
        assert!(
            help.contains(&format!("\n  isaac-lab {command}")) && !help.contains('\x1b'),
            "{help}"
        );
    }
}
