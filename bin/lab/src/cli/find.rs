//! `isaac-lab find`.

use crate::cli::args;
use crate::explore::sweep;
use crate::report::terminal::{self, progress};
use anyhow::Result;
use std::io::{self, Write};

pub fn run(args: &args::Find) -> Result<()> {
    let filter = args.filter();
    if let Some(conditions) = filter.contradiction() {
        anyhow::bail!(crate::report::sweeps::contradiction(&conditions));
    }
    args.source.sweep.start_threads()?;
    let seeds = args.source.open()?;
    let bar = progress("seeds", seeds.known_length());
    for batch in sweep::find(seeds, &filter, args.limit.unwrap_or(usize::MAX)) {
        let (batch, mut text) = (batch?, String::new());
        for found in &batch.results {
            text += &if args.json {
                serde_json::to_string(found)?
            } else {
                found.seed.to_string()
            };
            text.push('\n');
        }
        if !text.is_empty() {
            bar.suspend(|| io::stdout().write_all(text.as_bytes()))?;
        }
        terminal::check_reader()?;
        bar.inc(batch.seeds);
    }
    Ok(())
}
