//! Work on many seeds: in parallel, a batch at a time, with the results in order.

use super::filter::{Filter, Match};
use super::seeds::Seeds;
use crate::isaac::{run, seed::Seed};
use crate::reference::{Model, isaac::Isaac};
use anyhow::Result;
use rayon::prelude::*;
use std::iter;

/// The number of seeds in a batch, and the results among them.
pub type Batch<T> = (u64, Vec<T>);

fn sweep<T: Send>(
    mut seeds: Seeds,
    size: usize,
    work: impl Fn(Seed) -> Option<T> + Sync,
) -> impl Iterator<Item = Result<Batch<T>>> {
    iter::from_fn(move || match seeds.batch(size) {
        Ok(batch) if batch.is_empty() => None,
        Ok(batch) => Some(Ok((
            batch.len() as u64,
            batch.into_par_iter().filter_map(&work).collect(),
        ))),
        Err(error) => Some(Err(error)),
    })
}

/// The seeds that pass the filter.
pub fn find(seeds: Seeds, filter: &Filter) -> impl Iterator<Item = Result<Batch<Match>>> {
    sweep(seeds, 1 << 16, |seed| filter.apply(seed))
}

/// The seeds on which the submission's whole output differs from the reference model's.
pub fn disagreements(seeds: Seeds) -> impl Iterator<Item = Result<Batch<Seed>>> {
    sweep(seeds, 1 << 11, |seed| {
        let input = seed.to_string();
        (run(input.as_bytes()).ok() != Isaac.answer(&input)).then_some(seed)
    })
}
