//! `cargo bench --bench compare [REV]`: the working pasted files against those of a git revision.

use casebook::testing as common;
mod pairs;
/// It is mounted here for its types, and so that it is checked like any other code.
mod side;
mod version;

use ::isaac::{isaac, maze_tower, rpg};
use anyhow::{Context, Result, bail, ensure};
use std::{env, thread};
use version::{Sources, Version};

/// So many uniform seeds are a fair sample of them all.
const SEEDS_IN_A_BATCH: usize = 1024;

/// Inputs, and the stages that are timed on them.
struct Workload {
    stages: &'static [&'static str],
    inputs: Vec<String>,
    /// The fewest inputs that stand for all.
    batch: usize,
}

fn workloads() -> [Workload; 4] {
    let whole = |stages, inputs: Vec<String>| Workload {
        stages,
        batch: inputs.len(),
        inputs,
    };
    let cases = |problem, prefix| {
        let cases = common::cases(problem, prefix).into_iter();
        cases.map(|(_, input)| String::from_utf8_lossy(&input).into_owned())
    };
    let picked_and = |problem, largest| cases(problem, "picked-").chain([largest]).collect();
    [
        Workload {
            stages: &["generate", "solve", "generate+solve", "draw"],
            inputs: models::workloads::mix()
                .into_iter()
                .map(models::isaac::spell)
                .collect(),
            batch: SEEDS_IN_A_BATCH,
        },
        whole(&["hardest seeds"], cases("isaac", "hard-").collect()),
        whole(
            &["rpg"],
            picked_and("rpg", models::workloads::rpg_input(50, 1000)),
        ),
        whole(
            &["maze-tower"],
            picked_and("maze-tower", models::workloads::maze_input(25, 100)),
        ),
    ]
}

fn revision() -> Result<String> {
    let mut arguments = env::args().skip(1).filter(|word| word != "--bench");
    match (arguments.next(), arguments.next()) {
        (None, _) => Ok("HEAD".into()),
        (Some(revision), None) if !revision.starts_with('-') => Ok(revision),
        _ => bail!("usage: cargo bench --bench compare [REV]"),
    }
}

/// A line on the inputs that the two versions answer differently, if there are any.
fn difference(workload: &Workload, versions: [&Version; 2]) -> Result<Option<String>> {
    let mut differing = Vec::new();
    for input in &workload.inputs {
        let [old, new] = versions.map(|version| version.answer(workload.stages[0], input));
        let answers = [old?, new?];
        ensure!(
            !answers.contains(&side::PANICKED),
            "one version panics, so it cannot be timed; run `cargo test`"
        );
        differing.extend((answers[0] != answers[1]).then_some(input));
    }
    Ok(differing.first().map(|first| {
        let (count, all) = (differing.len(), workload.inputs.len());
        let first = first.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("  THE ANSWERS DIFFER on {count} of these {all} inputs; the first: {first:.40}")
    }))
}

fn main() -> Result<()> {
    let revision = revision()?;
    let (old, new) = (Sources::of_revision(&revision)?, Sources::working()?);
    let (old, new) = thread::scope(|scope| {
        let old = scope.spawn(|| Version::build(&old));
        let new = Version::build(&new);
        (old.join().expect("a build does not panic"), new)
    });
    let new = new.context("the working files do not build on their own")?;
    let old = old.with_context(|| {
        format!("the files of {revision:?} have another interface, or do not build")
    })?;

    println!("The working files' time over {revision}'s, with its 99% interval.");
    println!("Up to 4% can come of where the code lies in memory, and counts as no change.");
    let mut answers_agree = true;
    for workload in workloads() {
        let difference = difference(&workload, [&old, &new])?;
        for stage in workload.stages {
            let [old, new] = [&old, &new].map(|version| version.job(stage, &workload.inputs));
            let ratio = pairs::compare(&old?, &new?, workload.batch);
            let pairs::Ratio { median, low, high } = ratio;
            let verdict = ratio.verdict();
            println!("{stage:<16}{median:.3}  ({low:.3} to {high:.3})  {verdict}");
        }
        if let Some(difference) = difference {
            answers_agree = false;
            println!("{difference}");
        }
    }
    ensure!(answers_agree, "the answers differ; run `cargo test`");
    Ok(())
}
