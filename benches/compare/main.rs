//! `cargo bench --bench compare -- [REV] [PROBLEM/]...`: each problem's working file against that of a
//! git revision.

mod ours;
mod revision;

use anyhow::{Context, Result, bail, ensure};
use judge::build::CompileError;
use judge::problem::Problem;
use judge::problem::folder::Files;
use judge::run::signals;
use judge::say;
use judge::timing::repeat::Repeat;
use judge::timing::turns;
use judge::timing::{self, Passed};
use judge::trial::batch;
use judge::trial::failure::Failure;
use judge::trial::solution::Solution;
use judge::verdict::{Case, Code};
use revision::Revision;
use stages::Stages;
use std::time::Duration;
use std::{env, thread};

const USAGE: &str = "usage: cargo bench --bench compare -- [REV] [PROBLEM/]...";

/// A word is a problem if it ends with `/`, or if it names one and no revision.
fn arguments() -> Result<(Revision, Vec<&'static Problem>)> {
    let (mut revision, mut problems) = (None, Vec::new());
    for word in env::args().skip(1).filter(|word| word != "--bench") {
        ensure!(!word.starts_with('-'), USAGE);
        if let Some(name) = word.strip_suffix('/') {
            problems.push(Problem::named(name)?);
            continue;
        }
        match (Revision::find(&word), Problem::named(&word)) {
            (Err(_), Ok(problem)) => problems.push(problem),
            _ if revision.is_some() => bail!(USAGE),
            (found, _) => revision = Some(found?),
        }
    }
    if problems.is_empty() {
        problems.extend(Problem::all()?);
    }
    Ok((
        revision.map_or_else(|| Revision::find("HEAD"), Ok)?,
        problems,
    ))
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

fn compare_stages(versions: &[Solution; 2]) -> Result<()> {
    let name = &versions[1].problem.name;
    let Some((library, workloads)) = ours::stages_of(name) else {
        return Ok(());
    };
    let [old, new] = match for_both(versions, |version| Stages::load(version, library)) {
        Err(error) if error.is::<CompileError>() => {
            say!("  its stages are not timed: {error:#}");
            return Ok(());
        }
        loaded => loaded?,
    };
    let inputs: Vec<_> = workloads
        .iter()
        .flat_map(|one| one.inputs.clone())
        .collect();
    let answered = models::answered(name, &inputs)?;
    for_both(versions, |version| {
        batch::judge_all(version, &answered, None)
    })?;
    for ours::Workload {
        rows,
        inputs,
        batch,
    } in &workloads
    {
        for (row, stage) in *rows {
            let (old, new) = (old.job(stage, inputs)?, new.job(stage, inputs)?);
            say!("  {row:<16}{}", turns::time(&old, &new, *batch)?);
        }
    }
    Ok(())
}

/// One run of each version shows only a large change.
fn report_a_time_out(case: &str, before: Duration, now: Duration) {
    let verdict = if before > 2 * now { "  faster" } else { "" };
    let [before, now] = [before, now].map(|time| time.as_secs_f64());
    let times = format!("over the time limit at {before:.2} s, and now within it at {now:.2} s");
    say!("  {:<16}{times}{verdict}\n    on {case}", "whole process");
}

/// The cases that the old version passes. It may be wrong on one that has been added since; each
/// such case gets a line. `None` once it is too slow on one.
fn passed_by_old([old, new]: &[Solution; 2], cases: &[Files]) -> Result<Option<Vec<Passed>>> {
    let mut passed = Vec::new();
    for case in cases {
        match timing::pass(old, case) {
            Ok(run) => passed.extend(run),
            Err(error) => match error.downcast::<Failure>()? {
                failure if failure.code() == Code::TimeLimit => {
                    let now = timing::pass(new, case)?.map(|run| run.time);
                    report_a_time_out(
                        &case.name,
                        failure.judgement.run.ending.usage.time,
                        now.unwrap_or_default(),
                    );
                    // That is the change which a judge sees, and any other slow case would take as long again.
                    return Ok(None);
                }
                failure => say!(
                    "  {} is left out, as the revision fails it: {}",
                    case.name,
                    failure.judgement.verdict
                ),
            },
        }
    }
    Ok(Some(passed))
}

/// A judge cares for the slowest case. That of each version is timed, so a change shows either way.
fn compare_processes(
    versions: &[Solution; 2],
    cases: &[Files],
    mut by_new: Vec<Passed>,
) -> Result<()> {
    let [old, new] = versions;
    let Some(by_old) = passed_by_old(versions, cases)? else {
        return Ok(());
    };
    let of_old = timing::slowest(old, &by_old, "").context("the revision's file")?;
    by_new.retain(|case| by_old.iter().any(|other| other.name == case.name));
    let mut slowest = vec![of_old, timing::slowest(new, &by_new, &of_old.name)?];
    slowest.dedup_by_key(|case| &case.name);
    // Beside a heavy case, one that is much quicker in both versions says nothing.
    let longest = of_old.time.max(slowest[slowest.len() - 1].time);
    for case in slowest.iter().filter(|case| 2 * case.time >= longest) {
        if let Some(output) = &case.unchecked {
            let both = for_both(versions, |one| {
                one.must_pass(&Case::new(&case.input, Some(output)))
            });
            both.with_context(|| format!("the two versions differ on {}", case.name))?;
        }
        let (old, new) = (Repeat::of(old, &case.input)?, Repeat::of(new, &case.input)?);
        let timing = turns::time(&|_, count| old.run(count), &|_, count| new.run(count), 1)?;
        say!("  {:<16}{timing}\n    on {}", "whole process", case.name);
    }
    Ok(())
}

fn compare(problem: &'static Problem, revision: &Revision) -> Result<()> {
    let (name, path, new) = (&revision.name, &problem.path, problem.source()?);
    let Some(old) = revision.source(problem)? else {
        say!("  new since {name}, which has no {path}; commit it, and later edits are compared");
        return Ok(());
    };
    if old.lines().eq(new.lines()) {
        say!("  {path} is the same as at {name}");
        return Ok(());
    }
    let versions = for_both(&[old, new], |source| {
        Solution::for_timing(problem, source.clone())
    })?;
    let cases = timing::cases(&versions[1])?;
    let passed = timing::pass_all(&versions[1], &cases).context("the working file")?;
    compare_stages(&versions)?;
    compare_processes(&versions, &cases, passed)
}

fn main() -> Result<()> {
    signals::catch(Duration::ZERO)?;
    let (revision, problems) = arguments()?;
    let name = &revision.name;
    say!("Time for one input at {name} and now, and their ratio with its 99% interval.");
    say!("Up to 4% can come of where the code lies in memory, and counts as no change.");
    let mut failed = Vec::new();
    for problem in problems {
        say!("\n{}", problem.name);
        if let Err(error) = compare(problem, &revision) {
            say!("  not timed: {error:#}");
            failed.push(problem.name.as_str());
        }
    }
    ensure!(failed.is_empty(), "not timed: {}", failed.join(", "));
    Ok(())
}
