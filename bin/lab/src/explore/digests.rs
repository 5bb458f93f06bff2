//! A `verify` run that goes slice by slice, and writes down the model's digest of each.

use super::verify::{Depth, Tally, compare, literal};
use crate::isaac::seed::Seed;
use anyhow::{Context, Error, Result};
use casebook::digest::{self, Digest, SLICES};
use casebook::saving;
use models::isaac::rules::Rules;
use rayon::prelude::*;
use std::fs;
use std::path::Path;

/// Checks each slice that the file lacks, adds its digest, and reports the tally so far with the
/// number of slices that are done. So the file is its own checkpoint.
pub fn complete(
    path: &Path,
    depth: Depth,
    mut progress: impl FnMut(u64, &Tally) -> Result<()>,
) -> Result<Tally> {
    let read = || digest::parse(&fs::read_to_string(path)?).map_err(Error::msg);
    let known = path.exists().then(read).unwrap_or(Ok(Vec::new()));
    let known = known.with_context(|| format!("cannot add to {path:?}, which is left as it is"))?;
    let mut lines: Vec<_> = (0..).zip(known).map(|(s, d)| digest::line(s, d)).collect();
    let mut total = Tally::default();
    for slice in lines.len() as u64..SLICES {
        let parts = (0..digest::BLOCKS)
            .into_par_iter()
            .map(|block| check(digest::block(slice, block), depth));
        let (tally, digest) = parts.reduce(Default::default, |one, other| {
            (one.0.followed_by(other.0), one.1.plus(other.1))
        });
        total = total.followed_by(tally);
        lines.push(digest::line(slice, digest));
        saving::replace(path, &lines.concat()).with_context(|| format!("cannot write {path:?}"))?;
        progress(slice + 1, &total)?;
    }
    Ok(total)
}

/// The digest is the model's, whatever the submission says.
fn check(states: impl Iterator<Item = u64>, depth: Depth) -> (Tally, Digest) {
    let (rules, mut tally, mut digest) = (Rules::default(), Tally::default(), Digest::default());
    for seed in states.map(Seed) {
        let literal = literal(seed, &rules);
        digest.add_answer(
            seed.0,
            literal
                .as_ref()
                .map(|(dungeon, argument)| (dungeon.digest(), argument.is_a_win())),
        );
        tally.count(seed, compare(seed, &literal, depth, &rules));
    }
    (tally, digest)
}
