//! The values that arguments take.

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use isaac::explore::seeds::parse_range;
use isaac::explore::{Choice, SIZES};
use isaac::isaac::seed::Seed;
use isaac::judge::language::Language;
use isaac::problem::Problem;
use isaac::reference::PROBLEMS;
use std::ffi::OsString;
use std::ops::Range;

/// One of several values, each with its name and any aliases.
fn one_of<T: Copy + Send + Sync + 'static>(
    values: Vec<(T, PossibleValue)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|(_, names)| names.clone())).try_map(move |word| {
        let value = values.iter().find(|(_, names)| names.matches(&word, true));
        value.map(|&(value, _)| value).context("no such value")
    })
}

pub fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    let named = |problem: &'static Problem| (problem, PossibleValue::new(problem.name));
    one_of(PROBLEMS.iter().map(named).collect())
}

pub fn language() -> impl TypedValueParser<Value = Language> {
    let named = |(language, names): (Language, &[&'static str])| {
        (language, PossibleValue::new(names[0]).aliases(&names[1..]))
    };
    one_of(Language::NAMES.map(named).into())
}

pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    let named = |&(value, word): &(T, &'static str)| {
        let aliases: &[&str] = match word {
            "game-over" => &["game over", "game_over"],
            _ => &[],
        };
        (value, PossibleValue::new(word).aliases(aliases))
    };
    one_of(T::NAMED.iter().map(named).collect())
}

/// An unquoted `ABCD 1234` arrives as two arguments.
pub fn seed(words: &[OsString]) -> Result<Seed> {
    let text = words.join(" ".as_ref());
    Seed::parse(text.as_encoded_bytes()).map_err(|message| anyhow!("bad seed {text:?}: {message}"))
}

pub fn seconds(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds))
        .context("expected 0.001 to 86400 seconds")
}

pub fn rooms(text: &str) -> Result<Range<u64>> {
    let range = text
        .parse()
        .map(|n: u64| n..n.saturating_add(1))
        .or_else(|_| parse_range(text))?;
    let possible = SIZES.into_iter().any(|n| range.contains(&(n as u64)));
    ensure!(
        possible,
        "N is always from {} to {}, and a range excludes its end",
        SIZES.start(),
        SIZES.end()
    );
    Ok(range)
}
