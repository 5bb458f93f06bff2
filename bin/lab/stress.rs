//! `isaac-lab stress`.

use crate::terminal::{self, GOOD, printable, progress};
use crate::{args, report};
use anyhow::{Result, ensure};
use isaac::judge::Judge;
use isaac::judge::stress::Stress;
use std::io::Write;
use std::path::Path;

pub fn run(args: &args::Stress) -> Result<bool> {
    let (problem, out) = (args.program.problem, &mut terminal::stdout());
    let judge = Judge::new(&args.program.command, args.program.limits())?;
    let folder = args
        .save
        .clone()
        .unwrap_or_else(|| Path::new("failures").join(problem.name));
    let nearest = folder.ancestors().find(|path| path.exists());
    ensure!(
        nearest.is_none_or(Path::is_dir),
        "cannot save cases in {folder:?}: a file is in the way"
    );
    let stress = Stress {
        problem,
        judge: &judge,
        rng_seed: args.rng_seed,
    };
    let Some(mut failure) = with_progress("runs", Some(args.runs), |tick| {
        stress.search(args.runs, tick)
    })?
    else {
        writeln!(
            out,
            "{GOOD}AC{GOOD:#}: all {} runs passed (--rng-seed {})",
            args.runs, args.rng_seed
        )?;
        return Ok(true);
    };
    let (run, verdict) = (failure.passed + 1, failure.outcome.verdict.code());
    writeln!(
        out,
        "run {run} of {} (--rng-seed {}) gives {verdict}; shrinking it\n",
        args.runs, args.rng_seed
    )?;
    // What has been found is saved and shown even if the shrinking is interrupted.
    let shrunk = with_progress("smaller inputs", None, |tick| {
        stress.shrink(&mut failure, tick)
    });
    let saved = failure.outcome.case.save(&folder);
    report::failure(out, &failure.outcome)?;
    writeln!(
        out,
        "\nsaved as {} with its .out",
        printable(&saved?.to_string_lossy())
    )?;
    shrunk?;
    report::diagnosis(
        out,
        &with_progress("built-in cases", None, |tick| {
            stress.diagnose(&failure, tick)
        })?,
    )?;
    Ok(false)
}

fn with_progress<T>(
    what: &'static str,
    total: Option<u64>,
    work: impl FnOnce(&dyn Fn()) -> T,
) -> T {
    let bar = progress(what, total);
    work(&|| bar.inc(1))
}
