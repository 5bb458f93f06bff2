//! Two outputs around their differences, laid out so that a map stays a picture.

use crate::{clipped, differences, printable};

/// For a mark and the line's number.
const GUTTER: usize = 7;
const GAP: &str = "  ";

/// Lines of at most `width` columns: side by side if that fits, or else one text above the other.
/// Those that differ begin with `>`. At most `height` lines of each text are shown, with `context`
/// equal lines before the first difference and after the last.
pub fn difference(
    expected: &str,
    found: &str,
    width: usize,
    height: usize,
    context: usize,
) -> Vec<String> {
    let numbers = || differences(expected, found);
    let (Some(first), Some(last)) = (numbers().next(), numbers().last()) else {
        return Vec::new();
    };
    let start = (first - 1).saturating_sub(context);
    let end = (last + context).min(expected.lines().count().max(found.lines().count()));
    let end = end.min(start.saturating_add(height));
    let mut texts = [expected, found].map(|text| text.lines().skip(start));
    let row = |index: usize| {
        let pair = texts.each_mut().map(Iterator::next);
        let mark = if pair[0] == pair[1] { ' ' } else { '>' };
        let gutter = format!("{mark}{:>4}{GAP}", index + 1);
        (gutter, in_view(pair, width - GUTTER))
    };
    let heading = (
        format!(" line{GAP}"),
        ["expected", "yours"].map(String::from),
    );
    let rows: Vec<_> = [heading].into_iter().chain((start..end).map(row)).collect();

    let [left, right] = [0, 1].map(|side| {
        let widths = rows.iter().map(|(_, pair)| pair[side].chars().count());
        widths.max().unwrap_or(0)
    });
    let mut lines = Vec::new();
    if GUTTER + left + GAP.len() + right <= width {
        for (gutter, [one, other]) in &rows {
            lines.push(format!("{gutter}{one:<left$}{GAP}{other}"));
        }
    } else {
        for side in [0, 1] {
            lines.extend(
                rows.iter()
                    .map(|(gutter, pair)| format!("{gutter}{}", pair[side])),
            );
        }
    }
    if let more @ 1.. = numbers().filter(|&number| number > end).count() {
        lines.push(format!("... and {more} more lines differ"));
    }
    lines
}

/// Two lines, cut alike so that the first place at which they differ is in view.
fn in_view(pair: [Option<&str>; 2], width: usize) -> [String; 2] {
    let [one, other] = pair.map(|line| printable(line.unwrap_or("(none)")));
    let pairs = one.chars().zip(other.chars());
    let column = pairs.take_while(|(a, b)| a == b).count();
    let fits = one.chars().count().max(other.chars().count()) <= width;
    let skipped = if fits || one == other {
        0
    } else {
        column.saturating_sub(width / 2)
    };
    let dots = if skipped > 0 { "..." } else { "" };
    [one, other].map(|line| {
        let rest = line.chars().skip(skipped).take(width + 1);
        clipped(&dots.chars().chain(rest).collect::<String>(), width)
    })
}
