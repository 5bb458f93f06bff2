//! What a judge measures: each pasted file, built with bare `rustc -O`, from start to exit.

use crate::{common, take_turns};
use anyhow::{Context, Result, ensure};
use isaac::problem::Problem;
use isaac::problem::text::normal;
use isaac::reference::problem_named;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

const SOURCES: [(&str, &str); 3] = [
    ("isaac", include_str!("../../src/main.rs")),
    ("rpg", include_str!("../../bin/rpg.rs")),
    ("maze-tower", include_str!("../../bin/maze_tower.rs")),
];

fn build(folder: &Path, name: &str, source: &str) -> Result<PathBuf> {
    fs::write(folder.join("Main.rs"), source)?;
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2021", "-O", "Main.rs", "-o", name]);
    ensure!(
        rustc.current_dir(folder).status()?.success(),
        "{name} does not build"
    );
    Ok(folder.join(name))
}

/// A named list of inputs, which a program gets in turn.
type Workload = (String, Vec<Vec<u8>>);

fn workloads(problem: &str) -> Vec<Workload> {
    let rpg = |n| (format!("N = {n}"), vec![common::rpg_input(n, 1000).into()]);
    let maze = |(n, m)| {
        (
            format!("n = {n}, m = {m}"),
            vec![common::maze_input(n, m).into()],
        )
    };
    let seeds = common::mix().into_iter().take(301);
    let mut workloads: Vec<Workload> = match problem {
        "isaac" => vec![(
            "mix".into(),
            seeds.map(|seed| format!("{seed}\n").into()).collect(),
        )],
        "rpg" => [50, 500].map(rpg).into(),
        _ => [(25, 100), (25, 1000), (251, 100)].map(maze).into(),
    };
    for prefix in ["hard-", "fifty-quests-large", "largest-full", "long-chain"] {
        let cases = common::cases(problem, prefix).into_iter();
        workloads.extend(cases.map(|(name, input)| (name, vec![input])));
    }
    workloads
}

fn run(program: &Path, input: &Path) -> Result<Output> {
    let mut command = Command::new(program);
    command.stdin(File::open(input)?).stderr(Stdio::null());
    let output = command
        .output()
        .with_context(|| format!("cannot run {program:?}"))?;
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
    let empty = build(scratch.path(), "empty", "fn main() {}")?;
    let mut failures = 0;
    for (name, source) in SOURCES {
        let problem = problem_named(name).context("no such problem")?;
        let mut programs = vec![build(scratch.path(), name, source)?];
        programs.extend(
            others
                .iter()
                .filter(|other| other.0 == name)
                .map(|other| other.1.into()),
        );
        for (workload, inputs) in workloads(name) {
            let mut files = Vec::new();
            for (index, input) in inputs.iter().enumerate() {
                files.push(scratch.path().join(format!("{index}.in")));
                fs::write(&files[index], input)?;
            }
            // Each runs alone against the empty one: a slow rival would cool the caches for ours.
            print!("{name:<11}{workload:<28}");
            for program in &programs {
                let figures = time(problem, &empty, program, &files).unwrap_or_else(|error| {
                    failures += 1;
                    format!("not timed: {error:#}")
                });
                print!(
                    "  {} {figures}",
                    program.file_name().unwrap_or_default().display()
                );
            }
            println!();
        }
    }
    ensure!(
        failures == 0,
        "{failures} of the programs' runs failed, and were not timed"
    );
    Ok(())
}
