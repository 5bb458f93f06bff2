//! `isaac-lab census`.

use crate::cli::args;
use crate::explore::census::Census;
use crate::explore::checkpoint::{self, Resumable};
use crate::report::{sweeps, terminal};
use anyhow::Result;

pub fn run(args: &args::Census) -> Result<()> {
    let file = args.checkpoint.as_deref();
    let mut census = checkpoint::open(file, Census::new(args.sweep.range()))?;
    if file.is_some() {
        census.sign();
    }
    if let Err(error) = terminal::check_source() {
        terminal::warn(&error.to_string());
    }
    args.sweep.start_threads()?;
    let bar = terminal::progress("seeds", Some(census.remaining()));
    checkpoint::finish(&mut census, file, |seeds, _| {
        bar.inc(seeds);
        Ok(())
    })?;
    drop(bar);
    sweeps::census(&census, args.json)
}
