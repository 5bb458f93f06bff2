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

/// Two numbers match if their error is within either of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Tolerance {
    pub fn both(error: f64) -> Tolerance {
        Tolerance {
            absolute: Some(error),
            relative: Some(error),
        }
    }

    fn allows(self, expected: f64, found: f64) -> bool {
        let (error, size) = ((expected - found).abs(), expected.abs());
        self.absolute
            .is_some_and(|most| error <= most + ROUNDING * size.max(1.0))
            || self
                .relative
                .is_some_and(|most| error <= (most + ROUNDING) * size)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub unit: Unit,
    pub ignores_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// The first difference between an answer and an output. Lines and words are counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    NoOutput,
    EmptyAnswer,
    Line(usize),
    Word {
        /// In the answer and in the output.
        lines: [usize; 2],
        /// Within its line, where lines are compared.
        number: usize,
        /// The expected one and the found one, each unless it is missing.
        words: [Option<String>; 2],
    },
}

impl Difference {
    /// In the answer and in the output.
    pub fn lines(&self) -> [usize; 2] {
        match *self {
            Difference::NoOutput | Difference::EmptyAnswer => [1, 1],
            Difference::Line(line) => [line, line],
            Difference::Word { lines, .. } => lines,
        }
    }
}

/// What a comparison would have to overlook for an output to pass.
#[derive(Debug, PartialEq)]
pub struct NearMiss {
    pub spacing: bool,
    pub letter_case: bool,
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

/// The line of a text that holds this word of it, or else its last.
fn line_of(word: Option<&[u8]>, text: &[u8]) -> usize {
    let start = word.map(|word| word.as_ptr().addr() - text.as_ptr().addr());
    let before = start.map_or(text.trim_ascii_end(), |start| &text[..start]);
    1 + before.iter().filter(|&&byte| byte == b'\n').count()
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
    pub fn difference(self, answer: &[u8], output: &[u8]) -> Option<Difference> {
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
                [true, _] => Difference::EmptyAnswer,
                [_, true] => Difference::NoOutput,
                _ => difference,
            },
        )
    }

    fn of_lines(self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        let texts = [answer, output].map(lines);
        if self.tolerance.is_none() {
            let (line, _) = first_mismatch(texts, |one, other| self.are_equal(one, other))?;
            return Some(Difference::Line(line));
        }
        let (line, pair) = first_mismatch(texts, |one, other| self.of_words(one, other).is_none())?;
        let [one, other] = pair.map(Option::unwrap_or_default);
        Some(match self.of_words(one, other) {
            Some(Difference::Word { number, words, .. }) => Difference::Word {
                lines: [line, line],
                number,
                words,
            },
            _ => Difference::Line(line),
        })
    }

    fn of_words(self, answer: &[u8], output: &[u8]) -> Option<Difference> {
        let texts = [answer, output].map(words);
        let (number, pair) = first_mismatch(texts, |one, other| self.are_close(one, other))?;
        let shown = |word: &[u8]| clipped(&String::from_utf8_lossy(word), 60);
        Some(Difference::Word {
            lines: [line_of(pair[0], answer), line_of(pair[1], output)],
            number,
            words: pair.map(|word| word.map(shown)),
        })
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
            [Some(one), Some(other)] => tolerance.allows(one, other),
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

    /// For an output that is rejected, if it differs only a little.
    pub fn near_miss(self, answer: &[u8], output: &[u8]) -> Option<NearMiss> {
        let accepts = |comparison: Comparison| comparison.difference(answer, output).is_none();
        let loosened = |by_words: bool, any_case: bool, tolerance: Option<f64>| Comparison {
            unit: if by_words { Unit::Words } else { self.unit },
            ignores_case: any_case || self.ignores_case,
            tolerance: tolerance.map(Tolerance::both).or(self.tolerance),
        };
        // A tolerance that is set is the statement's.
        let looser = [1e-9, 1e-6, 1e-4]
            .into_iter()
            .filter(|_| self.tolerance.is_none());
        let mut tolerances = [None].into_iter().chain(looser.map(Some));
        let tolerance = tolerances.find(|&tolerance| accepts(loosened(true, true, tolerance)))?;
        Some(NearMiss {
            spacing: !accepts(loosened(false, true, tolerance)),
            letter_case: !accepts(loosened(true, false, tolerance)),
            tolerance,
        })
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
            tolerance: Some(Tolerance::both(tolerance)),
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
    fn a_tolerance_may_be_of_one_kind() {
        let (some, small, large) = (Some(1e-3), (0.001, 0.0015), (1000.0, 1000.5));
        for (absolute, relative, allows) in [
            (some, None, [true, false]),
            (None, some, [false, true]),
            (some, some, [true, true]),
        ] {
            let tolerance = Tolerance { absolute, relative };
            assert_eq!(
                [small, large].map(|(one, other)| tolerance.allows(one, other)),
                allows
            );
        }
    }

    #[test]
    fn a_near_miss_needs_no_more_than_it_must() {
        for (output, answer, spacing, letter_case, tolerance) in [
            ("Yes", "YES", false, true, None),
            ("1\n2", "1 2", true, false, None),
            ("0.3333333", "0.333333333", false, false, Some(1e-6)),
        ] {
            let miss = Comparison::default().near_miss(answer.as_bytes(), output.as_bytes());
            assert_eq!(
                miss,
                Some(NearMiss {
                    spacing,
                    letter_case,
                    tolerance
                })
            );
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
