//! `cargo bench --bench compare [REV]`: each problem's working file against that of a git revision.

mod pairs;
mod revision;
mod stages;

use anyhow::{Context, Result, bail, ensure};
use casebook::package::Problem;
use casebook::solution::Solution;
use casebook::timing;
use models::{isaac::spell, workloads};
use pairs::Comparison;
use revision::Revision;
use stages::Stages;
use std::path::Path;
use std::{env, thread};

const SLOWEST_CASES: usize = 3;

/// Inputs, and the stages that are timed on them.
struct Workload {
    stages: &'static [&'static str],
    inputs: Vec<String>,
    /// The fewest inputs that stand for all.
    batch: usize,
}

fn workloads(problem: &str) -> Vec<Workload> {
    let workload = |stages, batch: usize, inputs: Vec<String>| Workload {
        stages,
        batch: batch.min(inputs.len()),
        inputs,
    };
    let with_random_inputs = |largest: String| {
        let random = |size: u64| Some(models::nth_input(models::named(problem)?, 1, 4 * size));
        let inputs = (0..25).filter_map(random).chain([largest]).collect();
        vec![workload(&["run"][..], usize::MAX, inputs)]
    };
    match problem {
        "isaac" => {
            let stages = &["generate", "solve", "generate+solve", "draw", "run"];
            let mix = workloads::mix().into_iter().take(1 << 14).map(spell);
            let hardest = workloads::HARD_SEEDS.map(|(_, seed)| seed.into());
            vec![
                workload(stages, 1024, mix.collect()),
                workload(&["hardest seeds"], usize::MAX, hardest.into()),
            ]
        }
        "rpg" => with_random_inputs(workloads::rpg_input(50, 1000)),
        "maze-tower" => with_random_inputs(workloads::maze_input(25, 100)),
        _ => Vec::new(),
    }
}

fn revision() -> Result<Revision> {
    let mut arguments = env::args().skip(1).filter(|word| word != "--bench");
    match (arguments.next(), arguments.next()) {
        (None, _) => Revision::find("HEAD"),
        (Some(name), None) if !name.starts_with('-') => Revision::find(&name),
        _ => bail!("usage: cargo bench --bench compare [REV]"),
    }
}

/// The same work for the old version and for the new, side by side.
fn for_both<T: Sync, R: Send>(
    versions: &[T; 2],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<[R; 2]> {
    let (old, new) = thread::scope(|scope| {
        let old = scope.spawn(|| work(&versions[0]));
        let new = work(&versions[1]);
        (old.join().expect("it does not panic"), new)
    });
    let new = new.context("the working file")?;
    Ok([old.context("the revision's file")?, new])
}

fn print(stage: &str, comparison: &Comparison) {
    println!("  {stage:<16}{comparison}");
}

/// A version is called in this process only on inputs that it has got right in one of its own.
fn compare_stages(versions: &[Solution; 2]) -> Result<()> {
    let name = &versions[1].problem.name;
    let workloads = workloads(name);
    if workloads.is_empty() {
        return Ok(());
    } else if !versions.iter().all(Solution::is_a_library) {
        println!("  its stages are not timed, as one version is a plain `fn main`");
        return Ok(());
    }
    let inputs = Vec::from_iter(workloads.iter().flat_map(|one| one.inputs.clone()));
    let pairs = models::answered(name, &inputs)?;
    let [old, new] = for_both(versions, |version| {
        version.judge_all(&pairs)?;
        Stages::load(version)
    })?;
    for workload @ Workload { inputs, batch, .. } in &workloads {
        for stage in workload.stages {
            let (old, new) = (old.job(stage, inputs)?, new.job(stage, inputs)?);
            print(stage, &pairs::compare(&old, &new, *batch)?);
        }
    }
    Ok(())
}

fn compare_processes([old, new]: &[Solution; 2]) -> Result<()> {
    let cases = timing::passed_cases(new).context("the working file")?;
    // The old version may be wrong on a case that has been added since.
    let passed = cases.iter().filter(|case| case.judge(old).is_ok());
    let cases: Vec<_> = passed.take(SLOWEST_CASES).collect();
    ensure!(!cases.is_empty(), "the revision's file passes no case");
    let run = |program: &Path, from: usize, count: usize| {
        (from..from + count).try_for_each(|turn| cases[turn % cases.len()].run(program))
    };
    let [old, new] = [old, new]
        .map(|version| move |from: usize, count: usize| run(&version.program, from, count));
    print("whole process", &pairs::compare(&old, &new, 1)?);
    let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
    println!("    on its slowest cases: {}", names.join(", "));
    Ok(())
}

fn compare(problem: &Problem, revision: &Revision) -> Result<()> {
    let Some(old) = revision.source(problem)? else {
        let (name, path) = (&revision.name, &problem.path);
        println!(
            "  new since {name}, which has no {path}; commit it, and later edits are compared"
        );
        return Ok(());
    };
    let versions = for_both(&[old, problem.source()?], |source| {
        Solution::from_source(problem, source.clone())
    })?;
    compare_processes(&versions)?;
    compare_stages(&versions)
}

fn main() -> Result<()> {
    let revision = revision()?;
    let name = &revision.name;
    println!("Time for one input at {name} and now, and their ratio with its 99% interval.");
    println!("Up to 4% can come of where the code lies in memory, and counts as no change.");
    let mut failed = Vec::new();
    for problem in Problem::all()? {
        println!("\n{}", problem.name);
        if let Err(error) = compare(&problem, &revision) {
            println!("  not timed: {error:#}");
            failed.push(problem.name);
        }
    }
    ensure!(failed.is_empty(), "not timed: {}", failed.join(", "));
    Ok(())
}
