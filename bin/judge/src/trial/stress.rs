//! A solution on the inputs of its problem's generator, against a brute force or a checker.

use crate::files::data::Data;
use crate::files::saving;
use crate::problem::shown;
use crate::run::signals::Interrupted;
use crate::text::excerpt::block;
use crate::trial::failure::Failure;
use crate::trial::generator::Generator;
use crate::trial::solution::Solution;
use crate::verdict::Verdict;
use crate::verdict::helper::Helper;
use anyhow::{Context, Result, bail};

/// After a failure it looks for a shorter one among so many more inputs; among fewer if it was too slow.
const FURTHER_RUNS: u64 = 100;
const FURTHER_SLOW_RUNS: u64 = 10;

struct Counterexample {
    failure: Failure,
    input: Data,
    answer: Option<Data>,
}

/// Tries the generator's inputs 1 to `runs`. The shortest failure is saved as a case, and is the error.
/// A pass tells what was overlooked, if anything was.
pub fn check(solution: &Solution, runs: u64) -> Result<String> {
    let mut shortest = None;
    let search = search(solution, runs, &mut shortest);
    // Whatever has ended the search, what it has found is kept.
    let Some(Counterexample {
        mut failure,
        input,
        answer,
    }) = shortest
    else {
        return search;
    };
    if let Err(error) = search {
        failure.advice += &format!("\nthe search for a shorter input ended early: {error:#}");
    }
    let answer = answer.as_ref().map(Data::bytes).transpose()?;
    match saving::save_case(
        &solution.problem.folder(),
        &input.bytes()?,
        answer.as_deref(),
    ) {
        Ok(path) => {
            failure.advice += &format!("\nsaved as {}, which is a case from now on", shown(&path));
            if answer.is_some() {
                failure.advice +=
                    "\nits .out is the brute force's answer; if that is wrong, delete both";
            }
            if failure.input.path() == input.path() {
                failure.input = Data::Stored(path);
            }
        }
        Err(error) => failure.advice += &format!("\n{error:#}"),
    }
    bail!(failure)
}

fn search(solution: &Solution, runs: u64, shortest: &mut Option<Counterexample>) -> Result<String> {
    let helper = |role: &'static str, words: &Option<Vec<String>>| {
        Helper::new(role, words.as_deref(), solution.problem, &solution.compiler)
    };
    let generator = helper("generator", &solution.settings().generator)?;
    let mut generator = Generator::new(generator.context("there is no generator")?);
    let brute_force = helper("brute force", &solution.settings().brute_force)?;

    let (mut number, mut last) = (0, runs);
    let (mut remark, mut has_had_an_answer) = (String::new(), false);
    while number < last {
        number += 1;
        let is_shorter = |input: &Data| {
            shortest
                .as_ref()
                .is_none_or(|known| input.size() < known.input.size())
        };
        let Some(input) = generator.new_input(number)?.filter(is_shorter) else {
            continue;
        };
        let answer = brute_force
            .as_ref()
            .map(|one| answered(one, &input))
            .transpose()?;
        has_had_an_answer |= answer.as_ref().is_none_or(|answer| answer.size() > 0);
        let mut failure: Failure = match solution.must_pass(&input, answer.as_ref()) {
            Ok(judgement) => {
                remark = remark.max(judgement.reason);
                continue;
            }
            Err(error) => error.downcast()?,
        };
        if failure.verdict == Verdict::WrongAnswer && !has_had_an_answer {
            failure.verdict = Verdict::Undecided;
            failure.reason =
                "the brute force has printed nothing so far; does it write to stdout?".into();
            bail!(failure);
        }
        failure.reason += &format!(" (on the generator's input number {number})");
        let further = match failure.verdict {
            Verdict::Undecided if shortest.is_some() => bail!("{}", failure.reason),
            Verdict::Undecided => 0,
            Verdict::TimeLimit => FURTHER_SLOW_RUNS,
            _ => FURTHER_RUNS,
        };
        last = last.min(number + further);
        *shortest = Some(Counterexample {
            failure,
            input,
            answer,
        });
    }
    if shortest.is_none() {
        generator.check_for_a_seed()?;
    }
    if brute_force.is_none() && !solution.rules.has_a_referee() {
        return Ok("no output was checked, as there is no `brute-force` and no `checker`".into());
    }
    Ok(remark)
}

fn answered(brute_force: &Helper, input: &Data) -> Result<Data> {
    match brute_force.output(&[], input) {
        Err(error) if !error.is::<Interrupted>() => {
            bail!("{error:#}{}", block("input", &input.bytes()?))
        }
        answer => answer,
    }
}
