//! `judge`, `stress` and `cases`, on real programs.

mod folders;
mod limits;
mod reports;
mod saving;
mod signals;
mod stress;
mod verdicts;

use crate::lab_in;
use std::process::Command;
use testkit::{Check, Ran, Scratch, binary};

/// An input of RPG whose answer is 1.
const QUEST: &str = "1\n1 1 1\n";

fn one_case() -> Scratch {
    Scratch::with(&[("a.in", QUEST), ("a.out", "1\n")])
}

/// Judges a script in a folder of cases, where it can leave files. Unless the flags set a time limit,
/// it is one that no busy machine breaks.
fn judge(cases: &Scratch, flags: &str, script: &str) -> Command {
    let mut command = lab_in(cases, "judge rpg --cases . --no-diagnosis");
    if !flags.contains("--time-limit") {
        command.arg("--time-limit=60");
    }
    command.args(flags.split_whitespace());
    command.args(["--", "sh", "-c", script]);
    command
}

/// `judge` or `stress` finds fault with our own solution, whose output has passed through `sed`.
fn edited(folder: &Scratch, arguments: &str, edit: &str) -> Ran {
    let problem = arguments.split(' ').nth(1).unwrap();
    let mut command = lab_in(folder, &format!("{arguments} --time-limit 60 -- sh -c"));
    command.arg(format!(r#""$0" | sed '{edit}'"#));
    command.arg(binary(problem)).exits(1)
}
