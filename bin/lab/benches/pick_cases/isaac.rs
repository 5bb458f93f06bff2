//! Isaac's faulty variants, and the seeds from which its list is chosen.

use crate::Study;
use isaac_lab::explore::what_if::WhatIf;
use isaac_lab::faults::Fault;
use isaac_lab::faults::isaac::step::Step;
use isaac_lab::faults::isaac::{Mistake, generation, play};
use isaac_lab::isaac::dungeon::{Dungeon, Kind as OurKind};
use isaac_lab::isaac::seed::Seed;
use itertools::{Itertools, iproduct};
use models::isaac::dungeon::Kind::*;
use models::isaac::dungeon::SIDES;
use models::isaac::generate::REQUIRE;
use models::isaac::play::{Payment, Potion};
use models::isaac::{Isaac, spell};
use models::{Model, Random};
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

const UNIFORM: usize = 600;
const UNIFORM_GIVEN: usize = 40;
const LEANING: usize = 400;
/// Close calls are looked for in every `STRIDE`-th value of S1, and so many are kept of each sort.
const STRIDE: u64 = 61;
const PER_SORT: usize = 100;
const LISTED: usize = 335;

fn in_generation() -> Vec<generation::Mistake> {
    use generation::{Mistake::*, Slip, When};
    let mut whens = vec![
        When::Always,
        When::Rooms(Treasure, 2),
        When::Rooms(Treasure, 0),
        When::Rooms(Shop, 0),
    ];
    whens.extend([10, 14, 15, 16, 20].map(When::N));
    whens.extend([0, 1, 2].map(When::SpecialHolds));
    whens.extend([Devil, Angel, Sacrifice, Curse].map(|kind| When::Rooms(kind, 1)));
    let slips = [
        Slip::Draws(1),
        Slip::Draws(-1),
        Slip::StepSkipped,
        Slip::SpecialReversed,
    ];
    let mut all = iproduct!(Step::Boss.onwards(), slips, whens)
        .map(|(step, slip, when)| At(step, slip, when))
        .collect_vec();
    let rises = (1..REQUIRE.len()).filter(|&at| REQUIRE[at] != REQUIRE[at - 1]);
    all.extend(rises.flat_map(|at| [Require(at, -1), Require(at - 1, 1)]));
    all.extend(SIDES.map(EdgeLost));
    all
}

fn in_play() -> Vec<play::Mistake> {
    use play::{Act::*, Mistake::*, Stat::*, Test};
    let acts = [
        Buy(Potion::Red),
        Buy(Potion::Blue),
        Pay(Payment::Health),
        Pay(Payment::Bomb),
        Enter(Secret),
        Enter(Sacrifice),
        Enter(Curse),
    ];
    let thresholds = [
        (Health, 2),
        (Health, 3),
        (Health, 5),
        (Attack, 2),
        (Attack, 4),
        (Attack, 7),
        (Coins, 4),
        (Bombs, 1),
        (Bombs, 2),
    ];
    let mut tests = thresholds
        .map(|(stat, least)| Test::AtLeast(stat, least))
        .to_vec();
    tests.extend([Normal, Secret, Treasure, Shop, Sacrifice, Curse].map(Test::IsLeft));
    tests.extend([Enter(Normal), acts[1], acts[2]].map(Test::IsPossible));
    let mut all = iproduct!(acts, tests, [true, false])
        .flat_map(|(act, test, so)| [OnlyIf(act, test, so), AtOnceIf(act, test, so)])
        .collect_vec();
    let stats = [Health, Attack, Coins, Bombs];
    let forgotten = stats.into_iter().combinations_with_replacement(2);
    all.extend(iproduct!(forgotten, 0..16).map(|(pair, order)| Memo(pair[0], pair[1], order)));
    let gifts = iproduct!([Start, Secret, Treasure, Sacrifice, Curse], stats, [-1, 1]);
    all.extend(gifts.map(|(kind, stat, by)| Gift(kind, stat, by)));
    all.extend([BossNeeds(9), Price(1), Price(3), Required(-1)]);
    all
}

pub fn study() -> Study {
    let variants = in_generation()
        .into_iter()
        .map(Mistake::InGeneration)
        .chain(in_play().into_iter().map(Mistake::InPlay));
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
    pool.extend((0..LEANING).map(|_| Isaac.random_input(&mut random, 100)));
    pool.extend(close_calls().into_iter().map(line));
    Study {
        variants: variants.map(Fault::Isaac).collect(),
        pool: pool.into_iter().unique().collect(),
        picks: LISTED - given.len(),
        given,
    }
}

/// The way that a seed takes through stage 3, if two or more rooms of `special` are left after it.
fn branch(seed: u64) -> Option<(std::cmp::Ordering, [usize; 6])> {
    let generation = generation::generate(seed, None);
    let left = generation
        .made_in
        .iter()
        .filter(|&&step| step == Step::RemainingRooms);
    let dungeon = generation.dungeon?;
    let kinds = [Treasure, Shop, Devil, Angel, Sacrifice, Curse].map(|kind| dungeon.count(kind));
    (left.count() >= 2).then_some((dungeon.n.cmp(&15), kinds))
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
