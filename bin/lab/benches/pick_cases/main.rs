//! `cargo bench -p isaac-lab --bench pick-cases`: what the built-in cases catch, measured
//! on faulty variants that they were not chosen for.
//!
//! Each problem's variants are made mechanically and dealt at random into two halves. With
//! `-- --pick`, cases are chosen to catch the first half, and written to `cases`. What is reported
//! is the share of the second half that the cases catch, among those that are wrong on any input
//! of a much larger pool. Problems may be named to run only those.

mod isaac;
mod others;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use isaac_lab::faults::Fault;
use isaac_lab::judge::cases::built_in;
use isaac_lab::problem::Problem;
use isaac_lab::problem::problem_named;
use itertools::Itertools;
use models::Random;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use std::path::PathBuf;
use std::{env, fs};

/// A fault is rare if at most this share of the pool's first inputs, the random ones, shows it.
const RARE: f64 = 0.01;

struct Study {
    variants: Vec<Fault>,
    /// The inputs to choose from. The first `random` of them are drawn with no aim.
    pool: Vec<String>,
    random: usize,
    /// Inputs that are taken without being measured, each with the reason.
    given: Vec<(String, &'static str)>,
    picks: usize,
}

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
    // The cases must show the known mistakes too, which count in neither half.
    let faults = [study.variants.clone(), Fault::known(problem.name)].concat();
    let catches = |input: &String| {
        let right = problem.model.answer(input);
        faults
            .iter()
            .map(|fault| fault.output(input) != right)
            .collect()
    };
    let judge = |inputs: &[String]| -> Vec<Vec<bool>> {
        let bar = ProgressBar::new(inputs.len() as u64);
        inputs
            .par_iter()
            .map(catches)
            .inspect(|_| bar.inc(1))
            .collect()
    };
    let count = study.variants.len();
    let mut dealt = (0..count).collect_vec();
    dealt.shuffle(&mut Random::seed_from_u64(12));
    let (first_half, second_half) = dealt.split_at(count / 2);
    let pool = judge(&study.pool);

    let is_picked = |name: &str| name.starts_with("seed-") || name.starts_with("picked-");
    let (picked, others): (Vec<_>, Vec<_>) = built_in(problem)?
        .into_iter()
        .partition(|case| is_picked(&case.name));
    let text = |case: isaac_lab::judge::cases::Case| String::from_utf8(case.input);
    let mut picked: Vec<String> = picked.into_iter().map(text).try_collect()?;
    let others = judge(&others.into_iter().map(text).try_collect::<_, Vec<_>, _>()?);
    if picks_anew {
        let given = study
            .given
            .iter()
            .map(|(input, _)| input.clone())
            .collect_vec();
        let targets = first_half.iter().copied().chain(count..faults.len());
        let already = [others.clone(), judge(&given)].concat();
        let chosen = pick(&pool, &already, &targets.collect_vec(), study.picks);
        let chosen = chosen
            .iter()
            .map(|&index| (study.pool[index].clone(), "measured"));
        let all = study.given.iter().cloned().chain(chosen).collect_vec();
        save(problem, &all)?;
        picked = all.into_iter().map(|(input, _)| input).collect();
    }
    let cases = [others.clone(), judge(&picked)].concat();

    let shows = |rows: &[Vec<bool>], variant: usize| rows.iter().filter(|row| row[variant]).count();
    let known = second_half
        .iter()
        .copied()
        .filter(|&v| shows(&pool, v) + shows(&cases, v) > 0);
    let is_rare = |&v: &usize| shows(&pool[..study.random], v) as f64 <= RARE * study.random as f64;
    println!(
        "{}: {count} variants, a pool of {} inputs, {} cases of which {} are picked",
        problem.name,
        pool.len(),
        cases.len(),
        picked.len()
    );
    let groups = [
        ("second half", known.clone().collect_vec()),
        (
            "its rare faults",
            known.clone().filter(is_rare).collect_vec(),
        ),
    ];
    for (title, group) in groups {
        let caught = |rows: &[Vec<bool>]| group.iter().filter(|&&v| shows(rows, v) > 0).count();
        let (all, now, before) = (group.len(), caught(&cases), caught(&others));
        let percent = 100.0 * now as f64 / all as f64;
        println!(
            "  {title}: {now} of {all} caught ({percent:.1}%); {before} without the picked cases"
        );
    }
    for variant in known.filter(|&v| shows(&cases, v) == 0) {
        println!("  missed: {:?}", study.variants[variant]);
    }
    Ok(())
}

/// Each pick is the input that adds most, where a fault counts half as much for each case that
/// catches it already. So rare faults get several cases, which then catch their unseen kin too.
fn pick(pool: &[Vec<bool>], already: &[Vec<bool>], targets: &[usize], count: usize) -> Vec<usize> {
    let times_caught = |&fault: &usize| already.iter().filter(|row| row[fault]).count() as i32;
    let mut worth = targets
        .iter()
        .map(|fault| 0.5_f64.powi(times_caught(fault)))
        .collect_vec();
    let caught = |row: &Vec<bool>| targets.iter().positions(|&fault| row[fault]).collect_vec();
    let mut candidates = pool.iter().map(caught).enumerate().collect_vec();
    let mut chosen = Vec::new();
    for _ in 0..count {
        let gain = |faults: &[usize]| faults.iter().map(|&fault| worth[fault]).sum::<f64>();
        let gains = candidates.iter().map(|(_, faults)| -gain(faults));
        let best = gains
            .position_min_by(f64::total_cmp)
            .expect("the pool is large");
        let (index, faults) = candidates.remove(best);
        for fault in faults {
            worth[fault] /= 2.0;
        }
        chosen.push(index);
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
