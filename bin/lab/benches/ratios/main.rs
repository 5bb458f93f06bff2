//! The figures that are ratios. Both sides of each take turns within one run, so that a busy machine
//! slows them alike.
//!
//! `cargo bench -p isaac-lab --bench ratios -- PROBLEM=PROGRAM...` times other programs as whole processes too.
//! Any of `loop`, `sweeps`, `growth`, `memory` and `processes` among the arguments runs only those parts.

mod memory;
mod process;

use anyhow::{Context, Result, bail};
use isaac_lab::explore::census::Census;
use isaac_lab::explore::checkpoint::Resumable;
use isaac_lab::explore::verify::{Depth, Verification};
use isaac_lab::isaac::{dungeon::Dungeon, seed::Seed, solver};
use isaac_lab::problem::{PROBLEMS, Problem, problem_named};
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
        values.sort_by(f64::total_cmp);
        values[rounds.len() / 2]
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
    let wins = |&&seed: &&u64| {
        let dungeon = Dungeon::generate(Seed(seed));
        dungeon.as_ref().is_ok_and(solver::can_clear)
    };
    let draws = |state: u32, _: &u64| workloads::bare_draws(state);
    let times = take_turns(2, |job| match job {
        0 => _ = black_box(seeds.iter().fold(1, draws)),
        _ => _ = black_box(seeds.iter().filter(wins).count()),
    });
    let [draws, seed] = [0, 1].map(|job| times[job].seconds * 1e9 / seeds.len() as f64);
    let ratio = times[1].ratio;
    println!("generate + solve: {seed:.0} ns a seed, {ratio:.2}x its {draws:.1} ns of rand()");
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
    let (skip_maps, whole) = (times[2].ratio, times[3].ratio * 16.0);
    println!("verify: {whole:.1}x the census's cost a seed, {skip_maps:.1}x with --skip-maps");
    Ok(())
}

/// Time and peak heap, parsing included, against the first input's.
fn growth(problem: &Problem, inputs: &[(&str, String)]) {
    let run = |job: usize| _ = black_box((problem.run)(inputs[job].1.as_bytes()).unwrap());
    let heap = |job: usize| allocation_counter::measure(|| run(job)).bytes_max as f64;
    for (job, Timing { seconds, ratio }) in take_turns(inputs.len(), run).iter().enumerate() {
        let time = format!("{:>9.1} us {ratio:>6.1}x", seconds * 1e6);
        let memory = format!("{:>9} bytes {:>6.1}x", heap(job), heap(job) / heap(0));
        println!("{:<11}{:<24}{time} {memory}", problem.name, inputs[job].0);
    }
}

fn growth_of_all() {
    use workloads::{maze_chain, maze_input, rpg_input};
    let quests = [
        ("N = 50", rpg_input(50, 1000)),
        ("N = 50, values to 10^9", rpg_input(50, 1_000_000_000)),
        ("N = 500", rpg_input(500, 1000)),
    ];
    let mazes = [
        ("n = 25, m = 100", maze_input(25, 100)),
        ("n = 25, m = 1000", maze_input(25, 1000)),
        ("n = 251, m = 100", maze_input(251, 100)),
    ];
    let chains = [
        ("n = 25, one chain", maze_chain(25).to_string()),
        ("n = 251, one chain", maze_chain(251).to_string()),
    ];
    let [_, rpg, maze] = PROBLEMS;
    println!("\nGrowth with the input");
    growth(rpg, &quests);
    growth(maze, &mazes);
    growth(maze, &chains);
}

fn main() -> Result<()> {
    const PARTS: [&str; 5] = ["loop", "sweeps", "growth", "memory", "processes"];
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mut parts, mut others) = (Vec::new(), Vec::new());
    for argument in arguments.iter().filter(|&argument| argument != "--bench") {
        match argument.split_once('=') {
            None if PARTS.contains(&argument.as_str()) => parts.push(argument.as_str()),
            Some((problem, program)) if problem_named(problem).is_some() => {
                which::which(program).with_context(|| format!("cannot run {program:?}"))?;
                others.push((problem, program));
            }
            _ => bail!("{argument:?} is not PROBLEM=PROGRAM, nor one of {PARTS:?}"),
        }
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
