//! `verify --digests`: a check of all seeds that goes slice by slice, and writes down the model's
//! digest of each. The file of digests says nothing on how the submission fared, so the run is
//! resumed from a checkpoint beside it.

use super::checkpoint::Resumable;
use super::seeds::STATES;
use super::verify::{Depth, Tally, Verification, compare, literal};
use crate::isaac::seed::Seed;
use anyhow::{Context, Error, Result, ensure};
use casebook::digest::{self, BLOCKS, Digest, SLICES};
use casebook::{saving, text};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// These are the fields of its checkpoint.
#[derive(Serialize, Deserialize)]
pub struct Digests {
    pub verification: Verification,
    /// Of the slices that are done.
    pub digests: Vec<u64>,
}

impl Digests {
    pub fn new(depth: Depth) -> Digests {
        Digests {
            verification: Verification::new(0..STATES, 1, depth),
            digests: Vec::new(),
        }
    }

    pub fn checkpoint_beside(file: &Path) -> PathBuf {
        file.with_added_extension("checkpoint")
    }

    /// Adds the digests that the file lacks, once those that it has are seen to be right.
    pub fn write(&self, file: &Path) -> Result<()> {
        let write = || -> Result<()> {
            let written = if file.exists() {
                text::read(file)?
            } else {
                Vec::new()
            };
            let written = digest::parse(&String::from_utf8_lossy(&written)).map_err(Error::msg)?;
            for (slice, (found, &right)) in written.iter().zip(&self.digests).enumerate() {
                ensure!(
                    found.0 == right,
                    "its digest of slice {slice} is not the model's"
                );
            }
            if written.len() < self.digests.len() {
                let lines = (0..)
                    .zip(&self.digests)
                    .map(|(slice, &sum)| digest::line(slice, Digest(sum)));
                saving::replace(file, &lines.collect::<String>())?;
            }
            Ok(())
        };
        write().with_context(|| format!("cannot add to {file:?}, which is left as it is"))
    }
}

impl Resumable for Digests {
    const NAME: &str = "digests";

    fn remaining(&self) -> u64 {
        self.verification.remaining()
    }

    fn advance(&mut self) {
        let (slice, depth) = (self.digests.len() as u64, self.verification.depth);
        let blocks = (0..BLOCKS)
            .into_par_iter()
            .map(|block| check(digest::block(slice, block), depth));
        let (tally, digest) = blocks.reduce(Default::default, |one, other| {
            (one.0.followed_by(other.0), one.1.plus(other.1))
        });
        self.verification.tally = std::mem::take(&mut self.verification.tally).followed_by(tally);
        self.digests.push(digest.0);
    }

    fn check(&self, wanted: &Digests) -> Result<()> {
        self.verification.check(&wanted.verification)?;
        let seeds = (0..self.digests.len() as u64).map(|slice| (STATES - slice).div_ceil(SLICES));
        ensure!(
            seeds.sum::<u64>() == self.verification.tally.compared,
            "it is damaged: the counts do not add up"
        );
        Ok(())
    }
}

/// The digest is the model's, whatever the submission says.
fn check(states: impl Iterator<Item = u64>, depth: Depth) -> (Tally, Digest) {
    let (mut tally, mut digest) = (Tally::default(), Digest::default());
    for seed in states.map(Seed) {
        let literal = literal(seed);
        digest.add_answer(
            seed.0,
            literal
                .as_ref()
                .map(|(dungeon, proof)| (dungeon.digest(), proof.is_a_win())),
        );
        tally.count(seed, compare(seed, &literal, depth));
    }
    (tally, digest)
}
