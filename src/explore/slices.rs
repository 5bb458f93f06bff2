//! A `verify` run that goes slice by slice, and writes down the model's digest of each.

use super::digest::{self, Digest, SLICES};
use super::verify::{Depth, Literal, Tally, compare, literal};
use crate::isaac::seed::Seed;
use crate::reference::isaac::{dungeon, rules::Rules};
use anyhow::{Context, Error, Result};
use rayon::prelude::*;
use std::fs;
use std::path::Path;

/// Enough parts of a slice to keep any number of threads busy.
const PARTS: u16 = 256;

/// The digests of the first slices. The file is its own checkpoint.
pub struct DigestFile<'a> {
    path: &'a Path,
    digests: Vec<Digest>,
}

impl DigestFile<'_> {
    pub fn open(path: &Path) -> Result<DigestFile<'_>> {
        let read = || digest::parse(&fs::read_to_string(path)?).map_err(Error::msg);
        let digests = if path.exists() {
            read().with_context(|| format!("cannot add to {path:?}, which is left as it is"))?
        } else {
            Vec::new()
        };
        Ok(DigestFile { path, digests })
    }

    pub fn missing(&self) -> u64 {
        SLICES - self.digests.len() as u64
    }

    /// Checks each slice that is missing, and reports the tally so far after it.
    pub fn complete(
        mut self,
        depth: Depth,
        mut progress: impl FnMut(&Tally) -> Result<()>,
    ) -> Result<Tally> {
        let mut total = Tally::default();
        for slice in SLICES - self.missing()..SLICES {
            let parts = (0..PARTS).into_par_iter().with_max_len(1);
            let (tally, digest) = parts
                .map(|part| {
                    check(
                        digest::part_of_slice(slice, part.into(), PARTS.into()),
                        depth,
                    )
                })
                .reduce(Default::default, |one, other| {
                    (one.0.followed_by(other.0), one.1.plus(other.1))
                });
            total = total.followed_by(tally);
            self.digests.push(digest);
            let lines = (0..).zip(&self.digests);
            let text: String = lines.map(|(slice, &d)| digest::line(slice, d)).collect();
            super::checkpoint::replace(self.path, &text)?;
            progress(&total)?;
        }
        Ok(total)
    }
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
