//! `PROBLEM/stress`: the solution on the inputs of the problem's generator, against its brute force.

use crate::report::InputFile;
use anyhow::{Context, Result, anyhow, bail, ensure};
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
    number: u64,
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
        number,
        mut failure,
        answer,
    }) = shortest_failure(solution)?
    else {
        return Ok(());
    };
    failure.reason += &format!(" (on the generator's input number {number})");
    match saving::save_case(
        &solution.problem.folder(),
        &failure.input,
        answer.as_deref(),
    ) {
        Ok(path) => {
            failure.details += &format!("\nsaved as {}, which is a case from now on", shown(&path));
            if answer.is_some() {
                failure.details +=
                    "\nits .out is the brute force's answer; if that is wrong, delete both";
            }
            Err(failure).context(InputFile(path))
        }
        Err(error) => {
            failure.details += &format!("\n{error:#}");
            bail!(failure)
        }
    }
}

fn shortest_failure(solution: &Solution) -> Result<Option<Counterexample>> {
    let Solution {
        problem, settings, ..
    } = solution;
    let helper = |role: &'static str, words: &Option<Vec<String>>| {
        words
            .as_ref()
            .map(|words| Helper::new(role, words, problem, settings.time_limit()))
            .transpose()
    };
    let generator = helper("generator", &settings.generator)?.context("there is no generator")?;
    let brute_force = helper("brute force", &settings.brute_force)?;

    let (mut shortest, mut inputs, runs) = (None::<Counterexample>, HashSet::new(), runs()?);
    let mut last = runs;
    for number in 1..=runs {
        let input = generator.output(&[number.to_string().as_ref()], b"");
        let input = input.with_context(|| format!("input number {number}"))?;
        ensure!(
            !input.trim_ascii().is_empty(),
            "the generator is at fault: it prints nothing for {number}"
        );
        let is_shorter = shortest
            .as_ref()
            .is_none_or(|known| input.len() < known.failure.input.len());
        if inputs.insert(casebook::digest::Digest::of_output(&String::from_utf8_lossy(&input)).0)
            && is_shorter
        {
            let answer = brute_force
                .as_ref()
                .map(|brute_force| brute_force.output(&[], &input));
            let answer = answer
                .transpose()
                .map_err(|error| anyhow!("{error:#}{}", block("input", &input)))?;
            let verdict = match &answer {
                Some(answer) => solution.judge(&input, answer).map(drop),
                None => solution.finish(&input).map(drop),
            };
            if let Err(error) = verdict {
                let failure: Failure = error.downcast()?;
                let further = if failure.fault == Fault::TooSlow {
                    10
                } else {
                    FURTHER_RUNS
                };
                last = last.min(number + further);
                shortest = Some(Counterexample {
                    number,
                    failure,
                    answer,
                });
            }
        }
        if number == last {
            break;
        }
    }
    ensure!(
        shortest.is_some() || inputs.len() > 1 || runs == 1,
        "the generator is at fault: it prints the same input for every number; use its last argument as the seed"
    );
    Ok(shortest)
}
