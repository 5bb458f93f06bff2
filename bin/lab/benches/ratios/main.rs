//! The figures that are ratios. Both sides of each take turns within one run, so that a busy machine
//! slows them alike.
//!
//! `cargo bench -p isaac-lab --bench ratios -- PROBLEM=PROGRAM...` times other programs as whole processes too.
//! Any of `loop`, `sweeps`, `growth`, `memory` and `processes` among the arguments runs only those parts.

mod memory;
mod process;

use anyhow::{Context, Result, ensure};
use isaac_lab::explore::census::Census;
use isaac_lab::explore::checkpoint::Resumable;
use isaac_lab::explore::verify::{Depth, Verification};
use isaac_lab::isaac::{dungeon::Dungeon, seed::Seed, solver};
use isaac_lab::problem::problem_named;
use models::workloads;
use std::hint::black_box;
use std::time::Instant;

/// A job's median time, and the median of its ratios to the first job of the same round.
struct Timing {
    seconds: f64,
    ratio: f64,
}

/// Runs jobs `0..jobs` in turn, round after round, for a few seconds.
fn take_turns(jobs: usize, mut run: impl FnMut(usize)) -> Vec<Timing> {
    let mut time = |job: usize| {
        let start = Instant::now();
        run(job);
        start.elapsed().as_secs_f64()
    };
    let (start, mut rounds) = (Instant::now(), Vec::<Vec<f64>>::new());
    while rounds.len() < 9 || start.elapsed().as_secs() < 4 {
        rounds.push((0..jobs).map(&mut time).collect());
    }
    let median = |value: &dyn Fn(&[f64]) -> f64| {
        let mut values: Vec<f64> = rounds.iter().map(|round| value(round)).collect();
        *values
            .select_nth_unstable_by(rounds.len() / 2, f64::total_cmp)
            .1
    };
    (0..jobs)
        .map(|job| Timing {
            seconds: median(&|round| round[job]),
            ratio: median(&|round| round[job] / round[0]),
        })
        .collect()
}

fn hot_loop() {
    let seeds = workloads::mix();
    let times = take_turns(2, |job| match job {
        0 => {
            _ = black_box(
                seeds
                    .iter()
                    .fold(1, |state, _| workloads::bare_draws(state)),
            )
        }
        _ => {
            _ = black_box(
                seeds
                    .iter()
                    .filter(|&&seed| {
                        Dungeon::generate(Seed(seed))
                            .as_ref()
                            .is_ok_and(solver::can_clear)
                    })
                    .count(),
            )
        }
    });
    let [draws, seed] = [0, 1].map(|job| times[job].seconds * 1e9 / seeds.len() as f64);
    println!(
        "generate + solve: {seed:.0} ns a seed, {:.2}x the {draws:.1} ns of its rand() calls alone",
        times[1].ratio
    );
}

fn sweeps() -> Result<()> {
    const SEEDS: u64 = 1 << 19;
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let (one, two) = (pool(1)?, pool(2)?);
    let verify = |seeds, depth| Verification::new(0..seeds, 1, depth).advance();
    let times = take_turns(4, |job| match job {
        0 => one.install(|| Census::new(0..SEEDS).advance()),
        1 => two.install(|| Census::new(0..SEEDS).advance()),
        2 => one.install(|| verify(SEEDS, Depth::SkipMaps)),
        _ => one.install(|| verify(SEEDS / 16, Depth::WholeOutput)),
    });
    let seed = times[0].seconds * 1e9 / SEEDS as f64;
    let speed_up = 1.0 / times[1].ratio;
    println!("census: {seed:.0} ns a seed on one thread, {speed_up:.2}x as fast on two");
    println!(
        "verify --skip-maps: {:.1}x the census's cost a seed",
        times[2].ratio
    );
    println!("verify: {:.1}x", times[3].ratio * 16.0);
    Ok(())
}

/// Time and peak heap, parsing included, against the first input's.
fn growth(problem: &str, inputs: &[(&str, String)]) {
    let run = |input: &str| {
        _ = black_box((problem_named(problem).unwrap().run)(input.as_bytes()).unwrap())
    };
    let times = take_turns(inputs.len(), |job| run(&inputs[job].1));
    let heaps: Vec<_> = inputs
        .iter()
        .map(|(_, input)| allocation_counter::measure(|| run(input)).bytes_max)
        .collect();
    for ((name, _), (time, &heap)) in inputs.iter().zip(times.iter().zip(&heaps)) {
        let (slower, larger) = (time.ratio, heap as f64 / heaps[0] as f64);
        println!(
            "{problem:<11}{name:<24}{:>9.1} us {slower:>6.1}x {heap:>9} bytes {larger:>6.1}x",
            time.seconds * 1e6
        );
    }
}

fn growth_of_all() {
    let (rpg, maze, chain) = (
        workloads::rpg_input,
        workloads::maze_input,
        workloads::maze_chain_input,
    );
    println!("\nGrowth with the input");
    growth(
        "rpg",
        &[
            ("N = 50", rpg(50, 1000)),
            ("N = 50, values to 10^9", rpg(50, 1_000_000_000)),
            ("N = 500", rpg(500, 1000)),
        ],
    );
    growth(
        "maze-tower",
        &[
            ("n = 25, m = 100", maze(25, 100)),
            ("n = 25, m = 1000", maze(25, 1000)),
            ("n = 251, m = 100", maze(251, 100)),
        ],
    );
    growth(
        "maze-tower",
        &[
            ("n = 25, one chain", chain(25)),
            ("n = 251, one chain", chain(251)),
        ],
    );
}

fn main() -> Result<()> {
    const PARTS: [&str; 5] = ["loop", "sweeps", "growth", "memory", "processes"];
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mut parts, mut others) = (Vec::new(), Vec::new());
    for argument in arguments.iter().filter(|&argument| argument != "--bench") {
        if PARTS.contains(&argument.as_str()) {
            parts.push(argument.as_str());
            continue;
        }
        let other = argument
            .split_once('=')
            .filter(|(name, _)| problem_named(name).is_some());
        let other = other.with_context(|| {
            format!("{argument:?} is not PROBLEM=PROGRAM, nor one of {PARTS:?}")
        })?;
        ensure!(
            which::which(other.1).is_ok(),
            "{:?} is no executable file",
            other.1
        );
        others.push(other);
    }
    let runs = |part| parts.is_empty() || parts.contains(&part);
    if runs("loop") {
        hot_loop();
    }
    if runs("sweeps") {
        sweeps()?;
    }
    if runs("growth") {
        growth_of_all();
    }
    if runs("memory") {
        println!("\nThe judge's memory");
        memory::of_the_judge()?;
    }
    if runs("processes") {
        println!("\nWhole process, against an empty Rust program");
        process::compare(&others)?;
    }
    Ok(())
}
