//! A solution's failure on one input, with all that is needed to see the bug.

use crate::difference::difference;
use crate::run::Run;
use crate::text::{clipped, normal_text};
use std::fmt;

/// A text of this size is shown whole.
const WHOLE_LINES: usize = 45;
const WHOLE_BYTES: usize = 8 << 10;
/// Enough for two of Isaac's largest maps side by side, whole.
const WIDTH: usize = 124;
const HEIGHT: usize = 60;
const LAST_LINES: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    WrongAnswer,
    Crash,
    TooSlow,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub fault: Fault,
    /// One line.
    pub reason: String,
    pub input: Vec<u8>,
    /// The outputs, stderr and any advice. Each part begins with a line break.
    pub details: String,
    /// Of the input and the answer. The smallest failure is the easiest to follow.
    pub size: usize,
}

impl Failure {
    pub fn new(fault: Fault, reason: String, input: &[u8], run: &Run) -> Failure {
        Failure {
            fault,
            reason,
            input: input.into(),
            details: end_of("stderr", &run.stderr),
            size: input.len(),
        }
    }

    /// Shows the two outputs line by line, with marks where they differ.
    pub fn with_difference(mut self, answer: &[u8], output: &[u8]) -> Failure {
        let (answer, output) = (normal_text(answer), normal_text(output));
        let is_short = answer.lines().count().max(output.lines().count()) <= HEIGHT;
        let context = if is_short { HEIGHT } else { 2 };
        let lines = difference(&answer, &output, WIDTH, HEIGHT, context);
        self.details = format!("\n{}{}", lines.join("\n"), self.details);
        self.size += answer.len();
        self
    }

    /// Shows the two outputs as they are, where a difference need not be a fault.
    pub fn with_outputs(mut self, answer: &[u8], output: &[u8]) -> Failure {
        self.details = block("expected", answer) + &block("yours", output) + &self.details;
        self.size += answer.len();
        self
    }

    /// Of a run that has not ended well. It shows how far the output had come.
    pub fn unfinished(fault: Fault, reason: String, input: &[u8], run: &Run) -> Failure {
        let mut failure = Failure::new(fault, reason, input, run);
        failure.details = end_of("stdout", &run.stdout) + &failure.details;
        failure
    }

    pub fn crash(input: &[u8], run: &Run) -> Failure {
        let reason = format!("crash: it {}", run.outcome());
        Failure::unfinished(Fault::Crash, reason, input, run)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input = block("input", &self.input);
        write!(f, "{}{input}{}", self.reason, self.details)
    }
}

impl std::error::Error for Failure {}

/// Lines under their title, after a line break; nothing if there is none.
fn titled(title: &str, lines: &[String]) -> String {
    match lines {
        [] => String::new(),
        _ => format!("\n{title}:\n  {}", lines.join("\n  ")),
    }
}

/// The first lines of a text, under a title.
pub fn block(title: &str, text: &[u8]) -> String {
    let is_short = text.len() <= WHOLE_BYTES;
    let width = if is_short { usize::MAX / 2 } else { WIDTH };
    let text = String::from_utf8_lossy(text);
    let shown = text.lines().take(WHOLE_LINES);
    let mut shown = Vec::from_iter(shown.map(|line| clipped(line, width)));
    if let more @ 1.. = text.lines().count() - shown.len() {
        shown.push(format!("... and {more} more lines"));
    }
    titled(title, &shown)
}

/// The last lines of a stream, under its name.
pub fn end_of(stream: &str, text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let lines: Vec<&str> = text.trim().lines().collect();
    let first = lines.len().saturating_sub(LAST_LINES);
    let shown = Vec::from_iter(lines[first..].iter().map(|line| clipped(line, 1000)));
    let part = if first == 0 { "" } else { "end of " };
    titled(&format!("{part}{stream}"), &shown)
}
