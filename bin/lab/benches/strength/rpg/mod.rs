//! RPG's faulty variants, and the inputs from which its cases are chosen.

use isaac_lab::faults::rpg as engine;

use crate::Study;
use engine::{Mistake, Variant, When};
use itertools::{Itertools, iproduct};
use models::Model;
use models::Random;
use models::rpg::{Rpg, inputs::Quests};
use rand::SeedableRng;

const RANDOM: usize = 300;
const SMALL: usize = 3000;
const PICKS: usize = 24;

pub fn study() -> Study {
    use Mistake::*;
    let mistakes = [
        NeverRaises(0),
        NeverRaises(1),
        OnePointShort,
        OnePointExtra,
        PaysAfterwards,
        SavesNothing,
        OnlyCheapestStep,
        StateDropped,
        MemoOnDone,
        MemoOnCost,
        MemoOnStat(0),
        MemoOnStat(1),
    ];
    let mut whens = vec![
        When::Always,
        When::AtStart,
        When::BothRaised,
        When::StatsEqual,
        When::OneQuestLeft,
    ];
    whens.extend([0, 1].map(When::Leads));
    whens.extend([10, 256, 1000].map(When::StatFrom));
    whens.extend([128, 1000, 2000].map(When::EarnedFrom));
    whens.extend([4, 16, 32].map(When::DoneFrom));
    let mut variants = iproduct!(mistakes, whens)
        .map(|(mistake, when)| Variant::Search(mistake, when))
        .collect_vec();
    variants.extend([10, 20, 31, 32, 40, 49].map(Variant::ReadsOnly));
    let misreadings = iproduct!(0..3, [-1, 1], [1, 2, 100, 1000]);
    variants.extend(misreadings.map(|(column, by, least)| Variant::Misreads(column, by, least)));
    variants.extend((0..5).map(Variant::Greedy));

    let mut random = Random::seed_from_u64(1315);
    let sizes = (1..=100).chain([100; 50]).cycle().take(RANDOM);
    let mut pool = sizes
        .map(|size| Rpg.random_input(&mut random, size))
        .collect_vec();
    pool.extend((0..SMALL).map(|_| Quests::small(&mut random).to_string()));
    pool.extend((0..RANDOM).map(|_| Quests::close_call(&mut random, 100).to_string()));
    Study {
        variants: variants
            .iter()
            .map(|variant| format!("{variant:?}"))
            .collect(),
        catches: Box::new(move |input| {
            let Quests(quests) = Quests::parse(input).expect("they are quests");
            let right = Variant::Right.answer(&quests);
            variants
                .iter()
                .map(|variant| variant.answer(&quests) != right)
                .collect()
        }),
        required: 0,
        pool,
        random: RANDOM,
        given: Vec::new(),
        picks: PICKS,
    }
}
