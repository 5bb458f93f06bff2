//! The inputs of a stress test. A generator that keeps giving the same one tests next to nothing.

use super::solution::Solution;
use crate::files::data::Data;
use crate::problem::settings::Role;
use crate::verdict::Case;
use crate::verdict::helper::Helper;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};

pub struct Generator<'a> {
    helper: Helper,
    brute_force: Option<&'a Helper>,
    /// The hash of each input so far, from number 1 on.
    hashes: Vec<u64>,
    seen: HashSet<u64>,
}

impl Generator<'_> {
    pub fn of(solution: &Solution) -> Result<Generator<'_>> {
        Ok(Generator {
            helper: solution
                .helper(Role::Generator)?
                .context("there is no generator")?,
            brute_force: solution.brute_force()?,
            hashes: Vec::new(),
            seen: HashSet::new(),
        })
    }

    /// By the brute force, if there is one.
    pub fn answered(&self, input: &Data) -> Result<Case> {
        let answer = self.brute_force.map(|one| one.output(&[], input));
        Ok(Case::new(input, answer.transpose()?.as_ref()))
    }

    /// `None` if an earlier number gave the same.
    pub fn new_input(&mut self, number: u64) -> Result<Option<Data>> {
        let (input, hash) = self.input(number)?;
        self.hashes.push(hash);
        Ok(self.seen.insert(hash).then_some(input))
    }

    /// One that is seeded with the time changes its input now and then, and cannot give the first again.
    pub fn check_for_a_seed(&self) -> Result<()> {
        let (runs, stretches) = (self.hashes.len(), self.hashes.chunk_by(u64::eq).count());
        let is_stuck = runs > 1 && stretches == 1;
        let goes_by_the_clock = 4 * stretches < runs && self.input(1)?.1 != self.hashes[0];
        ensure!(
            !is_stuck && !goes_by_the_clock,
            "the generator is at fault: it repeats itself, with only {} of {runs} inputs new; \
             use its last argument as the seed",
            self.seen.len()
        );
        Ok(())
    }

    fn input(&self, number: u64) -> Result<(Data, u64)> {
        let input = self
            .helper
            .output(&[number.to_string().into()], &Data::of("")?);
        let input = input.with_context(|| format!("input number {number}"))?;
        let (bytes, mut hasher) = (input.bytes()?, DefaultHasher::new());
        if bytes.trim_ascii().is_empty() {
            bail!("the generator is at fault: it prints nothing for {number}");
        }
        hasher.write(&bytes);
        Ok((input, hasher.finish()))
    }
}
