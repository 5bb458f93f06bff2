//! Tests of `isaac-lab`, and of the pasted files against the models.

mod agreement;
mod census;
#[cfg(unix)]
mod checkpoints;
mod diagnosis;
mod explain;
mod find;
#[cfg(target_os = "linux")]
mod judging;
#[cfg(unix)]
mod planted;
mod verify;
mod walk_throughs;

use judge::problem::{folder, root};
use serde_json::Value;
use std::path::Path;
use std::process::Command;
use testkit::{Check, Scratch, command};

const LAB: &str = env!("CARGO_BIN_EXE_isaac-lab");

/// The lab with these arguments, split at spaces.
fn lab(arguments: &str) -> Command {
    let mut command = command(LAB, arguments);
    command.current_dir(root()).env_remove("CLICOLOR_FORCE");
    command
}

fn lab_in(folder: &Scratch, arguments: &str) -> Command {
    let mut command = lab(arguments);
    command.current_dir(folder.path(""));
    command
}

/// What the lab prints as it succeeds.
fn printed(arguments: &str) -> String {
    lab(arguments).exits(0).stdout
}

fn json_of(arguments: &str) -> Value {
    lab(arguments).arg("--json").json(0)
}

trait Lab {
    fn json(&mut self, status: i32) -> Value;

    /// It exits with 2, names the cause, and prints no result.
    fn refuses(&mut self, cause: &str);
}

impl Lab for Command {
    #[track_caller]
    fn json(&mut self, status: i32) -> Value {
        self.exits(status).stdout.parse().unwrap()
    }

    #[track_caller]
    fn refuses(&mut self, cause: &str) {
        let ran = self.exits(2).says(cause);
        let has_no_result = ran.stdout.lines().all(|line| line.starts_with("limits: "));
        ran.check(has_no_result, "it prints a result");
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Each input in a folder that has an answer, with that answer.
fn pairs_in(folder: &Path) -> Vec<(String, String)> {
    let text = |path: &Path| String::from_utf8(folder::read(path).unwrap()).unwrap();
    let pair = |case: &folder::Files| {
        let answer = judge::text::normal_text(text(case.answer.as_ref()?).as_bytes());
        Some((text(&case.input), answer))
    };
    let cases = folder::scan(&root().join(folder), &Default::default())
        .unwrap()
        .cases;
    let pairs: Vec<_> = cases.iter().filter_map(pair).collect();
    assert!(!pairs.is_empty(), "{folder:?} holds no case");
    pairs
}

fn our_pairs(problem: &str) -> Vec<(String, String)> {
    pairs_in(&Path::new("cases").join(problem))
}

/// As PowerShell saves it.
fn utf_16(text: &str) -> Vec<u8> {
    let text = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_help_has_an_example() {
    for name in " judge stress cases explain trace find census verify".split(' ') {
        let help = lab(name).arg("--help").exits(0);
        help.says(&format!("\n  isaac-lab {name}")).lacks("\x1b");
    }
}
