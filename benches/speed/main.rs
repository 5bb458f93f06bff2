//! `cargo bench`: the hot loop, the stages that matter most, and each problem's whole process.
//! `cargo bench -- NAME` picks among those and more, and `cargo bench -- --list` names them all.

mod benchmark;
mod ours;

use anyhow::{Result, bail, ensure};
use benchmark::{Benchmark, Lazy, Outcome};
use criterion::Criterion;
use judge::files::data::Data;
use judge::problem::{self, Problem};
use judge::remark;
use judge::run::signals;
use judge::timing;
use judge::timing::repeat::Repeat;
use judge::trial::solution::Solution;
use std::collections::BTreeSet;
use std::time::Duration;
use std::{env, fs};

fn is_interactive(problem: &Problem) -> bool {
    problem.settings().is_ok_and(|one| one.interactor.is_some())
}

/// Criterion compares each run with the last, so the case is remembered.
fn on_its_slowest_case(problem: &'static Problem) -> Result<Repeat> {
    let (name, solution) = (
        &problem.name,
        Solution::for_timing(problem, problem.source()?)?,
    );
    let cases = timing::pass_all(&solution, &timing::cases(&solution)?)?;
    let memory = problem::scratch()?.join(format!("timed-{name}"));
    let last = fs::read_to_string(&memory).unwrap_or_default();
    let case = timing::slowest(&solution, &cases, &last)?;
    fs::write(memory, &case.name)?;
    remark!(
        "\n{name} is timed on {}; no case is measurably slower",
        case.name
    );
    if case.unchecked.is_some() {
        remark!("that case has no answer to check its output");
    }
    if !last.is_empty() && last != case.name {
        remark!("the last run was on {last}, so `change` compares two inputs");
    }
    Repeat::of(&solution, &case.input)
}

/// What a judge measures: a whole process, on the slowest case. The first is a program that does
/// nothing, the floor under all the others.
fn processes() -> Result<Vec<Benchmark>> {
    let job = |timed: Repeat| move |_: usize, count: usize| timed.run(count);
    let empty = move || Repeat::new(&timing::empty_program()?, &Data::of("")?).map(job);
    let name = "empty-program";
    let mut all = vec![Benchmark::new(name.into(), name, true, empty)];
    for problem in Problem::all()? {
        let slowest = move || on_its_slowest_case(problem).map(job);
        let name = format!("{}/cases/slowest", problem.name);
        let is_usual = !is_interactive(problem);
        all.push(Benchmark::new(name, &problem.name, is_usual, slowest));
    }
    Ok(all)
}

fn main() -> Result<()> {
    signals::catch(Duration::ZERO)?;
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .nresamples(10_000)
        .configure_from_args();
    let all = ours::benchmarks().into_iter().chain(processes()?);
    let (usual, others): (Vec<Benchmark>, Vec<Benchmark>) = all.partition(|one| one.is_usual);

    let (mut failed, mut asked_for) = (BTreeSet::new(), 0);
    let mut offer = |benchmarks: &[Benchmark]| {
        for benchmark in benchmarks {
            let outcome = benchmark.offer_to(&mut criterion);
            asked_for += usize::from(!matches!(outcome, Outcome::NotAskedFor));
            if let Outcome::Failed(error) = outcome
                && failed.insert(benchmark.problem.clone())
            {
                remark!("\nerror: {} is not timed: {error:#}\n", benchmark.problem);
            }
        }
        asked_for
    };
    // Criterion alone reads the flags. If it has passed over a usual one, it has a filter.
    if offer(&usual) < usual.len() {
        offer(&others);
    } else {
        for problem in Problem::all()?.iter().filter(|one| is_interactive(one)) {
            remark!("{} is interactive, and cannot be timed", problem.name);
        }
        let count = others.len();
        remark!("{count} more run only by a narrower name; `cargo bench -- --list` shows them");
    }
    criterion.final_summary();

    let times_nothing = |word: String| word == "--list" || word.starts_with("--load-baseline");
    if asked_for == 0 && !env::args().any(times_nothing) {
        bail!("no benchmark has such a name; `cargo bench -- --list` shows them");
    }
    ensure!(
        failed.is_empty(),
        "not timed: {}",
        failed.into_iter().collect::<Vec<_>>().join(", ")
    );
    Ok(())
}
