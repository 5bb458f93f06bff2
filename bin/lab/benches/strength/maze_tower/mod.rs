//! The maze's faulty variants, and the inputs from which its cases are chosen.

use isaac_lab::faults::maze_tower as engine;

use crate::Study;
use engine::{Mistake, Variant, When};
use itertools::{Itertools, iproduct};
use models::Model;
use models::Random;
use models::maze_tower::{MazeTower, maze::Maze};
use rand::SeedableRng;

const RANDOM: usize = 200;
const SMALL: usize = 1500;
const PICKS: usize = 24;

pub fn study() -> Study {
    use Mistake::*;
    let mistakes = [
        Misses,
        HitUnscored,
        Spared,
        ThreeDie,
        Unscored,
        LeavesOne,
        WaitsAWave,
        Dropped,
        Swapped,
        StaleTail,
        LosesLastPair,
        Uncut,
    ];
    let mut whens = vec![
        When::Always,
        When::FirstItem,
        When::LastItem,
        When::AfterADeath,
        When::FullBoard,
        When::LastRound,
    ];
    whens.extend([2, 12, 128, 256].map(When::ItemFrom));
    whens.extend([1, 3].map(When::Value));
    whens.extend([3, 5, 10].map(When::LengthFrom));
    whens.extend([When::Wave(2), When::WaveFrom(3), When::WaveFrom(8)]);
    whens.extend([0, 3].map(When::Direction));
    whens.extend([0, 1, 2, 5].map(When::Kills));
    whens.extend([4, 8].map(When::LineUpTo));
    whens.extend([3, 5, 25].map(When::Side));
    whens.extend([2, 50, 100].map(When::RoundFrom));
    let variants = iproduct!(mistakes, whens)
        .map(|(mistake, when)| Variant(mistake, when))
        .collect_vec();

    let mut random = Random::seed_from_u64(2021);
    let sizes = (1..=100).chain([100; 20]).cycle().take(RANDOM);
    let mut pool = sizes
        .map(|size| MazeTower.random_input(&mut random, size))
        .collect_vec();
    pool.extend((0..SMALL).map(|_| Maze::small(&mut random).to_string()));
    Study {
        variants: variants
            .iter()
            .map(|variant| format!("{variant:?}"))
            .collect(),
        catches: Box::new(move |input| {
            let maze = Maze::parse(input).expect("it is a maze");
            let right = MazeTower.answer(input);
            let output = |variant: &Variant| format!("{}\n", engine::score(&maze, &[*variant]));
            variants
                .iter()
                .map(|variant| Some(output(variant)) != right)
                .collect()
        }),
        required: 0,
        pool,
        random: RANDOM,
        given: Vec::new(),
        picks: PICKS,
    }
}
