//! As much of a text as a report has room for. An empty text gets no line, not even its title.

use crate::difference::difference;
use crate::{clipped, differences, normal_text};

/// No line of a text of this size is cut.
const WHOLE_BYTES: usize = 8 << 10;
const WHOLE_INPUT_LINES: usize = 45;
/// So many equal lines come before a difference.
const CONTEXT: usize = 2;

#[derive(Clone, Copy)]
pub struct Screen {
    pub width: usize,
    /// The lines that are shown of a long text.
    pub rows: usize,
    /// An input, or an output that may be a picture, is shown whole if it has no more lines.
    pub whole: usize,
}

pub fn titled(title: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = lines.into_iter().map(|line| format!("  {line}")).collect();
    if !lines.is_empty() {
        lines.insert(0, format!("{title}:"));
    }
    lines
}

impl Screen {
    /// Two pictures of nearly 60 by 60 characters fit side by side.
    pub const WIDE: Screen = Screen {
        width: 124,
        rows: 8,
        whole: 60,
    };

    pub fn input(self, text: &[u8]) -> Vec<String> {
        let whole = self.whole.min(WHOLE_INPUT_LINES).max(self.rows);
        let is_short = crate::lines(text).nth(whole).is_none();
        let rows = if is_short { whole } else { self.rows };
        Screen { rows, ..self }.around("input", text, 1)
    }

    /// Its first lines, or later ones if those lack this line.
    pub fn around(self, title: &str, text: &[u8], line: usize) -> Vec<String> {
        let width = if text.len() <= WHOLE_BYTES {
            usize::MAX / 2
        } else {
            self.width
        };
        let (skipped, title) = match line.checked_sub(CONTEXT + 1) {
            Some(skipped) if line > self.rows => {
                (skipped, format!("{title}, from line {}", skipped + 1))
            }
            _ => (0, title.into()),
        };
        let text = String::from_utf8_lossy(text);
        let mut lines = text.lines().skip(skipped);
        let shown = lines.by_ref().take(self.rows);
        let mut shown: Vec<String> = shown.map(|line| clipped(line, width)).collect();
        if let more @ 1.. = lines.count() {
            shown.push(format!("... and {more} more lines"));
        }
        titled(&title, shown)
    }

    pub fn end_of(self, stream: &str, text: &[u8]) -> Vec<String> {
        let text = String::from_utf8_lossy(text);
        let mut lines = text.trim().lines().rev();
        let last: Vec<&str> = lines.by_ref().take(self.rows).collect();
        let part = if lines.next().is_some() {
            "end of "
        } else {
            ""
        };
        titled(
            &format!("{part}{stream}"),
            last.iter().rev().map(|line| clipped(line, 1000)),
        )
    }

    /// Two outputs line by line, with marks where they differ.
    pub fn side_by_side(self, answer: &[u8], output: &[u8]) -> Vec<String> {
        let (answer, output) = (normal_text(answer), normal_text(output));
        let (rows, context) = if answer.lines().count().max(output.lines().count()) <= self.whole {
            (self.whole, self.whole)
        } else if differences(&answer, &output).eq([1]) {
            // That line is a verdict, and what follows it is no context.
            (1, 0)
        } else {
            (self.rows, CONTEXT)
        };
        difference(&answer, &output, self.width, rows, context)
    }
}
