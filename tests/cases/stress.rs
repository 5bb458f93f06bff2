//! `PROBLEM/stress`: the solution on the inputs of the problem's generator, against its brute force.

use crate::report::InputFile;
use anyhow::{Context, Result, anyhow, bail, ensure};
use casebook::digest::Digest;
use casebook::failure::{Failure, Fault, block};
use casebook::helper::Helper;
use casebook::package::shown;
use casebook::saving;
use casebook::solution::Solution;
use std::collections::HashSet;
use std::env;

const USUAL_RUNS: u64 = 100;
/// After a failure it looks for a shorter one among so many more inputs, if they are quick.
const FURTHER_RUNS: u64 = 100;

struct Counterexample {
    failure: Failure,
    answer: Option<Vec<u8>>,
}

fn runs() -> Result<u64> {
    let Ok(text) = env::var("STRESS_RUNS") else {
        return Ok(USUAL_RUNS);
    };
    let runs = text.parse().ok().filter(|&runs| runs > 0);
    runs.with_context(|| format!("STRESS_RUNS is {text:?}, and must be a number from 1 up"))
}

pub fn check(solution: &Solution) -> Result<()> {
    let Some(Counterexample {
        mut failure,
        answer,
    }) = shortest_failure(solution)?
    else {
        return Ok(());
    };
    let folder = solution.problem.folder();
    let path = match saving::save_case(&folder, &failure.input, answer.as_deref()) {
        Ok(path) => path,
        Err(error) => {
            failure.details += &format!("\n{error:#}");
            bail!(failure)
        }
    };
    failure.details += &format!("\nsaved as {}, which is a case from now on", shown(&path));
    if answer.is_some() {
        failure.details += "\nits .out is the brute force's answer; if that is wrong, delete both";
    }
    Err(failure).context(InputFile(path))
}

fn shortest_failure(solution: &Solution) -> Result<Option<Counterexample>> {
    let (problem, settings) = (&solution.problem, &solution.settings);
    let generator = Helper::new("generator", settings.generator.as_deref(), problem)?;
    let generator = generator.context("there is no generator")?;
    let brute_force = Helper::new("brute force", settings.brute_force.as_deref(), problem)?;

    let (mut shortest, mut seen, runs) = (None::<Counterexample>, HashSet::new(), runs()?);
    let (mut number, mut last) = (0, runs);
    while number < last {
        number += 1;
        let input = generator.output(&[number.to_string().as_ref()], b"");
        let input = input.with_context(|| format!("input number {number}"))?;
        if input.trim_ascii().is_empty() {
            bail!("the generator is at fault: it prints nothing for {number}");
        }
        let is_new = seen.insert(Digest::of_output(&String::from_utf8_lossy(&input)).0);
        let is_shorter = |known: &Counterexample| input.len() < known.failure.input.len();
        if is_new
            && shortest.as_ref().is_none_or(is_shorter)
            && let Some(mut found) = try_input(solution, brute_force.as_ref(), &input)?
        {
            found.failure.reason += &format!(" (on the generator's input number {number})");
            let is_slow = found.failure.fault == Fault::TooSlow;
            last = last.min(number + if is_slow { 10 } else { FURTHER_RUNS });
            shortest = Some(found);
        }
    }
    ensure!(
        shortest.is_some() || seen.len() > 1 || runs == 1,
        "the generator is at fault: it prints the same input for every number; use its last argument as the seed"
    );
    Ok(shortest)
}

fn try_input(
    solution: &Solution,
    brute_force: Option<&Helper>,
    input: &[u8],
) -> Result<Option<Counterexample>> {
    let answer = brute_force.map(|one| one.output(&[], input)).transpose();
    let answer = answer.map_err(|error| anyhow!("{error:#}{}", block("input", input)))?;
    let error = match &answer {
        Some(answer) => solution.judge(input, answer).err(),
        None => solution.finish(input).err(),
    };
    let failure = error.map(anyhow::Error::downcast).transpose()?;
    Ok(failure.map(|failure| Counterexample { failure, answer }))
}
