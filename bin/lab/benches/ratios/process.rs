//! What a judge measures: each pasted file, built with bare `rustc -O`, from start to exit.

use crate::take_turns;
use anyhow::{Context, Result, ensure};
use casebook::text::normal;
use casebook::{build, package};
use isaac_lab::judge::cases::built_in;
use isaac_lab::problem::{PROBLEMS, Problem};
use models::isaac::spell;
use models::workloads::{maze_input, mix, rpg_input};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// The starts of the names of the cases that are timed.
const CASES: [&str; 4] = ["hard-", "fifty-quests-large", "largest-full", "long-chain"];

/// Named lists of inputs, which a program gets in turn.
fn workloads(problem: &Problem) -> Result<Vec<(String, Vec<String>)>> {
    let rpg = |n| (format!("N = {n}"), vec![rpg_input(n, 1000)]);
    let maze = |(n, m)| (format!("n = {n}, m = {m}"), vec![maze_input(n, m)]);
    let seeds = mix().into_iter().take(301).map(|seed| spell(seed) + "\n");
    let mut workloads = match problem.name {
        "isaac" => vec![("mix".into(), seeds.collect())],
        "rpg" => [50, 500].map(rpg).into(),
        _ => [(25, 100), (25, 1000), (251, 100)].map(maze).into(),
    };
    for case in built_in(problem)? {
        if CASES.iter().any(|start| case.name.starts_with(start)) {
            workloads.push((case.name, vec![String::from_utf8(case.input)?]));
        }
    }
    Ok(workloads)
}

fn run(program: &Path, input: &Path) -> Result<Output> {
    let mut command = Command::new(program);
    command.stdin(File::open(input)?).stderr(Stdio::null());
    let output = command.output().context("it cannot be run")?;
    ensure!(output.status.success(), "{}", output.status);
    Ok(output)
}

/// A program is timed only if it gets every input right: a crash is very fast.
fn time(problem: &Problem, empty: &Path, program: &Path, files: &[PathBuf]) -> Result<String> {
    for file in files {
        let answer = (problem.run)(&fs::read(file)?).map_err(anyhow::Error::msg)?;
        let is_right = normal(&run(program, file)?.stdout) == normal(answer.as_bytes());
        ensure!(is_right, "wrong answer");
    }
    let mut turns = files.iter().flat_map(|file| [file, file]).cycle();
    let mut failure = None;
    let times = take_turns(2, |job| {
        let input = turns.next().expect("it never ends");
        failure = failure.take().or(run([empty, program][job], input).err());
    });
    let [empty, ours] = [0, 1].map(|job| times[job].seconds * 1e6);
    let figures = format!("{:.2}x ({ours:.0} / {empty:.0} us)", times[1].ratio);
    failure.map_or(Ok(figures), Err)
}

/// `others` holds (problem, program) pairs.
pub fn compare(others: &[(&str, &str)]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let empty = build::alone("empty.rs", "fn main() {}")?;
    let mut failures = 0;
    for problem @ &Problem { name, .. } in PROBLEMS {
        let mut programs = vec![package::Problem::named(name)?.build()?];
        let others = others.iter().filter(|other| other.0 == name);
        programs.extend(others.map(|other| other.1.into()));
        for (workload, inputs) in workloads(problem)? {
            let mut files = Vec::new();
            for (index, input) in inputs.iter().enumerate() {
                files.push(scratch.path().join(format!("{index}.in")));
                fs::write(&files[index], input)?;
            }
            // Each runs alone against the empty one: a slow rival would cool the caches for ours.
            print!("{name:<11}{workload:<28}");
            for (index, program) in programs.iter().enumerate() {
                let figures = time(problem, &empty, program, &files).unwrap_or_else(|error| {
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
