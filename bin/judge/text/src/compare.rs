//! Whether an output equals an answer, where no checker decides.

use crate::clipped;
use serde::Deserialize;

/// Testlib allows this much beyond the tolerance, for the rounding of the numbers themselves.
const ROUNDING: f64 = 1e-15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Blanks at the ends of lines, and empty lines at the end, do not count.
    #[default]
    Lines,
    /// No white space counts, but that it parts the words.
    Words,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub unit: Unit,
    pub ignores_case: bool,
    pub tolerance: Option<f64>,
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end)
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = text.split(u8::is_ascii_whitespace);
    words.filter(|word| !word.is_empty())
}

/// Two texts that do not match: their number, counted from 1, and each unless it is missing.
type Mismatch<'a> = (usize, [Option<&'a [u8]>; 2]);

fn first_mismatch<'a>(
    [mut expected, mut found]: [impl Iterator<Item = &'a [u8]>; 2],
    matches: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Mismatch<'a>> {
    for number in 1.. {
        match (expected.next(), found.next()) {
            (None, None) => break,
            (Some(one), Some(other)) if matches(one, other) => {}
            (one, other) => return Some((number, [one, other])),
        }
    }
    None
}

impl Comparison {
    /// A few words on the first difference, if there is one.
    pub fn difference(self, answer: &[u8], output: &[u8]) -> Option<String> {
        // This spares nearly every right output a closer look. Only NaN can differ from itself.
        if answer == output && self.tolerance.is_none() {
            return None;
        }
        let difference = match self.unit {
            Unit::Words => self.of_words(answer, output)?,
            Unit::Lines => self.of_lines(answer, output)?,
        };
        Some(
            match [answer, output].map(|text| text.trim_ascii().is_empty()) {
                [true, _] => "the answer is empty, and the output is not".into(),
                [_, true] => "no output".into(),
                _ => difference,
            },
        )
    }

    fn of_lines(self, answer: &[u8], output: &[u8]) -> Option<String> {
        let texts = [answer, output].map(lines);
        if self.tolerance.is_none() {
            let (line, _) = first_mismatch(texts, |one, other| self.are_equal(one, other))?;
            return Some(format!("differs at line {line}"));
        }
        let (line, pair) = first_mismatch(texts, |one, other| self.of_words(one, other).is_none())?;
        let [one, other] = pair.map(Option::unwrap_or_default);
        Some(match self.of_words(one, other) {
            Some(words) => format!("line {line}, {words}"),
            None => format!("differs at line {line}"),
        })
    }

    fn of_words(self, answer: &[u8], output: &[u8]) -> Option<String> {
        let texts = [answer, output].map(words);
        let (word, pair) = first_mismatch(texts, |one, other| self.are_close(one, other))?;
        let shown = |word: &[u8]| clipped(&String::from_utf8_lossy(word), 60);
        let [one, other] = pair.map(|word| word.map_or("nothing".into(), shown));
        let mut text = format!("word {word}: expected {one}, found {other}");
        text.extend(
            self.tolerance
                .map(|one| format!(", with tolerance {one:e}")),
        );
        Some(text)
    }

    fn are_equal(self, one: &[u8], other: &[u8]) -> bool {
        one == other || (self.ignores_case && one.eq_ignore_ascii_case(other))
    }

    /// Two whole numbers are counts or strings of digits, and get no tolerance. NaN matches nothing.
    fn are_close(self, expected: &[u8], found: &[u8]) -> bool {
        let Some(tolerance) = self.tolerance else {
            return self.are_equal(expected, found);
        };
        if self.are_equal(expected, found) {
            return !without_sign(expected).eq_ignore_ascii_case(b"nan");
        }
        let digits = [expected, found].map(without_sign);
        if digits
            .iter()
            .all(|word| word.iter().all(u8::is_ascii_digit))
        {
            // A real number that is rounded to zero may keep its sign.
            return digits == [b"0"; 2];
        }
        let number = |word: &[u8]| str::from_utf8(word).ok()?.parse::<f64>().ok();
        match [expected, found].map(|word| number(word).filter(|number| number.is_finite())) {
            [Some(one), Some(other)] => {
                (one - other).abs() <= (tolerance + ROUNDING) * one.abs().max(1.0)
            }
            _ => false,
        }
    }

