//! `isaac-lab verify`.

use crate::cli::args;
use crate::explore::checkpoint::{self, Resumable};
use crate::explore::digests::Digests;
use crate::explore::verify::{self, Depth, Tally, Verification};
use crate::report::sweeps;
use crate::report::terminal::{self, progress};
use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use std::io::{self, Write};

pub fn run(args: &args::Verify) -> Result<bool> {
    let depth = if args.skip_maps {
        Depth::SkipMaps
    } else {
        Depth::WholeOutput
    };
    terminal::check_source()?;
    args.source.sweep.start_threads()?;
    let mut listed = 0;
    let mut show = |bar: &ProgressBar, seeds: u64, tally: &Tally| -> Result<()> {
        let new = tally.differing_seeds[listed..].iter();
        for seed in new.filter(|_| !args.json) {
            bar.suspend(|| writeln!(io::stdout(), "{seed} differs"))?;
        }
        listed = tally.differing_seeds.len();
        bar.inc(seeds);
        Ok(terminal::check_reader()?)
    };
    let tally = if args.source.seeds.is_some() {
        let bar = progress("seeds", None);
        verify::of_list(args.source.open()?, depth, |seeds, tally| {
            show(&bar, seeds, tally)
        })?
    } else if let Some(path) = &args.digests {
        let file = Digests::checkpoint_beside(path);
        let mut work = checkpoint::open(Some(&file), Digests::new(depth))?;
        check_credit(&work.verification, depth, args.json)?;
        work.write(path)?;
        let bar = progress("seeds", Some(work.remaining()));
        show(&bar, 0, &work.verification.tally)?;
        checkpoint::finish(&mut work, Some(&file), |seeds, work| {
            work.write(path)?;
            show(&bar, seeds, &work.verification.tally)
        })?;
        work.verification.tally
    } else {
        let file = args.checkpoint.as_deref();
        let wanted = Verification::new(args.source.sweep.range(), args.every, depth);
        let mut work = checkpoint::open(file, wanted)?;
        check_credit(&work, depth, args.json)?;
        let bar = progress("seeds", Some(work.remaining()));
        show(&bar, 0, &work.tally)?;
        checkpoint::finish(&mut work, file, |seeds, work| {
            show(&bar, seeds, &work.tally)
        })?;
        work.tally
    };
    ensure!(tally.compared > 0, "there is no seed to compare");
    sweeps::verify(&tally, depth, args.json, false)?;
    Ok(tally.differ == 0)
}

/// Saved work of another source is shown, and not continued.
fn check_credit(work: &Verification, depth: Depth, json: bool) -> Result<()> {
    if !work.is_of_this_source() {
        sweeps::verify(&work.tally, depth, json, true)?;
        bail!(
            "that tally was made with another src/main.rs, and says nothing about this one; \
             the checkpoint is left as it is, so name a new file"
        );
    }
    Ok(())
}
