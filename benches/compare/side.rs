//! What each version of the pasted files is built into a library with. It has std alone, and uses
//! only their public interface.

use crate::isaac::{dungeon::Dungeon, map, seed::Seed, solver};
use std::ffi::{CStr, c_char};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::panic;

/// It stands between two inputs.
pub const SEPARATOR: char = '\x0C';

/// Does a stage's work on a range of its inputs. The range wraps around.
pub struct Job(Box<dyn Fn(usize, usize)>);

fn job<T: 'static, R>(items: Vec<T>, work: impl Fn(&T) -> R + 'static) -> Job {
    Job(Box::new(move |from, count| {
        for item in items.iter().cycle().skip(from % items.len()).take(count) {
            black_box(work(black_box(item)));
        }
    }))
}

fn run_of(stage: &str) -> fn(&[u8]) -> Result<String, String> {
    match stage {
        "rpg" => crate::rpg::run,
        "maze-tower" => crate::maze_tower::run,
        _ => crate::isaac::run,
    }
}

fn job_of(stage: &str, inputs: &str) -> Job {
    let inputs = || inputs.split(SEPARATOR);
    let seeds = || inputs().flat_map(|input| Seed::parse(input.as_bytes()));
    let dungeons = || seeds().flat_map(Dungeon::generate).collect();
    let generate = |&seed: &Seed| Dungeon::generate(seed).map_err(drop);
    match stage {
        "generate" => job(seeds().collect(), generate),
        "solve" => job(dungeons(), solver::can_clear),
        "draw" => job(dungeons(), map::draw),
        "generate+solve" | "hardest seeds" => job(seeds().collect(), |&seed| {
            let dungeon = Dungeon::generate(seed);
            dungeon.as_ref().is_ok_and(solver::can_clear)
        }),
        _ => {
            let (inputs, run) = (inputs().map(String::from).collect(), run_of(stage));
            job(inputs, move |input: &String| run(input.as_bytes()))
        }
    }
}

/// # Safety
/// The text ends in a zero byte, and outlives the call.
unsafe fn text<'a>(pointer: *const c_char) -> &'a str {
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap_or("")
}

pub const PANICKED: u64 = 0;

/// A hash of the output for one input. All refusals are alike.
///
/// # Safety
/// Both are C strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn answer(stage: *const c_char, input: *const c_char) -> u64 {
    let (stage, input) = unsafe { (text(stage), text(input)) };
    let Ok(output) = panic::catch_unwind(|| run_of(stage)(input.as_bytes()).ok()) else {
        return PANICKED;
    };
    let mut hasher = DefaultHasher::new();
    output.hash(&mut hasher);
    hasher.finish() | 1
}

/// # Safety
/// Both are C strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn prepare(stage: *const c_char, inputs: *const c_char) -> &'static Job {
    Box::leak(Box::new(unsafe { job_of(text(stage), text(inputs)) }))
}

#[unsafe(no_mangle)]
pub extern "C" fn work(job: &Job, from: usize, count: usize) {
    (job.0)(from, count);
}