    /// For an output that is accepted: whether it would not be if spaces and line breaks counted.
    pub fn overlooks_spacing(self, answer: &[u8], output: &[u8]) -> bool {
        let by_lines = Comparison {
            unit: Unit::Lines,
            ..self
        };
        self.unit == Unit::Words && by_lines.difference(answer, output).is_some()
    }

    /// For an output that is rejected: how little it differs, and the key that would allow that.
    pub fn near_miss(self, answer: &[u8], output: &[u8]) -> Option<String> {
        let accepts = |comparison: Comparison| comparison.difference(answer, output).is_none();
        let loosened = |by_words: bool, any_case: bool, tolerance: Option<f64>| Comparison {
            unit: if by_words { Unit::Words } else { self.unit },
            ignores_case: any_case || self.ignores_case,
            tolerance: tolerance.or(self.tolerance),
        };
        // A tolerance that is set is the statement's.
        let looser = [1e-9, 1e-6, 1e-4]
            .into_iter()
            .filter(|_| self.tolerance.is_none());
        let mut tolerances = [None].into_iter().chain(looser.map(Some));
        let tolerance = tolerances.find(|&tolerance| accepts(loosened(true, true, tolerance)))?;

        let mut slips = Vec::new();
        if !accepts(loosened(false, true, tolerance)) {
            slips.push(("spaces and line breaks", r#"`compare = "words"`"#.into()));
        }
        if !accepts(loosened(true, false, tolerance)) {
            slips.push(("letter case", "`ignore-case = true`".into()));
        }
        slips.extend(tolerance.map(|one| ("late decimals", format!("`tolerance = {one:e}`"))));
        let (slips, keys): (Vec<&str>, Vec<String>) = slips.into_iter().unzip();
        Some(format!(
            "they differ only in {}; if the problem allows that, put {} into problem.toml",
            slips.join(" and "),
            keys.join(" and ")
        ))
    }
}

fn without_sign(word: &[u8]) -> &[u8] {
    match word {
        [b'-' | b'+', rest @ ..] => rest,
        _ => word,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn within(tolerance: f64) -> Comparison {
        Comparison {
            tolerance: Some(tolerance),
            ..Comparison::default()
        }
    }

    #[test]
    fn only_blanks_at_the_ends_of_lines_do_not_count() {
        let matches = |output: &[u8]| Comparison::default().difference(b"1\n", output).is_none();
        assert!(matches(b"1 \t\r\n\r\n\n") && matches(b"1"));
        for output in [&b" 1\n"[..], b"\n1\n", b"1\n1\n", b"\xFF", b""] {
            assert!(!matches(output), "{output:?}");
        }
    }

    #[test]
    fn numbers_match_within_the_tolerance() {
        for (output, answer, matches) in [
            ("75.000000000", "75.0", true),
            ("Yes 0.0000009 -0", "Yes 0 0", true),
            ("1000000900", "1e9", true),
            ("inf", "inf", true),
            ("0.500001", "0.5", true),
            ("100.0001", "100", true),
            ("0.50000101", "0.5", false),
            ("1000000008", "1000000007", false),
            ("101", "0101", false),
            ("-1", "1", false),
            ("1000001100", "1e9", false),
            ("0.0000011", "0", false),
            ("yes 1", "Yes 1", false),
            ("1 2", "1", false),
            ("1", "1\n2", false),
            ("NaN", "NaN", false),
            ("NaN", "1", false),
            ("1e308", "inf", false),
        ] {
            let difference = within(1e-6).difference(answer.as_bytes(), output.as_bytes());
            assert_eq!(difference.is_none(), matches, "{output}");
        }
    }

    #[test]
    fn a_near_miss_needs_no_more_than_it_must() {
        for (output, answer, key) in [
            ("Yes", "YES", "put `ignore-case = true` into"),
            ("1\n2", "1 2", "put `compare = \"words\"` into"),
            ("0.3333333", "0.333333333", "put `tolerance = 1e-6` into"),
        ] {
            let miss = Comparison::default().near_miss(answer.as_bytes(), output.as_bytes());
            assert!(miss.unwrap().contains(key));
        }
        // The statement's own tolerance is not to be loosened.
        for answer in ["0.4", "0.33335"] {
            assert_eq!(
                within(1e-6).near_miss(answer.as_bytes(), b"0.3333333"),
                None
            );
        }
    }
}
