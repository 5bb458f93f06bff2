//! `isaac-lab find` and `isaac-lab verify`: the commands that list seeds as they come.

use crate::args;
use crate::terminal::{self, progress};
use anyhow::{Result, ensure};
use isaac::explore::filter::{Filter, Match};
use isaac::explore::seeds::STATES;
use isaac::explore::sweep::{self, Batch};
use isaac::explore::{Feature, flag_name};
use itertools::Itertools;
use serde_json::json;
use std::io::{self, Write};

/// Prints a line for each result up to the limit. Returns the numbers of seeds looked at and of lines.
fn list<T>(
    mut batches: impl Iterator<Item = Result<Batch<T>>>,
    total: Option<u64>,
    limit: usize,
    line: impl Fn(&T) -> String,
) -> Result<(u64, usize)> {
    let (bar, mut printed) = (progress("seeds", total), 0);
    while printed < limit
        && let Some((seeds, results)) = batches.next().transpose()?
    {
        let results = &results[..results.len().min(limit - printed)];
        let text: String = results.iter().map(|result| line(result) + "\n").collect();
        if !text.is_empty() {
            bar.suspend(|| io::stdout().write_all(text.as_bytes()))?;
        }
        terminal::check_reader()?;
        printed += results.len();
        bar.inc(seeds);
    }
    Ok((bar.position(), printed))
}

pub fn find(args: &args::Find) -> Result<()> {
    let (with, without, needs) = (args.with.clone(), args.without.clone(), args.needs.clone());
    let filter = Filter {
        verdict: args.verdict,
        rooms: args.rooms.clone(),
        with,
        without,
        needs,
    };
    filter.check()?;
    let line = |found: &Match| {
        if !args.json {
            return found.seed.to_string();
        }
        let kinds = Feature::ALL
            .iter()
            .filter(|&&feature| found.has(feature))
            .map(flag_name)
            .collect_vec();
        let (seed, s1) = (found.seed.to_string(), found.seed.0 % STATES);
        json!({"seed": seed, "s1": s1, "verdict": found.verdict.name(), "n": found.n, "kinds": kinds}).to_string()
    };
    let seeds = args.source.open()?;
    let total = seeds.known_length();
    list(
        sweep::find(seeds, &filter),
        total,
        args.limit.unwrap_or(usize::MAX),
        line,
    )
    .map(drop)
}

pub fn verify(args: &args::Source) -> Result<bool> {
    let seeds = args.open()?;
    let total = seeds.known_length();
    let (compared, differing) = list(sweep::disagreements(seeds), total, usize::MAX, |seed| {
        format!("{seed} differs")
    })?;
    ensure!(compared > 0, "there is no seed to compare");
    writeln!(
        io::stdout(),
        "{compared} seeds compared with the reference model, {differing} differ"
    )?;
    Ok(differing == 0)
}
