//! `cargo bench -p isaac-lab --bench pick-cases`: which faulty variants of each solution the
//! built-in cases miss, among those that are wrong on some input of a much larger pool.
//!
//! With `-- --pick`, cases are first chosen anew from that pool, and written to `cases`. Problems
//! may be named to run only those.

mod isaac;
mod others;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use isaac_lab::faults::Fault;
use isaac_lab::judge::cases::{Case, built_in};
use isaac_lab::problem::{Problem, problem_named};
use itertools::Itertools;
use rayon::prelude::*;
use std::path::PathBuf;
use std::{env, fs};

struct Study {
    variants: Vec<Fault>,
    /// The inputs to choose from.
    pool: Vec<String>,
    /// Inputs that are taken without being measured, each with the reason.
    given: Vec<(String, &'static str)>,
    picks: usize,
}

/// An input and its answer.
type Pair = (String, Option<String>);

fn main() -> Result<()> {
    let arguments = env::args().skip(1).collect_vec();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    type Prepare = fn() -> Study;
    let studies: [(&str, Prepare); 3] = [
        ("isaac", isaac::study),
        ("rpg", others::rpg),
        ("maze-tower", others::maze_tower),
    ];
    let runs_all = !studies.iter().any(|(name, _)| has(name));
    for (name, study) in studies {
        if runs_all || has(name) {
            let problem = problem_named(name).context("no such problem")?;
            run(problem, &study(), has("--pick"))?;
        }
    }
    Ok(())
}

fn run(problem: &Problem, study: &Study, picks_anew: bool) -> Result<()> {
    let faults = [study.variants.clone(), Fault::known(problem.name)].concat();
    let pair = |input: &String| (input.clone(), problem.model.answer(input));
    let pool: Vec<Pair> = study.pool.par_iter().map(pair).collect();
    let mut cases = built_in(problem)?;
    let is_picked = |name: &str| name.starts_with("seed-") || name.starts_with("picked-");
    cases.retain(|case| !(picks_anew && is_picked(&case.name)));
    let of_case = |case: &Case| pair(&String::from_utf8_lossy(&case.input).into());
    let mut cases = cases.iter().map(of_case).collect_vec();
    if picks_anew {
        cases.extend(study.given.iter().map(|(input, _)| pair(input)));
        let chosen = pick(&faults, &pool, &cases, study.picks);
        let measured = chosen.iter().map(|(input, _)| (input.clone(), "measured"));
        save(problem, &[study.given.clone(), measured.collect()].concat())?;
        cases.extend(chosen);
    }

    let fails = |fault: Fault, pairs: &[Pair]| pairs.iter().any(|pair| catches(pair, fault));
    let (caught, mut missed): (Vec<Fault>, Vec<Fault>) =
        faults.par_iter().partition(|&&fault| fails(fault, &cases));
    missed = missed
        .into_par_iter()
        .filter(|&fault| fails(fault, &pool))
        .collect();
    println!(
        "{}: {} cases catch {} of the {} variants that are seen to be wrong",
        problem.name,
        cases.len(),
        caught.len(),
        caught.len() + missed.len()
    );
    for fault in missed {
        println!("  missed: {fault:?}");
    }
    Ok(())
}

fn catches((input, answer): &Pair, fault: Fault) -> bool {
    fault.output(input) != *answer
}

/// Each pick is the input that adds most, where a fault counts half as much for each case that
/// catches it already. So rare faults get several cases, which then catch their unseen kin too.
fn pick(faults: &[Fault], pool: &[Pair], already: &[Pair], count: usize) -> Vec<Pair> {
    let times_caught = |&fault: &Fault| already.iter().filter(|pair| catches(pair, fault)).count();
    let mut worth: Vec<f64> = faults
        .par_iter()
        .map(|fault| 0.5_f64.powi(times_caught(fault) as i32))
        .collect();
    let bar = ProgressBar::new(pool.len() as u64);
    let caught = |pair: &Pair| {
        bar.inc(1);
        let places = faults.iter().positions(|&fault| catches(pair, fault));
        (pair.clone(), places.collect_vec())
    };
    let mut candidates: Vec<(Pair, Vec<usize>)> = pool.par_iter().map(caught).collect();
    let mut chosen = Vec::new();
    for _ in 0..count {
        let gain = |faults: &[usize]| faults.iter().map(|&fault| worth[fault]).sum::<f64>();
        let gains = candidates.iter().map(|(_, faults)| -gain(faults));
        let best = gains
            .position_min_by(f64::total_cmp)
            .expect("the pool is large");
        let (pair, faults) = candidates.remove(best);
        for fault in faults {
            worth[fault] /= 2.0;
        }
        chosen.push(pair);
    }
    chosen
}

fn folder(problem: &Problem) -> PathBuf {
    casebook::package::root().join("cases").join(problem.name)
}

/// Isaac's seeds go in one list, and other inputs in files with the model's answers.
fn save(problem: &Problem, inputs: &[(String, &str)]) -> Result<()> {
    if problem.name == "isaac" {
        let mut list =
            String::from("# Chosen by `cargo bench -p isaac-lab --bench pick-cases -- --pick`.\n");
        for (reason, seeds) in &inputs.iter().chunk_by(|(_, reason)| *reason) {
            list += &format!("\n# {reason}\n{}", seeds.map(|(seed, _)| seed).join(""));
        }
        return Ok(fs::write(folder(problem).join("seeds.txt"), list)?);
    }
    for (number, (input, _)) in (1..).zip(inputs) {
        let path = folder(problem).join(format!("picked-{number:02}.in"));
        let answer = problem
            .model
            .answer(input)
            .context("the model has no answer")?;
        fs::write(&path, input)?;
        fs::write(path.with_extension("out"), answer)?;
    }
    Ok(())
}
