//! The figures that are ratios. Both sides of each take turns within one run, so that a busy machine
//! slows them alike.
//!
//! `cargo bench --bench ratios -- PROBLEM=PROGRAM...` times other programs as whole processes too.

#[path = "../common/mod.rs"]
mod common;
mod process;

use isaac::explore::census::Census;
use isaac::problem::Problem;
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
    let seeds = common::mix();
    let times = take_turns(2, |job| match job {
        0 => _ = black_box(seeds.iter().fold(1, |state, _| common::yardstick(state))),
        _ => {
            _ = black_box(
                seeds
                    .iter()
                    .filter(|&&seed| common::generate_and_solve(seed))
                    .count(),
            )
        }
    });
    let [yardstick, seed] = [0, 1].map(|job| times[job].seconds * 1e9 / seeds.len() as f64);
    println!(
        "generate + solve: {seed:.0} ns a seed, {:.2}x the yardstick's {yardstick:.1} ns",
        times[1].ratio
    );
}

fn census() {
    let pools = [1, 2].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    });
    let times = take_turns(2, |job| {
        pools[job].install(|| Census::new(0..1 << 22).advance())
    });
    println!(
        "census of 2^22 seeds: {:.2} s on one thread, {:.2}x as fast on two",
        times[0].seconds,
        1.0 / times[1].ratio
    );
}

/// Time and peak heap, parsing included, against the first input's.
fn growth(problem: &str, inputs: &[(&str, String)]) {
    let run = |input: &str| {
        _ = black_box((Problem::named(problem).unwrap().run)(input.as_bytes()).unwrap())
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

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let others: Vec<_> = arguments
        .iter()
        .filter_map(|argument| argument.split_once('='))
        .collect();
    // `cargo test --benches` passes no flag, and `cargo bench NAME` is meant for criterion.
    if !arguments.iter().any(|argument| argument == "--bench") || arguments.len() > others.len() + 1
    {
        return;
    }
    hot_loop();
    census();
    let (rpg, maze, chain) = (
        common::rpg_input,
        common::maze_input,
        common::maze_chain_input,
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
    println!("\nWhole process, against an empty Rust program");
    process::compare(&others);
}
