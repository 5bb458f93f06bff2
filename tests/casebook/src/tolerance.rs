//! Compares outputs whose numbers may be a little off.

use crate::text::clipped;

/// What the first difference is, if there is one. Lines and words must correspond, and a word that
/// is no finite number must be equal. NaN matches nothing.
pub fn first_difference(expected: &str, found: &str, tolerance: f64) -> Option<String> {
    let (mut expected, mut found) = (expected.lines(), found.lines());
    for line in 1.. {
        let (one, other) = (expected.next(), found.next());
        one.or(other)?;
        let [mut one, mut other] = [one, other].map(|line| line.unwrap_or("").split_whitespace());
        for word in 1.. {
            match (one.next(), other.next()) {
                (None, None) => break,
                (Some(one), Some(other)) if are_close(one, other, tolerance) => {}
                (one, other) => {
                    let [one, other] = [one, other]
                        .map(|word| word.map_or("nothing".into(), |word| clipped(word, 60)));
                    return Some(format!(
                        "line {line}, word {word}: expected {one}, found {other}, with tolerance {tolerance:e}"
                    ));
                }
            }
        }
    }
    None
}

fn are_close(expected: &str, found: &str, tolerance: f64) -> bool {
    match (expected.parse::<f64>(), found.parse::<f64>()) {
        (Ok(one), Ok(other)) if one.is_finite() && other.is_finite() => {
            (one - other).abs() <= tolerance * one.abs().max(1.0)
        }
        (Ok(one), _) if one.is_nan() => false,
        _ => expected == found,
    }
}
