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
        let lines = difference(
            &answer,
            &output,
            WIDTH,
            HEIGHT,
            if is_short { HEIGHT } else { 2 },
        );
        self.details
            .insert_str(0, &format!("\n{}", lines.join("\n")));
        self.size += answer.len();
        self
    }

    pub fn with_end_of_output(mut self, run: &Run) -> Failure {
        self.details.insert_str(0, &end_of("stdout", &run.stdout));
        self
    }

    /// Shows the two outputs as they are, where a difference need not be a fault.
    pub fn with_outputs(mut self, answer: &[u8], output: &[u8]) -> Failure {
        self.details
            .insert_str(0, &(block("expected", answer) + &block("yours", output)));
        self.size += answer.len();
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}{}",
            self.reason,
            block("input", &self.input),
            self.details
        )
    }
}

impl std::error::Error for Failure {}

/// A text under its title, after a line break; nothing if it is empty.
pub fn block(title: &str, text: &[u8]) -> String {
    let width = if text.len() <= WHOLE_BYTES {
        usize::MAX / 2
    } else {
        WIDTH
    };
    let text = String::from_utf8_lossy(text);
    let mut block = String::new();
    for line in text.lines().take(WHOLE_LINES) {
        block += &format!("\n  {}", clipped(line, width));
    }
    if let more @ 1.. = text.lines().count().saturating_sub(WHOLE_LINES) {
        block += &format!("\n  ... and {more} more lines");
    }
    if block.is_empty() {
        block
    } else {
        format!("\n{title}:{block}")
    }
}

/// The last lines of a stream, as a block.
pub fn end_of(stream: &str, text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let lines: Vec<&str> = text.trim().lines().collect();
    let first = lines.len().saturating_sub(LAST_LINES);
    let title = if first == 0 {
        stream.into()
    } else {
        format!("end of {stream}")
    };
    let shown: String = lines[first..]
        .iter()
        .map(|line| format!("\n  {}", clipped(line, 1000)))
        .collect();
    if shown.is_empty() {
        shown
    } else {
        format!("\n{title}:{shown}")
    }
}
