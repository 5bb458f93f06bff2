//! Two outputs around their first difference, laid out so that a map stays a picture.

use crate::cli::terminal::{BAD, GOOD};
use anstyle::Style;
use casebook::text::{clipped, differences};
use std::ops::Range;

/// The lines shown around the differences.
const CONTEXT: usize = 2;
/// For a mark and the line's number.
const GUTTER: usize = 7;
const GAP: &str = "  ";

struct Excerpt<'a> {
    expected: Vec<&'a str>,
    found: Vec<&'a str>,
    rows: Range<usize>,
    /// The characters left out at the start of each line, so that a late difference is in view.
    skipped: usize,
    width: usize,
}

/// Lines of at most `width` columns: side by side if that fits, or else one text above the other.
/// At most `height` lines of each text are shown.
pub fn difference(expected: &str, found: &str, width: usize, height: usize) -> Vec<String> {
    let excerpt = Excerpt::new(expected, found, width - GUTTER, height);
    let widest = |lines: &[&str]| {
        let widths = excerpt
            .rows
            .clone()
            .map(|row| excerpt.text(lines, row).chars().count());
        widths.fold("expected".len(), usize::max)
    };
    let left = widest(&excerpt.expected);
    let mut lines = if left + GAP.len() + widest(&excerpt.found) <= excerpt.width {
        excerpt.side_by_side(left)
    } else {
        excerpt.stacked()
    };
    let later = differences(expected, found).filter(|line| line.number > excerpt.rows.end);
    if let more @ 1.. = later.count() {
        lines.push(format!("... and {more} more lines differ"));
    }
    lines
}

impl<'a> Excerpt<'a> {
    fn new(expected: &'a str, found: &'a str, width: usize, height: usize) -> Excerpt<'a> {
        let mut differing = differences(expected, found);
        let (mut rows, mut skipped) = (0..0, 0);
        if let Some(first) = differing.next() {
            let last = differing.last().map_or(first.number, |line| line.number);
            let length = expected.lines().count().max(found.lines().count());
            // A first line that differs alone is a verdict, and what follows it is no context.
            let context = if last == 1 { 0 } else { CONTEXT };
            let start = (first.number - 1).saturating_sub(context);
            rows = start..length.min(last + context).min(start.saturating_add(height));

            let [one, other] = [first.expected, first.found].map(|l| l.unwrap_or("").chars());
            let column = one.zip(other).take_while(|(a, b)| a == b).count();
            if column + "...".len() >= width {
                skipped = column - width / 2;
            }
        }
        Excerpt {
            expected: expected.lines().collect(),
            found: found.lines().collect(),
            rows,
            skipped,
            width,
        }
    }

    fn text(&self, lines: &[&str], row: usize) -> String {
        let Some(line) = lines.get(row) else {
            return "(none)".into();
        };
        let dots = if self.skipped > 0 { "..." } else { "" };
        let rest = line.chars().skip(self.skipped).take(self.width + 1);
        clipped(&dots.chars().chain(rest).collect::<String>(), self.width)
    }

    /// A row's mark and number, and the styles of its two lines.
    fn gutter(&self, row: usize) -> (String, [Style; 2]) {
        let (mark, styles) = if self.expected.get(row) == self.found.get(row) {
            (' ', [Style::new(); 2])
        } else {
            ('>', [GOOD, BAD])
        };
        (format!("{mark}{:>4}{GAP}", row + 1), styles)
    }

    fn side_by_side(&self, width: usize) -> Vec<String> {
        let mut lines = vec![format!(" line{GAP}{:<width$}{GAP}yours", "expected")];
        for row in self.rows.clone() {
            let (gutter, [good, bad]) = self.gutter(row);
            let (left, right) = (self.text(&self.expected, row), self.text(&self.found, row));
            lines.push(format!(
                "{gutter}{good}{left:<width$}{good:#}{GAP}{bad}{right}{bad:#}"
            ));
        }
        lines
    }

    fn stacked(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let sides = [("expected", &self.expected), ("yours", &self.found)];
        for (side, (title, text)) in sides.into_iter().enumerate() {
            lines.push(format!(" line{GAP}{title}"));
            for row in self.rows.clone() {
                let (gutter, styles) = self.gutter(row);
                let style = styles[side];
                lines.push(format!("{gutter}{style}{}{style:#}", self.text(text, row)));
            }
        }
        lines
    }
}
