//! The faulty variants of RPG and the maze, and the inputs from which their cases are chosen.

use crate::Study;
use isaac_lab::faults::{Fault, maze_tower, rpg};
use itertools::{Itertools, iproduct};
use models::maze_tower::{MazeTower, maze::Maze};
use models::rpg::{Rpg, inputs::Quests};
use models::{Model, Random};
use rand::SeedableRng;
use strum::IntoEnumIterator;

const RANDOM: usize = 250;
const SMALL: usize = 2000;
const PICKS: usize = 24;

fn study(variants: Vec<Fault>, model: &dyn Model, small: fn(&mut Random) -> String) -> Study {
    let random = &mut Random::seed_from_u64(1315);
    let sizes = (1..=100).chain([100; 25]).cycle().take(RANDOM);
    let mut pool = sizes
        .map(|size| model.random_input(random, size))
        .collect_vec();
    pool.extend((0..SMALL).map(|_| small(random)));
    Study {
        variants,
        pool,
        given: Vec::new(),
        picks: PICKS,
    }
}

pub fn rpg() -> Study {
    use rpg::When::*;
    let mut whens = vec![Always, BothRaised, StatsEqual, Leads(0), Leads(1)];
    whens.extend([10, 256, 1000].map(StatFrom));
    whens.extend([128, 1000, 2000].map(EarnedFrom));
    whens.extend([4, 16, 32].map(DoneFrom));
    let variants = iproduct!(rpg::MISTAKES, whens).map(|(mistake, when)| Fault::Rpg(mistake, when));
    let mut study = study(variants.collect(), &Rpg, |random| {
        Quests::small(random).to_string()
    });
    let random = &mut Random::seed_from_u64(1);
    study
        .pool
        .extend((0..RANDOM).map(|_| Quests::close_call(random, 100).to_string()));
    study
}

pub fn maze_tower() -> Study {
    use maze_tower::When::*;
    let mut whens = vec![
        Always,
        FirstItem,
        LastItem,
        AfterADeath,
        FullBoard,
        Value(1),
        Value(3),
        Direction(0),
        Direction(3),
    ];
    whens.extend([2, 12, 128, 256].map(ItemFrom));
    whens.extend([3, 5, 10].map(LengthFrom));
    whens.extend([2, 3, 8].map(WaveFrom));
    whens.extend([0, 1, 2, 5].map(Kills));
    whens.extend([4, 8].map(LineUpTo));
    whens.extend([3, 5, 25].map(Side));
    whens.extend([2, 50, 100].map(RoundFrom));
    let variants = iproduct!(maze_tower::Mistake::iter(), whens)
        .map(|(mistake, when)| Fault::MazeTower(mistake, when));
    study(variants.collect(), &MazeTower, |random| {
        Maze::small(random).to_string()
    })
}
