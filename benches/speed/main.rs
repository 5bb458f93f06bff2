//! `cargo bench`: the hot loop, the stages that matter most, and each problem's whole process.
//! `cargo bench -- NAME` picks among those and more, and `cargo bench -- --list` names them all.

#[cfg(mounted = "isaac")]
mod isaac;
mod problems;
mod processes;

use anyhow::Result;
use casebook::package::Problem;
use casebook::solution::Solution;
use criterion::Criterion;
use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;
use std::{env, process};

pub struct Benchmarks {
    criterion: Criterion,
    /// Whether the command line names some, so that all are offered.
    offers_all: bool,
}

/// Inputs of one of our problems. They are not timed until the pasted file has got them all right
/// in a process of its own: a crash is very fast, and a hang or an `exit` would end this program.
type Checked<'a> = LazyCell<&'a [String], Box<dyn FnOnce() -> &'a [String] + 'a>>;

fn checked<'a>(problem: &'a str, inputs: &'a [String]) -> Checked<'a> {
    let check = move || -> Result<()> {
        let pairs = models::answered(problem, inputs)?;
        Solution::of(&Problem::named(problem)?)?.judge_all(&pairs)
    };
    LazyCell::new(Box::new(move || {
        or_fail(problem, check());
        inputs
    }))
}

fn or_fail<T>(problem: &str, result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("\nerror: {problem} is not timed, and `cargo test` says more: {error:#}");
        process::exit(1)
    })
}

impl Benchmarks {
    /// Times `work` on the inputs in turn, each as `prepare` has made it.
    fn stage<T, R>(
        &mut self,
        name: &str,
        usual: &[&str],
        inputs: &Checked,
        prepare: impl Fn(&str) -> T,
        work: impl Fn(&T) -> R,
    ) {
        if !self.offers_all && !usual.contains(&name) {
            return;
        }
        let items = LazyCell::new(|| Vec::from_iter(inputs.iter().map(|input| prepare(input))));
        let mut turns = LazyCell::new(|| items.iter().cycle());
        self.criterion.bench_function(name, |bencher| {
            let turns = &mut *turns;
            bencher.iter(|| turns.next().map(|item| work(black_box(item))))
        });
    }
}

/// Whether some argument is neither a flag nor a flag's value, or asks for the list.
fn names_some() -> bool {
    const SWITCHES: &str = "--bench --test --exact --quick --verbose --noplot";
    let is_a_flag = |word: &str| word.starts_with('-');
    let takes_a_value = |word: &str| is_a_flag(word) && SWITCHES.split(' ').all(|one| one != word);
    let words: Vec<String> = env::args().collect();
    let mut pairs = words.array_windows();
    pairs.any(|[before, word]| word == "--list" || !(is_a_flag(word) || takes_a_value(before)))
}

fn main() -> Result<()> {
    let criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .nresamples(10_000);
    let benchmarks = &mut Benchmarks {
        criterion: criterion.configure_from_args(),
        offers_all: names_some(),
    };
    #[cfg(mounted = "isaac")]
    isaac::stages(benchmarks);
    #[cfg(mounted = "rpg")]
    problems::rpg(benchmarks);
    #[cfg(mounted = "maze-tower")]
    problems::maze_tower(benchmarks);
    processes::cases(&mut benchmarks.criterion)?;
    benchmarks.criterion.final_summary();
    if !(cfg!(mounted = "isaac") && cfg!(mounted = "rpg") && cfg!(mounted = "maze-tower")) {
        eprintln!(
            "note: a plain `fn main` has replaced one of our files; its stages are not timed"
        );
    }
    Ok(())
}
