//! How a checker or an interactor is called, and how it gives its verdict.

use super::{Opinion, Verdict};
use crate::files::data::Data;
use crate::problem::settings::Convention;
use crate::run::Run;
use crate::text;
use crate::verdict::helper::Helper;
use anyhow::Result;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

/// So many bytes of a checker's message are kept.
const MESSAGE_KEPT: usize = 16 << 10;

/// A checker that reads the stand-in trips over it, as it might not over an empty file.
pub(super) fn answer_or_stand_in(answer: Option<&Data>) -> Result<Data> {
    match answer {
        Some(answer) => Ok(answer.clone()),
        None => Data::of("there-is-no-answer\n"),
    }
}

impl Convention {
    /// `feedback` is an empty folder.
    pub(super) fn arguments(
        self,
        [input, output, answer]: [&Data; 3],
        feedback: &Path,
    ) -> [OsString; 3] {
        let [input, output, answer] = [input, output, answer].map(|data| data.path().into());
        match self {
            Convention::Testlib => [input, output, answer],
            // Joining nothing ends the path with a separator.
            Convention::Kattis => [input, answer, feedback.join("").into()],
        }
    }

    pub(super) fn opinion(self, helper: &Helper, run: &Run, feedback: &Path) -> Result<Opinion> {
        let written = fs::read(feedback.join("judgemessage.txt")).unwrap_or_default();
        let mut message = String::new();
        for part in [&written[..], &run.stdout.bytes()?, &run.stderr.bytes()?] {
            message += &String::from_utf8_lossy(&part[..part.len().min(MESSAGE_KEPT)]);
        }
        let (role, message) = (helper.role, message.trim().to_string());
        // A crash ends with a status that testlib has a verdict for, or in a thread changes no status.
        let has_crashed = run.has_crashed()?;
        let verdict = match (self, run.code()) {
            (Convention::Kattis, Some(43)) => Verdict::WrongAnswer,
            _ if has_crashed => Verdict::Undecided,
            (Convention::Testlib, Some(0)) | (Convention::Kattis, Some(42)) => Verdict::Accepted,
            (Convention::Testlib, Some(1 | 2 | 4 | 8)) => Verdict::WrongAnswer,
            _ => Verdict::Undecided,
        };
        // A checker begins with its verdict, and an interactor's log ends with it.
        let headline = match role {
            "interactor" => message.lines().last(),
            _ => message.lines().next(),
        };
        let reason = match (verdict, headline) {
            (Verdict::Accepted, _) => String::new(),
            (Verdict::WrongAnswer, Some(line)) => {
                format!("the {role} says: {}", text::clipped(line, 1000))
            }
            (Verdict::WrongAnswer, None) => format!("the {role} rejects it, and says no more"),
            _ if has_crashed => format!("the {role} is at fault: its stderr reports a crash"),
            _ => format!(
                "the {role} is at fault: it {}{}",
                run.ending(),
                self.advice(run)
            ),
        };
        Ok(Opinion {
            verdict,
            reason,
            message,
        })
    }

    /// For a status that is a verdict in the other convention.
    fn advice(self, run: &Run) -> &'static str {
        match (self, run.code()) {
            (Convention::Testlib, Some(42 | 43)) => {
                r#"; for Kattis's verdicts, set `convention = "kattis"`"#
            }
            (Convention::Kattis, Some(0)) => {
                r#"; for testlib's verdicts, set `convention = "testlib"`"#
            }
            _ => "",
        }
    }
}
