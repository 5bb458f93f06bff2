//! Thousands of inputs at once. A process for each would take seconds, so a file that has a
//! `pub fn run(&[u8]) -> Result<String, String>` gets them all in one. The inputs on which that goes
//! wrong are then judged as any case is.

use crate::build::CompileError;
use crate::files::data::Data;
use crate::trial::driver::{self, Driver, Module};
use crate::trial::solution::Solution;
use crate::verdict::{Case, Remark};
use anyhow::{Result, ensure};
use std::time::Instant;

/// Of many inputs that go wrong in one process, so many get a process each.
const SUSPECTS: usize = 500;

pub const OUTPUTS: Module = ("outputs", include_str!("../../drivers/outputs.rs"));

/// An input and its answer.
pub type Pair = (String, String);

/// `None` if the compiler finds no such `run`.
fn driver(solution: &Solution) -> Result<Option<Driver>> {
    match Driver::build(&solution.compiler, &solution.source, &[OUTPUTS], &[]) {
        Err(error) if error.is::<CompileError>() => Ok(None),
        built => Ok(built?.pop()),
    }
}

pub fn judge_one(solution: &Solution, (input, answer): &Pair) -> Result<()> {
    let case = Case::new(&Data::of(input)?, Some(&Data::of(answer)?));
    solution.must_pass(&case).map(drop)
}

/// It fails with a small one of the pairs that fail. `built` is the driver, if the caller has it already.
/// A pass tells why each input needed a process, if it did.
pub fn judge_all(
    solution: &Solution,
    pairs: &[Pair],
    built: Option<Driver>,
) -> Result<Option<Remark>> {
    let judge = |pair: &Pair| judge_one(solution, pair);
    let mut pairs: Vec<&Pair> = pairs.iter().collect();
    pairs.sort_by_key(|(input, answer)| input.len() + answer.len());
    let (path, count) = (&solution.problem.path, pairs.len());
    let one_by_one = |why: Remark| {
        pairs
            .iter()
            .copied()
            .try_for_each(judge)
            .map(|()| Some(why))
    };
    let Some(driver) = built.map_or_else(|| driver(solution), |built| Ok(Some(built)))? else {
        return one_by_one(Remark::NoRunFunction);
    };
    let texts = pairs
        .iter()
        .flat_map(|(input, answer)| [input, "\0", answer, "\0"]);
    let start = Instant::now();
    let mut results = driver.results(&texts.collect::<String>())?.into_iter();
    let was_in_time = start.elapsed() < driver::DEADLINE;
    let mut suspects = pairs.clone();
    suspects.retain(|_| results.next() != Some(1));
    if suspects.is_empty() {
        return Ok(None);
    }
    suspects.into_iter().take(SUSPECTS).try_for_each(judge)?;
    ensure!(
        was_in_time,
        "not checked: `run` in {path} does not get through these {count} inputs within {} s. Those at \
         which it was stopped pass when run alone. Is it far slower than it was?",
        driver::DEADLINE.as_secs()
    );
    one_by_one(Remark::RunFunctionKeepsState)
}
