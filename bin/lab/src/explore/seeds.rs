//! Where seeds come from: a range of S1 values, or a list.

use crate::isaac::seed::Seed;
use anyhow::{Context, Result, anyhow, ensure};
use judge::text::{self, decoded};
use serde::Deserialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

/// The number of values of S1.
pub const STATES: u64 = 1 << 31;

const BATCH: usize = 1 << 16;
const MAX_LINE: usize = 16 << 20;

/// `A..B` with B excluded. Either end may be left out, and a number may be written `2^K`.
pub(crate) fn parse_range(text: &str) -> Result<Range<u64>> {
    let number = |text: &str, default: u64| {
        let digits = text.trim().replace('_', "");
        let number = match digits.strip_prefix("2^") {
            _ if text.trim().is_empty() => Some(default),
            Some(power) => power.parse().ok().and_then(|k| 2_u64.checked_pow(k)),
            None => digits.parse().ok(),
        };
        number
            .filter(|&number| number <= STATES)
            .with_context(|| format!("{text:?} is not a number from 0 to 2^31 = {STATES}"))
    };
    let ends = text.split_once("..");
    let (start, end) = ends.context("expected A..B, as in 0..1000000")?;
    let range = number(start, 0)?..number(end, STATES)?;
    ensure!(range.start <= range.end, "the range ends before it starts");
    Ok(range)
}

pub enum Seeds {
    Range(Range<u64>),
    List(List),
}

/// One seed a line, in any form that the submission reads, or as `find --json` prints it. Blank
/// lines are skipped, and so is whatever follows a `#`.
pub struct List {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    line: u64,
    /// A bad line, held back until the seeds before it have been dealt with.
    fault: Option<anyhow::Error>,
}

#[derive(Deserialize)]
struct JsonLine {
    seed: String,
}

impl Seeds {
    /// The seeds in a file, or on stdin for `-`.
    pub(crate) fn listed_in(path: &Path) -> Result<Seeds> {
        let (name, source): (String, Box<dyn Read>) = if path == "-" {
            ("stdin".into(), Box::new(decoded(io::stdin())))
        } else {
            let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
            (format!("{path:?}"), Box::new(decoded(file)))
        };
        Ok(Seeds::List(List {
            name,
            reader: BufReader::with_capacity(1 << 18, source),
            line: 0,
            fault: None,
        }))
    }

    pub(crate) fn known_length(&self) -> Option<u64> {
        match self {
            Seeds::Range(range) => Some(range.end - range.start),
            Seeds::List(_) => None,
        }
    }

    /// The next seeds, without waiting for more than one; `None` at the end.
    pub(crate) fn batch(&mut self) -> Result<Option<Vec<Seed>>> {
        let batch = match self {
            Seeds::Range(range) => range.take(BATCH).map(Seed).collect(),
            Seeds::List(list) => list.batch()?,
        };
        Ok(Some(batch).filter(|batch| !batch.is_empty()))
    }
}

impl List {
    fn batch(&mut self) -> Result<Vec<Seed>> {
        let mut batch = Vec::new();
        while self.fault.is_none() && (batch.is_empty() || self.reader.buffer().contains(&b'\n')) {
            let read = self.read_line(&mut batch);
            match read.with_context(|| format!("{}, line {}", self.name, self.line)) {
                Ok(0) => break,
                read => self.fault = read.err(),
            }
        }
        let fault = self.fault.take_if(|_| batch.is_empty());
        fault.map_or(Ok(batch), Err)
    }

    /// Adds the seeds up to the next LF, and returns the number of bytes.
    fn read_line(&mut self, seeds: &mut Vec<Seed>) -> Result<usize> {
        let mut bytes = Vec::new();
        let mut reader = self.reader.by_ref().take(MAX_LINE as u64);
        reader.read_until(b'\n', &mut bytes)?;
        for line in text::lines(&bytes) {
            self.line += 1;
            ensure!(bytes.len() < MAX_LINE, "the line is too long to be a seed");
            let line = String::from_utf8_lossy(line);
            seeds.extend(seed_in(line.trim_start_matches('\u{FEFF}').trim())?);
        }
        Ok(bytes.len())
    }
}

fn seed_in(line: &str) -> Result<Option<Seed>> {
    if line.starts_with('{') {
        let object: JsonLine = serde_json::from_str(line).context("bad JSON")?;
        return Ok(Some(object.seed.parse()?));
    }
    let text = line.split('#').next().unwrap_or_default().trim_end();
    if text.is_empty() {
        return Ok(None);
    }
    let advise = |error| anyhow!("{error}, or a # before a heading");
    let seed: Seed = text.parse().map_err(advise)?;
    ensure!(
        !could_be_words(text),
        "{text:?} may be a heading or a seed; start a heading with #, and write that seed as {seed}"
    );
    Ok(Some(seed))
}

/// Any eight letters and digits spell a seed, so `Examples` and `Seed 2024` do too. A line is surely
/// a seed if it has the dash and one letter case, or if it mixes letters and digits as no word does.
fn could_be_words(text: &str) -> bool {
    let has_one_case = text == text.to_uppercase() || text == text.to_lowercase();
    let letters = text.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
    let is_a_word = letters.len() >= 2 && !letters.contains(|c: char| c.is_ascii_digit());
    is_a_word && !(text.contains('-') && has_one_case)
}
