//! The root of a library whose functions do the stages of a pasted file, for `compare` to time. It
//! is built with bare `rustc`, beside the file as `pasted.rs`, and with `--cfg isaac` for that one.

#[allow(dead_code)]
mod pasted;

use std::ffi::{c_char, CStr};
use std::hint::black_box;

/// Does a stage's work on so many of its inputs, from a given one on. The inputs wrap around.
pub struct Job(Box<dyn Fn(usize, usize)>);

fn job<T: 'static, R>(items: Vec<T>, work: impl Fn(&T) -> R + 'static) -> Job {
    Job(Box::new(move |from, count| {
        for item in items.iter().cycle().skip(from % items.len()).take(count) {
            black_box(work(black_box(item)));
        }
    }))
}

#[cfg(isaac)]
fn stage_of_isaac(stage: &str, inputs: &[String]) -> Option<Job> {
    use pasted::{dungeon::Dungeon, map, seed::Seed, solver};

    let seeds = inputs.iter().flat_map(|one| Seed::parse(one.as_bytes()));
    let dungeons = || seeds.clone().flat_map(Dungeon::generate).collect();
    let generate = |&seed: &Seed| Dungeon::generate(seed).map_err(drop);
    Some(match stage {
        "generate" => job(seeds.collect(), generate),
        "solve" => job(dungeons(), solver::can_clear),
        "draw" => job(dungeons(), map::draw),
        "generate+solve" | "hardest seeds" => job(seeds.collect(), |&seed| {
            let dungeon = Dungeon::generate(seed);
            dungeon.as_ref().is_ok_and(solver::can_clear)
        }),
        _ => return None,
    })
}

#[cfg(not(isaac))]
fn stage_of_isaac(_stage: &str, _inputs: &[String]) -> Option<Job> {
    None
}

/// A form feed stands between two inputs.
///
/// # Safety
/// Both are C strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn prepare(stage: *const c_char, inputs: *const c_char) -> &'static Job {
    let [stage, inputs] =
        [stage, inputs].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    let inputs: Vec<String> = inputs.split('\x0C').map(String::from).collect();
    let whole = || job(inputs.clone(), |input| pasted::run(input.as_bytes()));
    let job = stage_of_isaac(&stage, &inputs).unwrap_or_else(whole);
    Box::leak(Box::new(job))
}

#[unsafe(no_mangle)]
pub extern "C" fn work(job: &Job, from: usize, count: usize) {
    (job.0)(from, count);
}
