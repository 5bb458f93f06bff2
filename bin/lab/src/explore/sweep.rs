//! Work on many seeds: in parallel, a batch at a time, with the results in order.

use super::filter::{Filter, Match};
use super::seeds::Seeds;
use crate::isaac::seed::Seed;
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::iter;

const BATCH: usize = 1 << 16;

pub struct Batch<T> {
    /// How many seeds were looked at.
    pub seeds: u64,
    pub results: Vec<T>,
}

/// Sets how many threads all sweeps use; `None` is one for each core.
pub fn start_threads(threads: Option<u16>) -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .build_global()
        .context("cannot start the threads")
}

pub(super) fn sweep<T: Send>(
    mut seeds: Seeds,
    work: impl Fn(Seed) -> Option<T> + Sync,
) -> impl Iterator<Item = Result<Batch<T>>> {
    iter::from_fn(move || match seeds.batch(BATCH) {
        Ok(batch) if batch.is_empty() => None,
        Ok(batch) => Some(Ok(Batch {
            seeds: batch.len() as u64,
            results: batch.into_par_iter().filter_map(&work).collect(),
        })),
        Err(error) => Some(Err(error)),
    })
}

/// The first seeds that pass the filter, up to the limit.
pub fn find(
    seeds: Seeds,
    filter: &Filter,
    mut limit: usize,
) -> impl Iterator<Item = Result<Batch<Match>>> {
    let mut batches = sweep(seeds, |seed| filter.apply(seed));
    iter::from_fn(move || {
        if limit == 0 {
            return None;
        }
        Some(batches.next()?.map(|mut batch| {
            batch.results.truncate(limit);
            limit -= batch.results.len();
            batch
        }))
    })
}
