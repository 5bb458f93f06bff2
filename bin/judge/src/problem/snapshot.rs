//! What a case's insta snapshot holds: an exit status, an output, and the message of a refusal.

use super::{root, shown};
use crate::files::data::Data;
use crate::run::Run;
use crate::text;
use anyhow::{Context, Result, anyhow};
use insta::Snapshot;
use std::path::{Path, PathBuf};

pub const FOLDER: &str = "tests/cases/snapshots";
const STDOUT: &str = "----- stdout -----\n";
const STDERR: &str = "\n----- stderr -----";

pub fn path(problem: &str, case: &str) -> PathBuf {
    let case = case.replace(['/', '\\'], "__");
    root().join(FOLDER).join(format!("{problem}__{case}.snap"))
}

/// The text of a snapshot. As in insta, its line ends and the blanks at its end do not count.
#[derive(Clone, PartialEq, Eq)]
pub struct Record(pub String);

impl Record {
    /// A judge ignores stderr. So it is left out, but for the last line of a refusal, which is its message.
    pub fn of(run: &Run, output: &Data) -> Result<Record> {
        let (stdout, stderr) = (output.bytes()?, run.stderr.bytes()?);
        let [stdout, stderr] = [&stdout, &stderr].map(|bytes| text::escaped(bytes));
        let (success, code) = (run.code() == Some(0), run.code().unwrap_or(-1));
        let message = stderr.lines().last().filter(|_| !success).unwrap_or("");
        let text =
            format!("success: {success}\nexit_code: {code}\n{STDOUT}{stdout}{STDERR}\n{message}");
        let lines = text
            .trim_end()
            .lines()
            .map(|line| line.trim_end_matches('\r'));
        Ok(Record(lines.collect::<Vec<_>>().join("\n")))
    }

    /// `None` if there is no such snapshot.
    pub fn stored(path: &Path) -> Result<Option<Record>> {
        if !path.exists() {
            return Ok(None);
        }
        let complaint = || format!("cannot read {}; mend it or delete it", shown(path));
        let snapshot = Snapshot::from_file(path).map_err(|error| anyhow!("{error}"));
        let snapshot = snapshot.with_context(complaint)?;
        Ok(Some(Record(
            snapshot.as_text().with_context(complaint)?.to_string(),
        )))
    }

    pub fn is_a_refusal(&self) -> bool {
        self.0.starts_with("success: false")
    }

    /// The output, or else the message of its refusal.
    pub fn printed(&self) -> &[u8] {
        let (_, streams) = self.0.split_once(STDOUT).unwrap_or_default();
        match streams.rsplit_once(STDERR).unwrap_or((streams, "")) {
            ("", message) => message.trim().as_bytes(),
            (stdout, _) => stdout.as_bytes(),
        }
    }
}
