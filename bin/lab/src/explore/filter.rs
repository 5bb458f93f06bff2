//! What `find` looks for, and whether anything could match it.

use super::seeds::STATES;
use super::what_if::WhatIf;
use super::{Choice, Feature, SIZES, Verdict, spelled};
use crate::isaac::dungeon::Dungeon;
use crate::isaac::seed::Seed;
use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use serde::Serialize;
use std::ops::Range;
use strum::{EnumIter, IntoEnumIterator};

/// Something without which a game that can be won cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Need {
    Secret,
    Treasure,
    Shop,
    Sacrifice,
    Curse,
    RedPotion,
}

impl Need {
    fn room(self) -> Feature {
        match self {
            Need::Secret => Feature::Secret,
            Need::Treasure => Feature::Treasure,
            Need::Shop | Need::RedPotion => Feature::Shop,
            Need::Sacrifice => Feature::Sacrifice,
            Need::Curse => Feature::Curse,
        }
    }

    fn is_felt_in(self, dungeon: &Dungeon) -> bool {
        let mut game = WhatIf::default();
        match self {
            // The rooms give 8 attack at most, so every win takes blue potions.
            Need::Shop => return true,
            Need::RedPotion => game.red_potions = false,
            _ => game.without = Some(self.room().kind()),
        }
        !game.wins(dungeon)
    }
}

/// Every condition must hold.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub verdict: Option<Verdict>,
    /// Of N.
    pub rooms: Option<Range<u64>>,
    pub with: Vec<Feature>,
    pub without: Vec<Feature>,
    pub needs: Vec<Need>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Match {
    #[serde(serialize_with = "spelled")]
    pub seed: Seed,
    s1: u64,
    pub verdict: Verdict,
    pub n: usize,
    kinds: Vec<Feature>,
}

impl Match {
    fn new(seed: Seed, verdict: Verdict, n: usize, has: impl Fn(&Feature) -> bool) -> Match {
        Match {
            seed,
            s1: seed.0 % STATES,
            verdict,
            n,
            kinds: Feature::all().filter(has).collect(),
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.kinds.contains(&feature)
    }
}

impl Filter {
    /// The cheap tests come first.
    pub fn apply(&self, seed: Seed) -> Option<Match> {
        let rooms = self.rooms.clone().unwrap_or(0..u64::MAX);
        let fits = |n: usize| rooms.contains(&(n as u64));
        let suits = |verdict: Verdict| self.verdict.is_none_or(|wanted| wanted == verdict);
        let generated = Dungeon::generate(seed);
        let dungeon = match &generated {
            Ok(dungeon) => dungeon,
            Err(jam) => {
                let asks_for_kinds = self.with.len() + self.without.len() + self.needs.len() > 0;
                let found = Match::new(seed, Verdict::Stuck, jam.n, |_| false);
                return (fits(jam.n) && suits(Verdict::Stuck) && !asks_for_kinds).then_some(found);
            }
        };
        let has = |feature: &Feature| feature.is_in(dungeon);
        let promising = self.verdict != Some(Verdict::Stuck)
            && fits(dungeon.n())
            && self.with.iter().all(has)
            && !self.without.iter().any(has)
            && self.needs.iter().all(|need| has(&need.room()));
        let verdict = promising.then(|| Verdict::of(dungeon))?;
        let is_needed = |need: &Need| verdict == Verdict::Clear && need.is_felt_in(dungeon);
        let matches = suits(verdict) && self.needs.iter().all(is_needed);
        matches.then(|| Match::new(seed, verdict, dungeon.n(), has))
    }

    /// If no seed could pass, as few of its conditions and of the facts as show that.
    pub(crate) fn contradiction(&self) -> Option<Vec<Condition>> {
        let imaginable = iproduct!(SIZES, Verdict::all(), Feature::all().powerset())
            .map(|(n, verdict, kinds)| Match::new(Seed(0), verdict, n, |one| kinds.contains(one)))
            .collect_vec();
        let can_hold = |all: &[Condition]| {
            imaginable
                .iter()
                .any(|seed| all.iter().all(|one| one.holds(seed)))
        };
        let mut needed = Fact::iter().map(Condition::Fact).collect_vec();
        needed.extend(self.verdict.map(Condition::Verdict));
        needed.extend(self.rooms.clone().map(Condition::Rooms));
        needed.extend(self.with.iter().copied().map(Condition::With));
        needed.extend(self.without.iter().copied().map(Condition::Without));
        needed.extend(self.needs.iter().copied().map(Condition::Needs));
        if can_hold(&needed) {
            return None;
        }
        // Each is taken from the front, and goes to the back if the rest can hold without it.
        for _ in 0..needed.len() {
            let condition = needed.remove(0);
            if can_hold(&needed) {
                needed.push(condition);
            }
        }
        Some(needed)
    }
}

#[derive(Clone)]
pub enum Condition {
    Verdict(Verdict),
    Rooms(Range<u64>),
    With(Feature),
    Without(Feature),
    Needs(Need),
    Fact(Fact),
}

impl Condition {
    fn holds(&self, seed: &Match) -> bool {
        match *self {
            Condition::Verdict(verdict) => seed.verdict == verdict,
            Condition::Rooms(ref rooms) => rooms.contains(&(seed.n as u64)),
            Condition::With(kind) => seed.verdict != Verdict::Stuck && seed.has(kind),
            Condition::Without(kind) => seed.verdict != Verdict::Stuck && !seed.has(kind),
            Condition::Needs(need) => seed.verdict == Verdict::Clear && seed.has(need.room()),
            Condition::Fact(fact) => fact.holds(seed),
        }
    }
}

/// What is true of every seed.
#[derive(Clone, Copy, Debug, EnumIter)]
pub enum Fact {
    WinsNeedAShop,
    DevilOrAngel,
    CurseNeedsDevil,
    StuckFrom17,
    SecondTreasureFrom15,
    SecretComesFirst,
    TreasureComesNext,
    SmallDungeonsShop,
}

impl Fact {
    pub fn holds(self, seed: &Match) -> bool {
        use Feature::*;
        let has_any = |kinds: &[Feature]| kinds.iter().any(|&kind| seed.has(kind));
        match self {
            Fact::WinsNeedAShop => seed.verdict != Verdict::Clear || seed.has(Shop),
            Fact::DevilOrAngel => !(seed.has(Devil) && seed.has(Angel)),
            Fact::CurseNeedsDevil => !seed.has(Curse) || seed.has(Devil),
            Fact::StuckFrom17 => seed.verdict != Verdict::Stuck || seed.n >= 17,
            Fact::SecondTreasureFrom15 => !seed.has(SecondTreasure) || seed.n >= 15,
            Fact::SecretComesFirst => !seed.has(Treasure) || seed.has(Secret),
            Fact::TreasureComesNext => {
                seed.has(Treasure) || !has_any(&[SecondTreasure, Shop, Sacrifice, Curse])
            }
            Fact::SmallDungeonsShop => {
                seed.n > 15 || seed.has(Shop) || !has_any(&[Sacrifice, Curse])
            }
        }
    }
}
