//! A benchmark that is prepared only if criterion asks for it, and may fail without stopping others.

use anyhow::{Error, Result, anyhow};
use criterion::{Bencher, Criterion};
use std::cell::LazyCell;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

/// It works on so many inputs, from a given one on.
type Job = Box<dyn Fn(usize, usize) -> Result<()>>;

/// Work that is done once, when it is first needed.
pub struct Lazy<T>(LazyCell<Result<T>, Work<T>>);
type Work<T> = Box<dyn FnOnce() -> Result<T>>;

impl<T> Lazy<T> {
    pub fn new(work: impl FnOnce() -> Result<T> + 'static) -> Lazy<T> {
        Lazy(LazyCell::new(Box::new(work)))
    }

    pub fn get(&self) -> Result<&T> {
        self.0.as_ref().map_err(|error| anyhow!("{error:#}"))
    }
}

pub struct Benchmark {
    name: String,
    pub problem: String,
    /// Whether it runs when none is named.
    pub is_usual: bool,
    job: Lazy<Job>,
}

pub enum Outcome {
    NotAskedFor,
    Timed,
    Failed(Error),
}

impl Benchmark {
    pub fn new<J: Fn(usize, usize) -> Result<()> + 'static>(
        name: String,
        problem: &str,
        is_usual: bool,
        prepare: impl FnOnce() -> Result<J> + 'static,
    ) -> Benchmark {
        Benchmark {
            name,
            problem: problem.into(),
            is_usual,
            job: Lazy::new(|| Ok(Box::new(prepare()?) as Job)),
        }
    }

    pub fn offer_to(&self, criterion: &mut Criterion) -> Outcome {
        let (mut outcome, mut done) = (Outcome::NotAskedFor, 0);
        let measure = |bencher: &mut Bencher| {
            outcome = Outcome::Timed;
            // Criterion gives a benchmark no way to fail, so it is left by unwinding, which prints nothing.
            let mut or_leave = |result: Result<()>| {
                if let Err(error) = result {
                    outcome = Outcome::Failed(error);
                    panic::resume_unwind(Box::new(()));
                }
            };
            or_leave(self.job.get().map(drop));
            bencher.iter_custom(|count| {
                let start = Instant::now();
                or_leave(self.job.get().and_then(|job| job(done, count as usize)));
                done += count as usize;
                start.elapsed()
            });
        };
        let run = panic::catch_unwind(AssertUnwindSafe(|| {
            _ = criterion.bench_function(&self.name, measure)
        }));
        match (run, outcome) {
            (Err(panic), Outcome::NotAskedFor | Outcome::Timed) => panic::resume_unwind(panic),
            (_, outcome) => outcome,
        }
    }
}
