//! The root of a library whose functions do the stages of a pasted file, for the benchmarks to time.
//! It is built with bare `rustc`, beside the file as `pasted.rs` and its stages as `stages.rs`.

#[allow(dead_code)]
mod pasted;
mod stages;

use std::ffi::{c_char, CStr};
use std::hint::black_box;

/// Does a stage's work on so many of its inputs, from a given one on. The inputs wrap around.
pub struct Job(Box<dyn Fn(usize, usize)>);

/// Only `work` is timed, and not the making of the items.
fn job<T: 'static, R>(items: impl Iterator<Item = T>, work: impl Fn(&T) -> R + 'static) -> Job {
    let items: Vec<T> = items.collect();
    Job(Box::new(move |from, count| {
        let (earlier, later) = items.split_at(from % items.len());
        for item in later.iter().chain(earlier).cycle().take(count) {
            black_box(work(black_box(item)));
        }
    }))
}

/// A form feed stands between two inputs.
///
/// # Safety
/// Both are C strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn prepare(stage: *const c_char, inputs: *const c_char) -> &'static Job {
    let [stage, inputs] = [stage, inputs].map(|text| unsafe { CStr::from_ptr(text) });
    let inputs = inputs.to_bytes().split(|&byte| byte == b'\x0C');
    let job = stages::stage(&stage.to_string_lossy(), inputs.map(Vec::from));
    Box::leak(Box::new(job))
}

#[unsafe(no_mangle)]
pub extern "C" fn work(job: &Job, from: usize, count: usize) {
    (job.0)(from, count);
}
