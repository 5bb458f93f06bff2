//! `isaac-lab verify`.

use crate::cli::args;
use crate::explore::checkpoint::{self, Resumable};
use crate::explore::digests;
use crate::explore::verify::{Depth, Verification};
use crate::report::{sweeps, terminal};
use anyhow::{Result, bail, ensure};
use std::io::{self, Write};

pub fn run(args: &args::Verify) -> Result<bool> {
    terminal::check_source()?;
    args.source.sweep.start_threads()?;
    let depth = match args.skip_maps {
        true => Depth::SkipMaps,
        false => Depth::WholeOutput,
    };
    let mut wanted = Verification::new(args.source.sweep.range(), args.every, depth);
    let mut file = args.checkpoint.clone();
    if let Some(path) = &args.digests {
        wanted.digests = Some(Vec::new());
        file = Some(path.with_added_extension("checkpoint"));
    }
    let mut work = checkpoint::open(file.as_deref(), wanted)?;
    if !work.is_of_this_source() {
        sweeps::verify(&work, args.json)?;
        bail!(
            "that tally was made with another src/main.rs, and says nothing about this one; \
             the checkpoint is left as it is, so name a new file"
        );
    }

    let is_a_list = args.source.seeds.is_some();
    let bar = terminal::progress("seeds", (!is_a_list).then(|| work.remaining()));
    let mut listed = 0;
    let mut show = |seeds: u64, work: &Verification| -> Result<()> {
        if let (Some(path), Some(digests)) = (&args.digests, &work.digests) {
            digests::write(path, digests)?;
        }
        let differing = &work.tally.differing_seeds;
        for seed in differing[listed..].iter().filter(|_| !args.json) {
            bar.suspend(|| writeln!(io::stdout(), "{seed} differs"))?;
        }
        listed = differing.len();
        bar.inc(seeds);
        Ok(terminal::check_reader()?)
    };
    if is_a_list {
        let mut seeds = args.source.open()?;
        while let Some(batch) = seeds.batch()? {
            work.add(&batch);
            show(batch.len() as u64, &work)?;
        }
    } else {
        show(0, &work)?;
        checkpoint::finish(&mut work, file.as_deref(), show)?;
    }
    drop(bar);
    ensure!(work.tally.compared > 0, "there is no seed to compare");
    sweeps::verify(&work, args.json)?;
    Ok(work.tally.differ == 0)
}
