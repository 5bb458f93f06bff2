//! Seeds for stress tests.

use super::dungeon::{Dungeon, Kind};
use super::proof::{Proof, prove};
use super::random::M as STATES;
use super::rules::Rules;
use super::{dungeon_of, spell};
use crate::Random;
use rand::{RngExt, SeedableRng};
use std::iter;

const SEEDS: u64 = 36_u64.pow(8);

/// How many seeds of each smaller N a failure is tried on.
const TRIES_PER_SIZE: usize = 40;

/// Four in ten are uniform. The rest lean towards what uniform seeds seldom show.
pub(super) fn random(random: &mut Random) -> String {
    let flavour = random.random_range(0..10);
    spell(of_flavour(random, flavour, |_| true)) + "\n"
}

fn of_flavour(random: &mut Random, flavour: usize, is_wanted: impl Fn(u64) -> bool) -> u64 {
    let suits = |dungeon: Dungeon| match flavour {
        2 => dungeon.has(Kind::Curse),
        3 => dungeon.has(Kind::Sacrifice),
        4 | 5 => is_close_call(&dungeon),
        _ => true,
    };
    let seeds = iter::repeat_with(|| match flavour {
        0 => random.random_range(0..STATES),
        1 => random.random_range(1..SEEDS / STATES) * STATES + random.random_range(0..72) - 36,
        _ => random.random_range(0..SEEDS),
    });
    let mut allowed = seeds.filter(|&seed| seed != STATES && is_wanted(seed));
    let found = allowed.find(|&seed| dungeon_of(seed).is_some_and(suits));
    found.expect("the seeds never end")
}

/// The dungeon holds enough to win, but greed does not: few routes win, or none.
fn is_close_call(dungeon: &Dungeon) -> bool {
    let proof = prove(dungeon, &Rules::STATEMENT);
    matches!(proof, Proof::SearchedRoute | Proof::Exhaustion)
}

/// Seeds with a smaller N, the smallest first. Small dungeons hardly have close calls.
pub(super) fn smaller(seed: u64) -> Vec<String> {
    let size = |seed: u64| seed % STATES % 11;
    let mut random = Random::seed_from_u64(seed);
    let mut inputs = Vec::new();
    for smaller in 0..size(seed) {
        for flavour in [0, 1, 2, 3, 9].into_iter().cycle().take(TRIES_PER_SIZE) {
            let seed = of_flavour(&mut random, flavour, |seed| size(seed) == smaller);
            inputs.push(spell(seed) + "\n");
        }
    }
    inputs
}
