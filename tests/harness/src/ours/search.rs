//! `isaac/search-stays-small`. A search that loses its memo or a shortcut changes no answer, and may
//! even keep the time limit, so the states that it examines on the hardest seeds are counted.

use super::driver;
use crate::suite::Suite;
use anyhow::{Context, Result, bail, ensure};

/// Far above what any sensible order of moves needs. Ours examines at most 1,483.
const CEILING: u64 = 50_000;

pub fn check(suite: &Suite) -> Result<()> {
    let driver = driver::for_a_test(driver::SEARCH, suite.problem);
    let driver = driver.context("not checked: this needs our `solver::Solver::states_examined`")?;
    let hardest = models::workloads::HARD_SEEDS.map(|(_, seed)| seed);
    let mut counts = driver.results(&hardest.join("\n"))?.into_iter();
    for seed in hardest {
        let Some(count) = counts.next() else {
            bail!("the search crashes, exits or hangs on {seed}");
        };
        ensure!(
            count <= CEILING,
            "the search examines {count} states on {seed}, and {CEILING} are allowed; \
             has it lost its memo, or a shortcut?"
        );
    }
    Ok(())
}
