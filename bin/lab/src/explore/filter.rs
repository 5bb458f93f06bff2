//! What `find` looks for, and whether anything could match it.

use super::{Choice, Feature, SIZES, Verdict};
use crate::isaac::solver::{Question, Solver};
use crate::isaac::{dungeon::Dungeon, player::Player, seed::Seed};
use clap::ValueEnum;
use itertools::iproduct;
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
        let (mut question, mut player) = (Question::CAN_CLEAR, Player::AT_START);
        match self {
            // The rooms give 8 attack at most, so every win takes blue potions.
            Need::Shop => return true,
            Need::RedPotion => question.allows_red_potions = false,
            // Such rooms are leaves, so one that counts as visited is as good as gone.
            _ => player.visited = player.visited.union(dungeon.rooms_of(self.room().kind())),
        }
        !Solver::new(dungeon, question).wins_from(player)
    }
}

/// What `find` tells about a seed.
#[derive(Clone, Copy)]
pub struct Match {
    pub seed: Seed,
    pub verdict: Verdict,
    pub n: usize,
    /// One bit for each `Feature`.
    kinds: u8,
}

impl Match {
    fn new(seed: Seed, verdict: Verdict, n: usize, kinds: u8) -> Match {
        Match {
            seed,
            verdict,
            n,
            kinds,
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.kinds >> feature as u8 & 1 == 1
    }
}

/// Every condition must hold.
pub struct Filter(pub Vec<Condition>);

impl Filter {
    fn admits(&self, seed: &Match) -> bool {
        self.0.iter().all(|condition| condition.holds(seed))
    }

    pub fn apply(&self, seed: Seed) -> Option<Match> {
        let admitted = |verdict: Verdict, n: usize, kinds: u8| {
            Some(Match::new(seed, verdict, n, kinds)).filter(|found| self.admits(found))
        };
        let generated = Dungeon::generate(seed);
        let dungeon = match &generated {
            Ok(dungeon) => dungeon,
            Err(stuck) => return admitted(Verdict::Stuck, stuck.n, 0),
        };
        let bit = |kind: Feature| u8::from(kind.is_in(dungeon)) << kind as u8;
        let (n, kinds) = (dungeon.n(), Feature::all().map(bit).sum());
        // The solver is asked only if its verdict could make a match.
        admitted(Verdict::Clear, n, kinds).or(admitted(Verdict::GameOver, n, kinds))?;
        let is_felt = |condition: &Condition| match condition {
            Condition::Needs(need) => need.is_felt_in(dungeon),
            _ => true,
        };
        admitted(Verdict::of(dungeon), n, kinds).filter(|_| self.0.iter().all(is_felt))
    }

    /// If no seed could pass, as few of its conditions and of the facts as show that.
    pub(crate) fn contradiction(&self) -> Option<Vec<Condition>> {
        let can_hold = |filter: &Filter| {
            iproduct!(SIZES, Verdict::all(), 0..=u8::MAX)
                .any(|(n, verdict, kinds)| filter.admits(&Match::new(Seed(0), verdict, n, kinds)))
        };
        let facts = Fact::iter().map(Condition::Fact);
        let mut needed = Filter(facts.chain(self.0.clone()).collect());
        if can_hold(&needed) {
            return None;
        }
        // Each is taken from the front, and goes to the back if the rest can hold without it.
        for _ in 0..needed.0.len() {
            let condition = needed.0.remove(0);
            if can_hold(&needed) {
                needed.0.push(condition);
            }
        }
        Some(needed.0)
    }
}

#[derive(Clone)]
pub enum Condition {
    Verdict(Verdict),
    Rooms(Range<u64>),
    With(Feature),
    Without(Feature),
    /// As far as a `Match` shows it.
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
