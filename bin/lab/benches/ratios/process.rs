//! What a judge measures: each pasted file, built with bare `rustc -O`, from start to exit.

use anyhow::{Error, Result, ensure};
use isaac_lab::judging::cases::built_in;
use isaac_lab::problem::{PROBLEMS, Problem};
use judge::files::data::Data;
use judge::problem;
use judge::timing;
use judge::timing::repeat::Repeat;
use judge::timing::turns;
use judge::trial::solution::Solution;
use judge::verdict::{Case, Code};
use models::isaac::spell;
use models::workloads::{mazes, mix, quests};
use std::path::Path;
use std::process::Command;

/// The starts of the names of the cases that are timed.
const CASES: [&str; 4] = ["hard-", "fifty-quests-large", "largest-full", "long-chain"];

/// Named lists of inputs, which a program gets in turn.
fn workloads(problem: &Problem) -> Result<Vec<(String, Vec<String>)>> {
    let alone = |(name, input): (String, String)| (name, vec![input]);
    let seeds = mix().into_iter().take(301).map(|seed| spell(seed) + "\n");
    let mut workloads = match problem.name {
        "isaac" => vec![("mix".into(), seeds.collect())],
        "rpg" => quests().into_iter().map(alone).collect(),
        _ => mazes().into_iter().map(alone).collect(),
    };
    for case in built_in(problem)? {
        if CASES.iter().any(|start| case.name.starts_with(start)) {
            workloads.push((case.name, vec![String::from_utf8(case.input)?]));
        }
    }
    Ok(workloads)
}

/// A program is timed only if it gets every input right: a crash is very fast.
fn time(
    problem: &Problem,
    ours: &Solution,
    [empty, program]: [&Path; 2],
    inputs: &[String],
) -> Result<String> {
    let mut runs = Vec::new();
    for text in inputs {
        let answer = Data::of((problem.run)(text.as_bytes()).map_err(Error::msg)?)?;
        let input = Data::of(text)?;
        let case = Case::new(&input, Some(&answer));
        let verdict = ours.rules.judge(&|_| Command::new(program), &case)?.verdict;
        ensure!(verdict.code() == Code::Accepted, "{verdict}");
        runs.push([Repeat::new(empty, &input)?, Repeat::new(program, &input)?]);
    }
    let runs = &runs;
    let job = |side: usize| {
        move |from: usize, count: usize| {
            (from..from + count).try_for_each(|turn| runs[turn % runs.len()][side].run(1))
        }
    };
    let timing = turns::time(&job(0), &job(1), 1)?;
    let [empty, time] = timing.seconds.map(|seconds| seconds * 1e6);
    Ok(format!(
        "{:.2}x ({time:.0} / {empty:.0} us)",
        timing.ratio.median
    ))
}

/// `others` holds (problem, program) pairs.
pub fn compare(others: &[(&str, &str)]) -> Result<()> {
    let empty = timing::empty_program()?;
    let mut failures = 0;
    for problem @ &Problem { name, .. } in PROBLEMS {
        let file = problem::Problem::named(name)?;
        let ours = Solution::for_timing(file, file.source()?)?;
        let mut programs = vec![ours.program.clone()];
        let others = others.iter().filter(|other| other.0 == name);
        programs.extend(others.flat_map(|other| which::which(other.1)));
        for (workload, inputs) in workloads(problem)? {
            // Each runs alone against the empty one: a slow rival would cool the caches for ours.
            print!("{name:<11}{workload:<28}");
            for (index, program) in programs.iter().enumerate() {
                let figures =
                    time(problem, &ours, [&empty, program], &inputs).unwrap_or_else(|error| {
                        failures += 1;
                        format!("not timed: {error:#}")
                    });
                let file = program.file_name().filter(|_| index > 0);
                print!("  {} {figures}", file.unwrap_or("ours".as_ref()).display());
            }
            println!();
        }
    }
    ensure!(failures == 0, "{failures} runs failed, and were not timed");
    Ok(())
}
