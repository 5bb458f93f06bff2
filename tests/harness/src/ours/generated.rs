//! `PROBLEM/generated-inputs`: thousands of whole outputs of one of our problems, against its model.

use super::driver;
use crate::suite::Suite;
use anyhow::{Context, Error, Result, bail, ensure};
use judge::trial::batch::{self, Pair};
use judge::trial::driver::Driver;
use judge::trial::failure::{Failure, Note};
use judge::trial::solution::Solution;
use judge::verdict::Code;
use judge::{problem, text};
use models::digest::scrambled;
use models::isaac::{self, spell};
use models::shrink::{Attempt, shrink};
use models::{Model, numbered};

const INPUTS: u64 = 4000;
const UNIFORM_SEEDS: u64 = 5000;
/// Seeds on which a faulty search is likeliest to show. They are one in a thousand, and the model
/// takes long to find and to decide them, so they stand in a file with its verdicts.
const CLOSE_CALLS: &str = "cases/isaac/close-calls.txt";
const CLOSE_CALL_COUNT: usize = 4991;
/// A failure is shrunk with at most so many runs, if it is not longer than this.
const SHRINKING_RUNS: usize = 1000;
const LONGEST_SHRUNK: u64 = 10_000;

pub fn isaac(suite: &Suite) -> Result<()> {
    let mut pairs = close_calls()?;
    pairs.extend(models::answered("isaac", &seeds()?)?);
    check(suite, &pairs, driver::shared(batch::OUTPUTS, suite.problem))
}

pub fn rpg(suite: &Suite) -> Result<()> {
    check_numbered(suite, numbered::rpg)
}

pub fn maze(suite: &Suite) -> Result<()> {
    check_numbered(suite, numbered::maze)
}

fn check_numbered(suite: &Suite, input: fn(u64) -> String) -> Result<()> {
    let inputs: Vec<_> = (0..INPUTS).map(input).collect();
    check(
        suite,
        &models::answered(&suite.problem.name, &inputs)?,
        None,
    )
}

fn check(suite: &Suite, pairs: &[Pair], driver: Option<Driver>) -> Result<()> {
    let solution = suite.solution()?;
    let model = models::named(&solution.problem.name).context("it has no model")?;
    match batch::judge_all(solution, pairs, driver) {
        Ok(remark) => suite.summary().add_remark("generated-inputs", remark),
        Err(error) => bail!(shrunk(error.downcast()?, solution, model)?),
    }
    Ok(())
}

fn seeds() -> Result<Vec<String>> {
    let uniform = (0..UNIFORM_SEEDS).map(|index| spell(scrambled(index) % 36_u64.pow(8)));
    let list = problem::read("cases/isaac/seeds.txt")?;
    let listed = text::listed_words(&list).map(String::from);
    Ok(uniform.chain(listed).map(|seed| seed + "\n").collect())
}

fn close_calls() -> Result<Vec<Pair>> {
    let pair = |line: &str| {
        let (seed, verdict) = line.split_once(' ')?;
        let map = isaac::draw(&isaac::dungeon_of(isaac::value(seed)?)?);
        Some((format!("{seed}\n"), format!("{verdict}\n{map}")))
    };
    let list = problem::read(CLOSE_CALLS)?;
    let count = list.lines().collect::<std::collections::HashSet<_>>().len();
    ensure!(
        count == CLOSE_CALL_COUNT,
        "{CLOSE_CALLS} holds {count} of its {CLOSE_CALL_COUNT} seeds"
    );
    let read = |line: &str| {
        pair(line).with_context(|| format!("{CLOSE_CALLS} has a damaged line: {line:?}"))
    };
    list.lines().map(read).collect()
}

/// A smaller input that fails in the same way. Runs that hang are too slow to repeat.
fn shrunk(mut failure: Failure, solution: &Solution, model: &dyn Model) -> Result<Failure> {
    let input_of = |failure: &Failure| {
        Ok::<_, Error>(String::from_utf8(failure.case.input.bytes()?.to_vec())?)
    };
    let mut runs = 0;
    if failure.case.input.size() <= LONGEST_SHRUNK {
        shrink(model, &input_of(&failure)?, |input| {
            runs += 1;
            if runs > SHRINKING_RUNS || failure.code() == Code::TimeLimit {
                return Ok(Attempt::GiveUp);
            }
            if let Some(answer) = model.answer(input)
                && let Err(error) = batch::judge_one(solution, &(input.into(), answer))
                && let Ok(other) = error.downcast::<Failure>()
                && [failure.code(), Code::TimeLimit].contains(&other.code())
            {
                failure = other;
                return Ok(Attempt::StillFails);
            }
            Ok(Attempt::NoGood)
        })?;
    }
    if !model.allows(&input_of(&failure)?) {
        failure.notes.push(Note::BeyondTheStatement);
    }
    Ok(failure)
}
