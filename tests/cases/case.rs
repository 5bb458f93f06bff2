//! One case: a run of the binary that is named as its folder, and the report if that fails.

use crate::{common, folder, snapshot, text};
use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::Failed;
use std::fs;
use std::path::Path;
use std::process::Output;
use std::time::Duration;

/// Only a program that hangs takes this long.
const DEADLINE: Duration = Duration::from_secs(10);
const LINES_SHOWN: usize = 3;
const WIDTH: usize = 64;

pub struct Case {
    pub problem: String,
    pub files: folder::Files,
}

impl Case {
    /// An answer is compared as the judge compares it, and a snapshot byte for byte. A case may
    /// have both; with neither, it gets a snapshot to review.
    pub fn check(&self) -> Result<()> {
        if let Some(answer) = &self.files.answer {
            self.check_answer(answer)?;
            if !common::snapshot_of(&self.problem, &self.files.name).exists() {
                return Ok(());
            }
        }
        let output = self.run(&fs::read(&self.files.input)?)?;
        if self.files.answer.is_none() && common::must_be_refused(&self.files.name) {
            ensure!(
                common::is_refusal(&output),
                "its name asks for exit 1, one line on stderr and no output; got {}",
                output.status
            );
        }
        snapshot::check(self, &output)
    }

    fn check_answer(&self, answer: &Path) -> Result<()> {
        let output = self.run(&folder::read(&self.files.input)?)?;
        let stderr = excerpt(&output.stderr);
        ensure!(
            output.status.success(),
            "{}; stderr:{stderr}",
            output.status
        );
        let expected = text::normal(&folder::read(answer)?);
        let found = text::normal(&output.stdout);
        if found != expected {
            let expected = String::from_utf8_lossy(&expected);
            let lines = first_differences(&expected, &String::from_utf8_lossy(&found));
            bail!("the output differs from {}{lines}", shown(answer));
        }
        Ok(())
    }

    fn run(&self, input: &[u8]) -> Result<Output> {
        let binary = casebook::package::Problem::named(&self.problem)?.build()?;
        let child = common::start(&mut common::command(binary), input);
        common::finish_within(child, DEADLINE).context("it was still running after 10 s")
    }

    /// A failure with its input, and the command that says more.
    pub fn report(&self, error: &anyhow::Error) -> Failed {
        let input = excerpt(&text::read(&self.files.input).unwrap_or_default());
        let path = quoted(&self.files.input);
        let mut command = format!("cargo run -q --bin {} < {path}", self.problem);
        if let Some(answer) = &self.files.answer {
            command += &format!(" | diff {} -", quoted(answer));
        }
        format!("input:{input}\n{error:#}\nmore: {command}").into()
    }
}

/// A path from the package's root.
pub fn shown(path: &Path) -> String {
    let path = path.strip_prefix(common::root()).unwrap_or(path);
    text::printable(&path.to_string_lossy())
}

/// The same, as one word for a shell.
fn quoted(path: &Path) -> String {
    let path = shown(path);
    shlex::try_quote(&path).map_or(path.clone(), String::from)
}

/// The first lines, each on a new line and indented.
pub fn excerpt(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.trim().lines();
    let mut excerpt = String::new();
    for line in lines.by_ref().take(LINES_SHOWN) {
        excerpt += &format!("\n  {}", text::clipped(line, WIDTH));
    }
    match lines.count() {
        0 => excerpt,
        more => format!("{excerpt}\n  ... and {more} more lines"),
    }
}

pub fn first_differences(expected: &str, found: &str) -> String {
    let line = |line: Option<&str>| text::clipped(line.unwrap_or("(nothing)"), WIDTH);
    let mut lines = String::new();
    for difference in text::differences(expected, found).take(2) {
        let number = difference.number;
        lines += &format!("\n  {number:>3} expected  {}", line(difference.expected));
        lines += &format!("\n      found     {}", line(difference.found));
    }
    lines
}
