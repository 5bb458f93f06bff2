//! What a judge measures: each pasted file, built with bare `rustc -O`, from start to exit.

use crate::{common, take_turns};
use isaac::problem::PROBLEMS;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn build(folder: &Path, name: &str, source: &str) -> PathBuf {
    fs::write(folder.join("Main.rs"), source).unwrap();
    let arguments = ["--edition", "2021", "-O", "Main.rs", "-o", name];
    assert!(
        Command::new("rustc")
            .args(arguments)
            .current_dir(folder)
            .status()
            .unwrap()
            .success()
    );
    folder.join(name)
}

/// A named list of inputs, which a program gets in turn.
type Workload = (String, Vec<Vec<u8>>);

fn workloads(problem: &str) -> Vec<Workload> {
    let one = |name: &str, input: String| (name.to_string(), vec![input.into_bytes()]);
    let cases = |prefix| {
        common::cases(problem, prefix)
            .into_iter()
            .map(|(name, input)| (name, vec![input]))
    };
    let mut workloads = match problem {
        "isaac" => vec![(
            "mix".to_string(),
            common::mix()[..301]
                .iter()
                .map(|seed| format!("{seed}\n").into_bytes())
                .collect(),
        )],
        "rpg" => vec![
            one("N = 50", common::rpg_input(50, 1000)),
            one("N = 500", common::rpg_input(500, 1000)),
        ],
        "maze-tower" => [(25, 100), (25, 1000), (251, 100)]
            .map(|(n, m)| one(&format!("n = {n}, m = {m}"), common::maze_input(n, m)))
            .into(),
        _ => Vec::new(),
    };
    workloads.extend(
        ["hard-", "fifty-quests-large", "largest-full", "long-chain"]
            .into_iter()
            .flat_map(cases),
    );
    workloads
}

/// `others` holds (problem, program) pairs.
pub fn compare(others: &[(&str, &str)]) {
    let scratch = tempfile::tempdir().unwrap();
    let empty = build(scratch.path(), "empty", "fn main() {}");
    for problem in PROBLEMS {
        let source =
            fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(problem.source)).unwrap();
        let mut programs = vec![build(scratch.path(), problem.name, &source)];
        programs.extend(
            others
                .iter()
                .filter(|other| other.0 == problem.name)
                .map(|other| PathBuf::from(other.1)),
        );
        for (name, inputs) in workloads(problem.name) {
            let files: Vec<_> = (0..inputs.len())
                .map(|index| scratch.path().join(format!("{index}.in")))
                .collect();
            files
                .iter()
                .zip(&inputs)
                .for_each(|(file, input)| fs::write(file, input).unwrap());
            // Each program runs alone against the empty one: a slow rival would cool the caches for ours.
            print!("{:<11}{name:<28}", problem.name);
            for program in &programs {
                let mut turns = files.iter().flat_map(|file| [file, file]).cycle();
                let times = take_turns(2, |job| {
                    let mut command = Command::new([&empty, program][job]);
                    command
                        .stdin(File::open(turns.next().unwrap()).unwrap())
                        .stderr(Stdio::null())
                        .output()
                        .unwrap();
                });
                let label = program.file_name().unwrap().display();
                print!(
                    "  {label} {:.2}x ({:.0} / {:.0} us)",
                    times[1].ratio,
                    times[1].seconds * 1e6,
                    times[0].seconds * 1e6
                );
            }
            println!();
        }
    }
}
