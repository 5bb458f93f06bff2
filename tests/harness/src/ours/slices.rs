//! Isaac's dungeons and verdicts on a slice of all seeds, against the model's stored digest.

use super::driver;
use crate::runner::cores;
use crate::suite::Suite;
use anyhow::{Context, Error, Result, bail, ensure};
use judge::files::data::Data;
use judge::problem;
use judge::trial::batch;
use judge::trial::driver::{DEADLINE, Driver};
use judge::trial::solution::Solution;
use models::Model;
use models::digest::{self, BLOCKS, Digest, SLICES};
use models::isaac::{self, Isaac, spell};
use std::thread;

const FILE: &str = "cases/isaac/digests.txt";
/// Any slice would do for the test. This one holds a stuck seed, 000S-DLXF.
const SLICE: u64 = 47_664_195 % SLICES;

pub struct Slices {
    driver: Driver,
    /// The model's digest of each slice.
    pub stored: Vec<Digest>,
}

/// What the driver made of each block of a slice; `None` where it did not come.
type Blocks = Vec<Option<Digest>>;

pub fn check_one(suite: &Suite) -> Result<()> {
    // Another test builds the solution meanwhile.
    let driver = driver::for_a_test(driver::SLICE, suite.problem);
    let (slices, solution) = (Slices::new(driver), suite.solution()?);
    slices?.check(SLICE, solution)
}

impl Slices {
    pub fn new(driver: Result<Driver>) -> Result<Slices> {
        let stored = digest::parse(&problem::read(FILE)?);
        let stored = stored.map_err(Error::msg).context(FILE)?;
        let count = stored.len() as u64;
        ensure!(count == SLICES, "{FILE} holds {count} of {SLICES} slices");
        let driver = driver.context(
            "not checked: a million seeds are too many for a process each, so this needs our modules \
             `seed`, `dungeon` and `solver`",
        )?;
        Ok(Slices { driver, stored })
    }

    pub fn check(&self, slice: u64, solution: &Solution) -> Result<()> {
        let blocks = self.blocks(slice)?;
        let add = |sum: Digest, &block: &Option<Digest>| Some(sum.plus(block?));
        let sum = blocks.iter().try_fold(Digest::default(), add);
        if sum == Some(self.stored[slice as usize]) {
            return Ok(());
        }
        // The whole program is judged on each seed of the first blocks that are amiss, as on any case.
        let is_finished = sum.is_some();
        let is_amiss = |&block: &u64| match blocks[block as usize] {
            Some(found) => is_finished && found != models_digest(slice, block),
            None => true,
        };
        let count = if is_finished { 1 } else { cores() };
        let amiss = (0..BLOCKS).filter(is_amiss).take(count);
        let seeds: Vec<_> = amiss
            .flat_map(|block| digest::block(slice, block).map(spell))
            .collect();
        let Some(first) = seeds.first() else {
            bail!(
                "{FILE} is damaged: on slice {slice}, it differs from the model and the solution"
            );
        };
        for input in seeds.iter().map(|seed| format!("{seed}\n")) {
            match Isaac.answer(&input) {
                Some(answer) => batch::judge_one(solution, &(input, answer))?,
                None => drop(solution.must_refuse(&Data::of(input)?)?),
            }
        }
        bail!(
            "not checked: called on one seed after another, `Dungeon::generate`, `rooms`, `passages` or `can_clear` \
             goes wrong, or takes over {} s. The seeds at that place, from {first} on, pass when run alone. Is it far \
             slower than it was, or does it keep something between calls?",
            DEADLINE.as_secs()
        )
    }

    /// The blocks are dealt to one process for each core.
    fn blocks(&self, slice: u64) -> Result<Blocks> {
        let cores = cores();
        let share = |first: usize| self.driver.results(&format!("{slice} {first} {cores}"));
        let shares: Vec<Vec<u64>> = thread::scope(|scope| {
            let threads: Vec<_> = (0..cores)
                .map(|first| scope.spawn(move || share(first)))
                .collect();
            let shares = threads.into_iter().map(|thread| thread.join());
            shares
                .map(|share| share.expect("it does not panic"))
                .collect::<Result<_>>()
        })?;
        let found = |block: usize| Some(Digest(*shares[block % cores].get(block / cores)?));
        Ok((0..BLOCKS as usize).map(found).collect())
    }
}

fn models_digest(slice: u64, block: u64) -> Digest {
    let mut sum = Digest::default();
    for s1 in digest::block(slice, block) {
        let answer = isaac::dungeon_of(s1).map(|one| (one.digest(), isaac::can_clear(&one)));
        sum.add_answer(s1, answer);
    }
    sum
}
