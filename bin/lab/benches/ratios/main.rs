//! The figures that are ratios. Both sides of each take turns within one run, so that a busy machine
//! slows them alike.
//!
//! `cargo bench -p isaac-lab --bench ratios -- PROBLEM=PROGRAM...` times other programs as whole processes too.
//! Any of `loop`, `sweeps`, `growth`, `memory` and `processes` among the arguments runs only those parts.

mod process;

use anyhow::{Context, Result, bail};
use isaac_lab::explore::census::Census;
use isaac_lab::explore::checkpoint::Resumable;
use isaac_lab::explore::verify::{Depth, Verification};
use isaac_lab::isaac::{dungeon::Dungeon, seed::Seed, solver};
use isaac_lab::problem::{PROBLEMS, Problem, problem_named};
use judge::timing::turns::{self, Timing};
use models::workloads;
use rayon::ThreadPool;
use std::hint::black_box;
use testkit::{Scratch, memory};

/// The second job against the first, as `cargo bench --bench compare` times two versions.
fn against<A, B>(first: impl Fn() -> A, second: impl Fn() -> B) -> Result<Timing> {
    fn job<R>(work: impl Fn() -> R) -> impl Fn(usize, usize) -> Result<()> {
        move |_, count| {
            (0..count).for_each(|_| _ = black_box(work()));
            Ok(())
        }
    }
    turns::time(&job(first), &job(second), 1)
}

fn hot_loop() -> Result<()> {
    let seeds = workloads::mix();
    let wins = |&&seed: &&u64| {
        let dungeon = Dungeon::generate(Seed(seed));
        dungeon.as_ref().is_ok_and(solver::can_clear)
    };
    let draws = |state: u32, _: &u64| workloads::bare_draws(state);
    let timing = against(
        || seeds.iter().fold(1, draws),
        || seeds.iter().filter(wins).count(),
    )?;
    let [draws, seed] = timing
        .seconds
        .map(|seconds| seconds * 1e9 / seeds.len() as f64);
    let ratio = timing.ratio.median;
    println!("generate + solve: {seed:.0} ns a seed, {ratio:.2}x its {draws:.1} ns of rand()");
    Ok(())
}

fn sweeps() -> Result<()> {
    const SEEDS: u64 = 1 << 18;
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let (one, two) = (pool(1)?, pool(2)?);
    let census = |pool: &ThreadPool| pool.install(|| Census::new(0..SEEDS).advance());
    let threads = against(|| census(&one), || census(&two))?;
    let (seed, speed_up) = (
        threads.seconds[0] * 1e9 / SEEDS as f64,
        1.0 / threads.ratio.median,
    );
    println!("census: {seed:.0} ns a seed on one thread, {speed_up:.2}x as fast on two");

    // It gets fewer seeds, so that the two take about as long.
    let cost = |depth: Depth, fewer: u64| {
        let verify = || one.install(|| Verification::new(0..SEEDS / fewer, 1, depth).advance());
        against(|| census(&one), verify).map(|timing| timing.ratio.median * fewer as f64)
    };
    let (whole, skip_maps) = (cost(Depth::WholeOutput, 16)?, cost(Depth::SkipMaps, 4)?);
    println!("verify: {whole:.1}x the census's cost a seed, {skip_maps:.1}x with --skip-maps");
    Ok(())
}

/// Time and peak heap, parsing included, against the first input's.
fn growth(problem: &Problem, inputs: &[(String, String)]) -> Result<()> {
    let run = |input: &str| (problem.run)(input.as_bytes()).unwrap();
    let heap = |input: &str| allocation_counter::measure(|| _ = run(input)).bytes_max as f64;
    let first = &inputs[0].1;
    for (name, input) in inputs {
        let Timing { seconds, ratio } = against(|| run(first), || run(input))?;
        let time = format!("{:>9.1} us {:>6.1}x", seconds[1] * 1e6, ratio.median);
        let memory = format!(
            "{:>9} bytes {:>6.1}x",
            heap(input),
            heap(input) / heap(first)
        );
        println!("{:<11}{name:<24}{time} {memory}", problem.name);
    }
    Ok(())
}

fn growth_of_all() -> Result<()> {
    let chain = |n: usize| {
        (
            format!("n={n},one chain"),
            workloads::maze_chain(n).to_string(),
        )
    };
    let [_, rpg, maze] = PROBLEMS;
    println!("\nGrowth with the input");
    growth(rpg, &workloads::quests())?;
    growth(maze, &workloads::mazes())?;
    growth(maze, &[25, 251].map(chain))
}

/// On more and more cases that a noisy program fails.
fn memory_of_the_judge() -> Result<()> {
    memory::growth("isaac-lab judge", &[1000, 10_000], |count| {
        let cases = Scratch::with(&[]);
        for number in 0..count {
            cases.write(format!("{number}.in"), "1\n1 1 1\n");
            cases.write(format!("{number}.out"), "1\n");
        }
        let arguments = "judge rpg --json --no-diagnosis --cases . -- sh -c";
        let mut judge = cases.command(env!("CARGO_BIN_EXE_isaac-lab"), arguments);
        memory::peak(judge.arg("seq 30000; seq 30000 >&2"), 1)
    })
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
        hot_loop()?;
    }
    if runs("sweeps") {
        sweeps()?;
    }
    if runs("growth") {
        growth_of_all()?;
    }
    if runs("memory") {
        println!("\nPeak memory");
        memory_of_the_judge()?;
    }
    if runs("processes") {
        println!("\nWhole process, against an empty Rust program");
        process::compare(&others)?;
    }
    Ok(())
}
