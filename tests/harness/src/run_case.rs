//! `cargo run-case PROBLEM FILE`: one run, built and limited as in the tests, with all that it prints.

use crate::report;
use anyhow::{Result, anyhow, bail, ensure};
use judge::files::data::Data;
use judge::files::temporary;
use judge::problem::{Problem, root};
use judge::report::say::heed;
use judge::trial::solution::Solution;
use judge::{remark, run};
use std::{env, io};

pub const FLAG: &str = "--run-case";
/// Cargo does not tell in which folder it was started.
const FROM_THE_TOP: &str = "give the file's path from the top of the repository";

/// Whether it has ended well.
pub fn run(arguments: &[String]) -> Result<bool> {
    let [name, path] = arguments else {
        bail!("usage: cargo run-case PROBLEM FILE; {FROM_THE_TOP}");
    };
    let input =
        Data::stored(&root().join(path)).map_err(|error| anyhow!("{error}; {FROM_THE_TOP}"))?;
    let solution = Solution::of(Problem::named(name)?)?;
    ensure!(
        solution.rules.interactor.is_none(),
        "{name} is interactive; `cargo run --bin {name}` lets you talk to it"
    );
    let folder = temporary::folder()?;
    let mut command = solution.command(&solution.program, folder.path());
    command.envs(env::vars_os().filter(|(name, _)| name == "RUST_BACKTRACE"));
    let run = run::run(&command, &input, solution.rules.limits)?;
    heed(io::copy(&mut run.stdout.open()?, &mut io::stdout()));
    heed(io::copy(&mut run.stderr.open()?, &mut io::stderr()));
    remark!(
        "{name} {}{}",
        run.ending,
        report::margin(run.ending.usage, None)
    );
    Ok(run.code() == Some(0))
}
