//! `isaac-lab find`.

use crate::cli::args;
use crate::explore::filter::Match;
use crate::report::{sweeps, terminal};
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::io::{self, Write};

pub fn run(args: &args::Find) -> Result<()> {
    let filter = args.filter();
    if let Some(conditions) = filter.contradiction() {
        bail!(sweeps::contradiction(&conditions));
    }
    args.source.sweep.start_threads()?;
    let mut seeds = args.source.open()?;
    let bar = terminal::progress("seeds", seeds.known_length());
    let mut wanted = args.limit.unwrap_or(usize::MAX);
    while wanted > 0
        && let Some(batch) = seeds.batch()?
    {
        let found = batch.par_iter().filter_map(|&seed| filter.apply(seed));
        let mut found: Vec<Match> = found.collect();
        found.truncate(wanted);
        wanted -= found.len();
        if !found.is_empty() {
            let lines = found.par_iter().map(|one| sweeps::found(one, args.json));
            let text: String = lines.collect();
            bar.suspend(|| io::stdout().write_all(text.as_bytes()))?;
        }
        terminal::check_reader()?;
        bar.inc(batch.len() as u64);
    }
    Ok(())
}
