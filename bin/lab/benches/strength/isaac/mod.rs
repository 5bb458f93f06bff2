//! Isaac's faulty variants, and the seeds from which its list is chosen.

mod generation;
mod play;

use crate::Study;
use isaac_lab::diagnosis::{known_mistakes, mistake::Prediction};
use isaac_lab::explore::what_if::WhatIf;
use isaac_lab::isaac::dungeon::{Dungeon, Kind as OurKind};
use isaac_lab::isaac::seed::Seed;
use isaac_lab::problem::problem_named;
use itertools::Itertools;
use models::Model;
use models::Random;
use models::isaac::dungeon::Kind;
use models::isaac::generate::generate_with;
use models::isaac::random::Dice;
use models::isaac::rules::Rules;
use models::isaac::{Isaac, dungeon_of, inputs, spell, value};
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

const UNIFORM: usize = 1500;
const UNIFORM_GIVEN: usize = 40;
const LEANING: usize = 1000;
/// Close calls are looked for in every `STRIDE`-th value of S1, and so many are kept of each sort.
const STRIDE: u64 = 61;
const PER_SORT: usize = 300;
/// With the cases that have files, this makes just under 400.
const LISTED: usize = 335;

pub fn study() -> Study {
    let (generators, players) = (generation::variants(), play::Variants::new());
    let mut variants = generators.iter().map(|v| v.name.clone()).collect_vec();
    variants.extend(players.names());
    let catalogue = known_mistakes(problem_named("isaac").expect("it is a problem"));
    let required = catalogue.len();
    let catches = move |input: &str| {
        let seed = value(input).expect("it is a seed");
        let dungeon = dungeon_of(seed).expect("it has a dungeon");
        let right = Isaac.answer(input).map(Prediction::Prints);
        let wrong = generators
            .iter()
            .map(|v| v.generate(seed).as_ref() != Some(&dungeon));
        let mut wrong = wrong.collect_vec();
        wrong.extend(players.are_wrong(&dungeon));
        wrong.extend(
            catalogue
                .iter()
                .map(|mistake| (mistake.predict)(input) != right),
        );
        wrong
    };

    let mut random = Random::seed_from_u64(30043);
    let mut uniform = |count| {
        (0..count)
            .map(|_| random.random_range(0..36_u64.pow(8)))
            .collect_vec()
    };
    let line = |seed: u64| spell(seed) + "\n";
    let mut pool = uniform(UNIFORM).into_iter().map(line).collect_vec();
    let given = uniform(UNIFORM_GIVEN)
        .into_iter()
        .map(|seed| (line(seed), "uniform"));
    let mut given = given.collect_vec();
    let reason = "each branch of generation, with rooms left over to show a shifted draw";
    let branches = uniform(200_000)
        .into_iter()
        .filter_map(|seed| Some((branch(seed)?, seed)));
    let branches = branches.unique_by(|(branch, _)| *branch).sorted();
    given.extend(branches.map(|(_, seed)| (line(seed), reason)));
    pool.extend((0..LEANING).map(|_| inputs::random(&mut random)));
    pool.extend(close_calls().into_iter().map(line));
    Study {
        variants,
        catches: Box::new(catches),
        required,
        pool: pool.into_iter().unique().collect(),
        random: UNIFORM,
        picks: LISTED - given.len(),
        given,
    }
}

/// The way that a seed takes through stage 3, if two or more rooms of `special` are left after it.
fn branch(seed: u64) -> Option<(std::cmp::Ordering, [usize; 6])> {
    let (rules, mut left) = (Rules::default(), 0);
    let dungeon = generate_with(&mut Dice::new(seed, &rules), |furnisher| {
        left = furnisher.special.len();
        true
    })?;
    use Kind::{Angel, Curse, Devil, Sacrifice, Shop, Treasure};
    let kinds = [Treasure, Shop, Devil, Angel, Sacrifice, Curse].map(|kind| dungeon.count(kind));
    (left >= 2).then_some((dungeon.n.cmp(&15), kinds))
}

/// Games that a point of health or one kind of move decides, of many sorts.
fn close_calls() -> Vec<u64> {
    let sort_of = |s1: u64| {
        let dungeon = Dungeon::generate(Seed(s1)).ok()?;
        let game = WhatIf::default();
        let wins = game.wins(&dungeon);
        let flips = |other: WhatIf| other.wins(&dungeon) != wins;
        let without_curse = WhatIf {
            without: Some(OurKind::Curse),
            ..game
        };
        let is_close = flips(game.with_extra_health(if wins { -1 } else { 1 }));
        if !is_close && (!wins || !flips(game.with_extra_health(-2))) {
            return None;
        }
        let has = |kind| dungeon.rooms().any(|room| room.kind == kind);
        let needs_red = flips(WhatIf {
            red_potions: false,
            ..game
        });
        let sort = [
            wins,
            is_close,
            needs_red,
            flips(without_curse),
            has(OurKind::Curse),
            has(OurKind::Sacrifice),
        ];
        Some((sort, s1))
    };
    let states = (0..(1 << 31) / STRIDE)
        .into_par_iter()
        .map(|index| index * STRIDE);
    let found: Vec<_> = states.filter_map(sort_of).collect();
    let sorts = found.into_iter().into_group_map().into_iter().sorted();
    sorts
        .flat_map(|(_, seeds)| seeds.into_iter().take(PER_SORT))
        .collect()
}
