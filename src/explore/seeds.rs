//! Where seeds come from: a range of S1 values, or a list.

use crate::isaac::seed::Seed;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

/// The number of values of S1.
pub const STATES: u64 = 1 << 31;

const MAX_LINE: u64 = 4096;

/// `A..B` with B excluded. Either end may be left out, and a number may be written `2^K`.
pub fn parse_range(text: &str) -> Result<Range<u64>> {
    let number = |text: &str, default: u64| {
        let digits = text.trim().replace('_', "");
        let number = match digits.strip_prefix("2^") {
            _ if text.trim().is_empty() => Some(default),
            Some(power) => power
                .parse()
                .ok()
                .and_then(|power| 2_u64.checked_pow(power)),
            None => digits.parse().ok(),
        };
        number
            .filter(|&number| number <= STATES)
            .with_context(|| format!("{text:?} is not a number from 0 to 2^31 = {STATES}"))
    };
    let (start, end) = text
        .split_once("..")
        .context("expected A..B, as in 0..1000000")?;
    let range = number(start, 0)?..number(end, STATES)?;
    ensure!(range.start <= range.end, "the range ends before it starts");
    Ok(range)
}

pub enum Seeds {
    Range(Range<u64>),
    List(List),
}

/// One seed a line, in any form that the submission reads. Blank lines are skipped.
pub struct List {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    line: u64,
    /// A bad line, held back until the seeds before it have been dealt with.
    fault: Option<anyhow::Error>,
}

impl Seeds {
    /// The seeds in a file, or on stdin for `-`.
    pub fn listed_in(path: &Path) -> Result<Seeds> {
        let (name, source): (String, Box<dyn Read>) = match path.to_str() {
            Some("-") => ("stdin".into(), Box::new(io::stdin())),
            _ => (
                format!("{path:?}"),
                Box::new(File::open(path).with_context(|| format!("cannot read {path:?}"))?),
            ),
        };
        Ok(Seeds::List(List {
            name,
            reader: BufReader::with_capacity(1 << 18, source),
            line: 0,
            fault: None,
        }))
    }

    pub fn known_length(&self) -> Option<u64> {
        match self {
            Seeds::Range(range) => Some(range.end - range.start),
            Seeds::List(_) => None,
        }
    }

    /// The next seeds, at most `size` and without waiting for more than one. Empty at the end.
    pub(super) fn batch(&mut self, size: usize) -> Result<Vec<Seed>> {
        let list = match self {
            Seeds::Range(range) => return Ok(range.take(size).map(Seed).collect()),
            Seeds::List(list) => list,
        };
        let mut batch = Vec::new();
        while list.fault.is_none()
            && batch.len() < size
            && (batch.is_empty() || list.reader.buffer().contains(&b'\n'))
        {
            match list.next_line() {
                Ok(Some(seed)) => batch.extend(seed),
                Ok(None) => break,
                Err(error) => {
                    list.fault = Some(error.context(format!("{}, line {}", list.name, list.line)))
                }
            }
        }
        list.fault
            .take_if(|_| batch.is_empty())
            .map_or(Ok(batch), Err)
    }
}

impl List {
    /// `None` at the end, and `Some(None)` for a blank line.
    fn next_line(&mut self) -> Result<Option<Option<Seed>>> {
        let mut line = Vec::new();
        self.line += 1;
        match self
            .reader
            .by_ref()
            .take(MAX_LINE)
            .read_until(b'\n', &mut line)? as u64
        {
            0 => Ok(None),
            MAX_LINE => bail!("the line is too long to be a seed"),
            _ if String::from_utf8_lossy(&line)
                .trim_start_matches('\u{FEFF}')
                .trim()
                .is_empty() =>
            {
                Ok(Some(None))
            }
            _ => Ok(Some(Some(
                Seed::parse(&line).map_err(|message| anyhow!(message))?,
            ))),
        }
    }
}
