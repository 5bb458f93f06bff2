//! As much of a text as a report has room for. Each part begins with a line break.

use crate::difference::difference;
use crate::{clipped, normal_text};

/// A text of this size is shown whole.
const WHOLE_LINES: usize = 45;
const WHOLE_BYTES: usize = 8 << 10;
/// Enough for two pictures of nearly 60 by 60 characters side by side, whole.
const WIDTH: usize = 124;
const HEIGHT: usize = 60;
const LAST_LINES: usize = 15;

/// Lines under their title, after a line break; nothing if there is none.
pub fn titled(title: &str, lines: &[String]) -> String {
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
    let mut shown: Vec<_> = shown.map(|line| clipped(line, width)).collect();
    if let more @ 1.. = text.lines().count() - shown.len() {
        shown.push(format!("... and {more} more lines"));
    }
    titled(title, &shown)
}

/// The last lines of a stream, under its name.
pub fn end_of(stream: &str, text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let mut lines = text.trim().lines().rev();
    let last = lines.by_ref().take(LAST_LINES);
    let mut shown: Vec<_> = last.map(|line| clipped(line, 1000)).collect();
    shown.reverse();
    let part = if lines.next().is_some() {
        "end of "
    } else {
        ""
    };
    titled(&format!("{part}{stream}"), &shown)
}

/// Two outputs line by line, with marks where they differ.
pub fn side_by_side(answer: &[u8], output: &[u8]) -> String {
    let (answer, output) = (normal_text(answer), normal_text(output));
    let is_short = answer.lines().count().max(output.lines().count()) <= HEIGHT;
    let context = if is_short { HEIGHT } else { 2 };
    let lines = difference(&answer, &output, WIDTH, HEIGHT, context);
    format!("\n{}", lines.join("\n"))
}
