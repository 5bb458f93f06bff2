//! The values that arguments take.

use crate::explore::{SIZES, seeds::parse_range};
use crate::isaac::seed::Seed;
use crate::problem::{PROBLEMS, Problem, problem_named};
use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::ffi::OsString;
use std::ops::Range;

pub fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    let names = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name));
    names.try_map(|name| problem_named(&name).context("no such problem"))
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
    let one = text.parse().map(|n: u64| n..n.saturating_add(1));
    let (range, (least, most)) = (one.or_else(|_| parse_range(text))?, SIZES.into_inner());
    ensure!(
        SIZES.into_iter().any(|n| range.contains(&(n as u64))),
        "N is always from {least} to {most}, and a range excludes its end"
    );
    Ok(range)
}
