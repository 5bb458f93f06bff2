//! Seeds for stress tests.

use super::dungeon::{Dungeon, Kind};
use super::random::M;
use super::{Isaac, dungeon_of, spell};
use crate::reference::{Model, Random};
use rand::{Rng, SeedableRng};

const SEEDS: u64 = 36_u64.pow(8);

/// How many seeds of each smaller N a failure is tried on.
const TRIES_PER_SIZE: usize = 40;

/// Half are uniform. The rest lean towards what uniform seeds seldom show.
pub fn random(random: &mut Random) -> String {
    let flavour = random.random_range(0..10);
    loop {
        let seed = match flavour {
            0 => random.random_range(0..M as u64),
            1 => {
                random.random_range(1..SEEDS / M as u64) * M as u64 + random.random_range(0..72)
                    - 36
            }
            _ => random.random_range(0..SEEDS),
        };
        let suits = |dungeon: Dungeon| match flavour {
            2 => dungeon.has(Kind::Curse),
            3 => dungeon.has(Kind::Sacrifice),
            4 => {
                dungeon.has(Kind::Shop)
                    && dungeon
                        .rooms
                        .iter()
                        .filter(|r| matches!(r.kind, Kind::Normal(5..)))
                        .count()
                        >= 7
            }
            _ => true,
        };
        let input = spell(seed) + "\n";
        if dungeon_of(seed).is_some_and(suits) && Isaac.allows(&input) {
            return input;
        }
    }
}

/// Seeds with a smaller N, the smallest first.
pub fn smaller(seed: u64) -> Vec<String> {
    let size = |seed: u64| seed % M as u64 % 11;
    let mut source = Random::seed_from_u64(seed);
    let mut inputs = Vec::new();
    for smaller in 0..size(seed) {
        let all = std::iter::repeat_with(|| random(&mut source));
        inputs.extend(
            all.filter(|input| super::value(input).map(size) == Some(smaller))
                .take(TRIES_PER_SIZE),
        );
    }
    inputs
}
