//! What a checker or an interactor has said, read by its convention.

use crate::files::data::Data;
use crate::problem::settings::{Convention, Role};
use crate::run::{Ending, Run};
use anyhow::Result;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

/// Of each stream: the start of a checker's, and the end of any other helper's.
const BYTES_KEPT: usize = 16 << 10;
/// Testlib exits with the share that it gives, whatever that status would otherwise mean.
const PARTLY_RIGHT: &str = "partially correct";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opinion {
    /// With any score of Kattis's.
    Accepts(Option<f64>),
    /// Testlib's, which do not tell how many there are to get.
    Points(f64),
    WantsAnotherPass,
    Rejects,
    /// It has ended in a way that its convention has no meaning for.
    Crashed,
    /// It has broken a limit, or given a status that means so.
    OwnFault,
    UnreadableScore,
}

impl Opinion {
    pub fn finds_no_fault(self) -> bool {
        matches!(
            self,
            Opinion::Accepts(_) | Opinion::Points(_) | Opinion::WantsAnotherPass
        )
    }

    pub fn score(self) -> Option<f64> {
        match self {
            Opinion::Accepts(score) => score,
            Opinion::Points(points) => Some(points),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Said {
    pub role: Role,
    pub opinion: Opinion,
    pub ending: Ending,
    /// What it has written to each of its streams that is not empty.
    pub streams: Vec<String>,
}

/// `feedback` is an empty folder.
pub(super) fn arguments(
    convention: Convention,
    input: &Data,
    output: &Path,
    answer: &Data,
    feedback: &Path,
) -> [OsString; 3] {
    let [input, answer] = [input, answer].map(|data| data.path().into());
    match convention {
        Convention::Testlib => [input, output.into(), answer],
        // Joining nothing ends the path with a separator.
        Convention::Kattis => [input, answer, feedback.join("").into()],
    }
}

fn number(word: &str) -> Option<f64> {
    word.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn begins_with(line: &str, words: &str) -> bool {
    line.to_lowercase().starts_with(words)
}

impl Said {
    pub(super) fn new(role: Role, opinion: Opinion, ending: Ending, streams: &[&[u8]]) -> Said {
        let kept = |stream: &&[u8]| {
            let (stream, length) = (
                stream.trim_ascii(),
                stream.trim_ascii().len().min(BYTES_KEPT),
            );
            let start = if role == Role::Checker {
                0
            } else {
                stream.len() - length
            };
            (length > 0).then(|| String::from_utf8_lossy(&stream[start..][..length]).into())
        };
        Said {
            role,
            opinion,
            ending,
            streams: streams.iter().filter_map(kept).collect(),
        }
    }

    pub(super) fn read(
        role: Role,
        convention: Convention,
        run: &Run,
        feedback: &Path,
    ) -> Result<Said> {
        let message = fs::read(feedback.join("judgemessage.txt")).unwrap_or_default();
        let streams = [&message[..], &run.stdout.bytes()?, &run.stderr.bytes()?];
        let mut said = Said::new(role, Opinion::Crashed, run.ending, &streams);
        said.opinion = match (convention, run.code()) {
            _ if run.ending.exceeded.is_some() || run.ending.status.is_none() => Opinion::OwnFault,
            (Convention::Testlib, status) => said.in_testlibs_terms(status),
            (Convention::Kattis, status) => in_kattiss_terms(status, feedback),
        };
        if said.opinion.finds_no_fault() && said.complaint().is_some() {
            said.opinion = Opinion::Rejects;
        }
        Ok(said)
    }

    fn in_testlibs_terms(&self, status: Option<i32>) -> Opinion {
        let points = |line: &str| number(line.strip_prefix("points ")?.split(' ').next()?);
        match status {
            Some(_)
                if self
                    .main_lines()
                    .any(|line| begins_with(line, PARTLY_RIGHT)) =>
            {
                Opinion::Rejects
            }
            Some(0) => Opinion::Accepts(None),
            Some(1 | 2 | 4 | 8) => Opinion::Rejects,
            Some(7) => self
                .main_lines()
                .find_map(points)
                .map_or(Opinion::UnreadableScore, Opinion::Points),
            Some(3 | 42 | 43) => Opinion::OwnFault,
            _ => Opinion::Crashed,
        }
    }

    /// One of each stream. A checker begins with its verdict, and an interactor's log ends with it.
    fn main_lines(&self) -> impl Iterator<Item = &str> {
        self.streams.iter().filter_map(|stream| match self.role {
            Role::Checker => stream.lines().next(),
            _ => stream.lines().last(),
        })
    }

    /// Words that reject, even with a status that accepts.
    fn complaint(&self) -> Option<&str> {
        let mut lines = self.main_lines();
        lines.find(|line| begins_with(line, "wrong") || begins_with(line, PARTLY_RIGHT))
    }

    /// The line that gives its verdict.
    pub fn headline(&self) -> Option<&str> {
        self.complaint().or(self.main_lines().next())
    }

    pub fn text(&self) -> String {
        self.streams.join("\n")
    }
}

fn in_kattiss_terms(status: Option<i32>, feedback: &Path) -> Opinion {
    match status {
        Some(42) if feedback.join("nextpass.in").exists() => Opinion::WantsAnotherPass,
        Some(42) => match fs::read(feedback.join("score.txt")) {
            Ok(text) => match number(&String::from_utf8_lossy(&text)) {
                None => Opinion::UnreadableScore,
                score => Opinion::Accepts(score),
            },
            Err(_) => Opinion::Accepts(None),
        },
        Some(43) => Opinion::Rejects,
        Some(0) => Opinion::OwnFault,
        _ => Opinion::Crashed,
    }
}
