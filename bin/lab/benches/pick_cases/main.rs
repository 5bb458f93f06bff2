//! `cargo bench -p isaac-lab --bench pick-cases`: the faulty variants of each solution that pass the
//! built-in cases, and are wrong on some input of a much larger pool.
//!
//! With `-- --pick`, the shortest such inputs become cases. Problems may be named to run only those.

mod variants;

use anyhow::{Context, Result, bail};
use isaac_lab::faults::Fault;
use isaac_lab::judging::cases::{Case, built_in};
use isaac_lab::problem::{PROBLEMS, Problem, problem_named};
use judge::files::saving;
use judge::{problem, text};
use rayon::prelude::*;

const RANDOM_INPUTS: u64 = 1000;
/// Isaac's close calls are slow to search, so only every so many-th is taken.
const CLOSE_CALL_STEP: usize = 5;

fn main() -> Result<()> {
    let (mut problems, mut picks) = (Vec::new(), false);
    for word in std::env::args().skip(1).filter(|word| word != "--bench") {
        match problem_named(&word) {
            Some(problem) => problems.push(problem),
            None if word == "--pick" => picks = true,
            None => bail!("{word:?} is not --pick, nor a problem"),
        }
    }
    if problems.is_empty() {
        problems.extend(PROBLEMS);
    }
    for problem in problems {
        let (mut cases, pool) = (built_in(problem)?, pool(problem)?);
        let faults = [variants::of(problem.name), Fault::known(problem.name)].concat();
        let passes = |fault: &&Fault| witness(**fault, &cases).is_none();
        let passing: Vec<&Fault> = faults.par_iter().filter(passes).collect();
        let (name, caught) = (problem.name, faults.len() - passing.len());
        println!("{name}: {} cases catch {caught} variants", cases.len());

        let with_witness = |&&fault: &&Fault| Some((fault, witness(fault, &pool)?));
        let missed: Vec<(Fault, &Case)> = passing.par_iter().filter_map(with_witness).collect();
        for (fault, case) in missed {
            println!("  missed: {fault:?}");
            if picks && witness(fault, &cases).is_none() {
                save(problem, case)?;
                cases.push(case.clone());
            }
        }
    }
    Ok(())
}

/// The shortest first.
fn pool(problem: &Problem) -> Result<Vec<Case>> {
    let random = (0..RANDOM_INPUTS).map(|run| models::nth_input(problem.model, 1315, run));
    let mut inputs: Vec<String> = random.collect();
    if problem.name == "isaac" {
        let close_calls = problem::read("cases/isaac/close-calls.txt")?;
        let seeds = text::listed_words(&close_calls).step_by(CLOSE_CALL_STEP);
        inputs.extend(seeds.map(|seed| format!("{seed}\n")));
    }
    inputs.sort_by_key(String::len);
    let solved = |input: &String| Case::solved(problem, "an input of the pool", input);
    inputs.par_iter().map(solved).collect()
}

/// The first case on which the fault shows.
fn witness(fault: Fault, cases: &[Case]) -> Option<&Case> {
    cases.iter().find(|case| {
        let output = fault.output(&String::from_utf8_lossy(&case.input));
        output.is_none_or(|output| output.as_bytes() != case.answer)
    })
}

/// Isaac's seeds go in one list, and other inputs in files with the model's answers.
fn save(problem: &Problem, case: &Case) -> Result<()> {
    let folder = problem::root().join("cases").join(problem.name);
    if problem.name == "isaac" {
        let list = problem::read("cases/isaac/seeds.txt")? + str::from_utf8(&case.input)?;
        return Ok(saving::replace(&folder.join("seeds.txt"), &list)?);
    }
    let mut paths = (1..).map(|number| folder.join(format!("picked-{number:02}.in")));
    let path = paths
        .find(|path| !path.exists())
        .context("no name is free")?;
    let answer = (path.with_extension("out"), &case.answer[..]);
    saving::create_all(&[answer, (path, &case.input)])
}
