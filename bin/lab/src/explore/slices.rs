//! A `verify` run that goes slice by slice, and writes down the model's digest of each.

use super::verify::{Depth, Literal, Tally, compare, literal};
use crate::isaac::seed::Seed;
use anyhow::{Context, Error, Result};
use casebook::digest::{self, Digest, SLICES};
use casebook::saving;
use models::isaac::{dungeon, rules::Rules};
use rayon::prelude::*;
use std::fs;
use std::path::Path;

/// Enough parts of a slice to keep any number of threads busy.
const PARTS: u16 = 256;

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
        let states = |part: u16| digest::part_of_slice(slice, part.into(), PARTS.into());
        let parts = (0..PARTS).into_par_iter().with_max_len(1).map(states);
        let parts = parts.map(|states| check(states, depth));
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
        digest.add_answer(seed.0, answer(&literal));
        tally.count(seed, compare(seed, &literal, depth, &rules));
    }
    (tally, digest)
}

fn answer(literal: &Literal) -> Option<(Digest, bool)> {
    let (dungeon, argument) = literal.as_ref()?;
    let mut digest = Digest::default();
    for room in &dungeon.rooms {
        let required = room.required.map(i8::cast_unsigned);
        digest.add_room(room.at, dungeon::letter(room.kind), required);
    }
    dungeon.for_each_passage(|one, other| digest.add_passage(one, other));
    Some((digest, argument.is_a_win()))
}
