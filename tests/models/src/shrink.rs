//! Making a failing input smaller, and the steps from which a model builds the smaller versions.

use crate::Model;
use anyhow::Result;
use rustc_hash::FxHashSet;

/// What came of trying a smaller input.
pub enum Attempt {
    StillFails,
    NoGood,
    GiveUp,
}

/// Offers smaller and smaller versions of a failing input, none twice, going on from each that still fails.
pub fn shrink(
    model: &dyn Model,
    input: &str,
    mut attempt: impl FnMut(&str) -> Result<Attempt>,
) -> Result<()> {
    let mut tried = FxHashSet::default();
    let mut waiting = model.smaller_inputs(input).into_iter();
    while let Some(input) = waiting.find(|input| tried.insert(input.clone())) {
        match attempt(&input)? {
            Attempt::StillFails => waiting = model.smaller_inputs(&input).into_iter(),
            Attempt::NoGood => {}
            Attempt::GiveUp => break,
        }
    }
    Ok(())
}

/// The list without its halves, then its quarters, and so on down to single items.
pub(crate) fn shorter_lists<T: Clone>(list: &[T]) -> Vec<Vec<T>> {
    let mut lists = Vec::new();
    for size in halvings(list.len()) {
        let starts = (0..=list.len() - size).step_by(size);
        lists.extend(starts.map(|at| [&list[..at], &list[at + size..]].concat()));
    }
    lists
}

pub(crate) fn replaced<T: Clone>(list: &[T], at: usize, item: T) -> Vec<T> {
    [&list[..at], &[item], &list[at + 1..]].concat()
}

/// Values from `least` up towards `value`, which is not among them.
pub(crate) fn lower_values(value: usize, least: usize) -> impl Iterator<Item = usize> {
    halvings(value.saturating_sub(least)).map(move |step| value - step)
}

fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |size| Some(size / 2)).take_while(|&size| size > 0)
}
