//! What a judge measures: a whole process, on average over a problem's cases.

use crate::or_fail;
use anyhow::Result;
use casebook::build;
use casebook::package::Problem;
use casebook::solution::Solution;
use casebook::timing::{self, TimedCase};
use criterion::{Criterion, SamplingMode};
use std::cell::LazyCell;
use std::path::PathBuf;
use std::time::Instant;

/// The first is a program that does nothing: the floor under all the others.
pub fn cases(criterion: &mut Criterion) -> Result<()> {
    time(criterion, "empty-program", || {
        let program = build::alone("empty.rs", "fn main() {}")?;
        Ok((program, vec![TimedCase::new("", b"")?]))
    });
    for problem in Problem::all()? {
        time(criterion, &problem.name, || {
            let solution = Solution::of(&problem)?;
            let cases = timing::passed_cases(&solution)?;
            Ok((solution.program, cases))
        });
    }
    Ok(())
}

fn time(
    criterion: &mut Criterion,
    name: &str,
    prepare: impl FnOnce() -> Result<(PathBuf, Vec<TimedCase>)>,
) {
    let prepared = LazyCell::new(|| or_fail(name, prepare()));
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("cases", |bencher| {
        let (program, cases) = &*prepared;
        // Cases differ in cost, so each turn runs them all.
        bencher.iter_custom(|turns| {
            let start = Instant::now();
            for case in (0..turns).flat_map(|_| cases) {
                or_fail(name, case.run(program));
            }
            start.elapsed() / cases.len() as u32
        })
    });
}
