//! `PROBLEM/generated-inputs`: thousands of whole outputs of one of our problems, against its model.

use anyhow::{Context, Result, bail, ensure};
use casebook::digest::scrambled;
use casebook::failure::{Failure, Fault};
use casebook::solution::Solution;
use casebook::{package, text};
use models::isaac::{self, spell};
use models::{Model, numbered};

const INPUTS: u64 = 4000;
const UNIFORM_SEEDS: u64 = 5000;
/// Seeds on which a faulty search is likeliest to show. They are one in a thousand, and the model
/// takes long to find and to decide them, so they stand in a file with its verdicts.
const CLOSE_CALLS: &str = "cases/isaac/close-calls.txt";
const CLOSE_CALL_COUNT: usize = 4991;
/// A failure is shrunk with at most so many runs, if it is not longer than this.
const SHRINKING_RUNS: usize = 1000;
const LONGEST_SHRUNK: usize = 10_000;

pub fn check(solution: &Solution) -> Result<()> {
    let name = solution.problem.name.as_str();
    let model = models::named(name).context("it has no model")?;
    let (inputs, mut pairs) = match name {
        "rpg" => ((0..INPUTS).map(numbered::rpg).collect(), Vec::new()),
        "maze-tower" => ((0..INPUTS).map(numbered::maze).collect(), Vec::new()),
        _ => (seeds()?, close_calls()?),
    };
    pairs.extend(models::answered(name, &inputs)?);
    let Err(error) = solution.judge_all(&pairs) else {
        return Ok(());
    };
    bail!(shrunk(error.downcast()?, solution, model))
}

fn seeds() -> Result<Vec<String>> {
    let uniform = (0..UNIFORM_SEEDS).map(|index| spell(scrambled(index) % 36_u64.pow(8)));
    let list = package::read("cases/isaac/seeds.txt")?;
    let listed = text::listed_words(&list).map(String::from);
    Ok(uniform.chain(listed).map(|seed| seed + "\n").collect())
}

fn close_calls() -> Result<Vec<(String, String)>> {
    let pair = |line: &str| {
        let (seed, verdict) = line.split_once(' ')?;
        let map = isaac::draw(&isaac::dungeon_of(isaac::value(seed)?)?);
        Some((format!("{seed}\n"), format!("{verdict}\n{map}")))
    };
    let list = package::read(CLOSE_CALLS)?;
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
fn shrunk(mut failure: Failure, solution: &Solution, model: &dyn Model) -> Failure {
    let smaller = |failure: &Failure| {
        if failure.fault == Fault::TooSlow || failure.input.len() > LONGEST_SHRUNK {
            return Vec::new().into_iter();
        }
        let input = String::from_utf8_lossy(&failure.input);
        model.smaller_inputs(&input).into_iter()
    };
    let mut waiting = smaller(&failure);
    for _ in 0..SHRINKING_RUNS {
        let Some(input) = waiting.next() else { break };
        if let Some(answer) = model.answer(&input)
            && let Err(error) = solution.judge(input.as_bytes(), answer.as_bytes())
            && let Ok(other) = error.downcast::<Failure>()
            && [failure.fault, Fault::TooSlow].contains(&other.fault)
        {
            waiting = smaller(&other);
            failure = other;
        }
    }
    if !model.allows(&String::from_utf8_lossy(&failure.input)) {
        failure.details +=
            "\nthe judge has no such input, but our file takes it: see docs/rpg-and-maze.md";
    }
    failure
}
