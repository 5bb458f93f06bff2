//! What `find` looks for, and whether anything could match it.

use super::seeds::STATES;
use super::what_if::WhatIf;
use super::{Choice, Feature, SIZES, Verdict, spelled};
use crate::isaac::dungeon::Dungeon;
use crate::isaac::seed::Seed;
use anyhow::{Result, bail};
use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use serde::Serialize;
use std::ops::Range;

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

/// A sentence, and the test of whether a seed agrees with it.
pub type Condition<'a> = (String, Box<dyn Fn(&Match) -> bool + 'a>);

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

    /// Refuses a filter that no seed could pass, naming as few flags and facts as show it.
    pub fn check(&self) -> Result<()> {
        let imaginable = iproduct!(SIZES, Verdict::all(), Feature::all().powerset())
            .map(|(n, verdict, kinds)| Match::new(Seed(0), verdict, n, |one| kinds.contains(one)))
            .collect_vec();
        let can_hold = |conditions: &[Condition]| {
            let passes = |seed: &Match| conditions.iter().all(|(_, test)| test(seed));
            imaginable.iter().any(passes)
        };
        let mut needed = facts().into_iter().chain(self.conditions()).collect_vec();
        if can_hold(&needed) {
            return Ok(());
        }
        // Each is taken from the front, and goes to the back if the rest can hold without it.
        for _ in 0..needed.len() {
            let condition = needed.remove(0);
            if can_hold(&needed) {
                needed.push(condition);
            }
        }
        let texts = needed.into_iter().map(|(text, _)| text);
        let (flags, mut facts): (Vec<_>, Vec<_>) = texts.partition(|text| text.starts_with("--"));
        facts.extend(
            facts
                .is_empty()
                .then(|| "they contradict each other".into()),
        );
        bail!(
            "no seed can match {}: {}",
            flags.join(" and "),
            facts.join("; ")
        )
    }

    fn conditions(&self) -> Vec<Condition<'_>> {
        let mut all: Vec<Condition> = Vec::new();
        if let Some(verdict) = self.verdict {
            let test = move |m: &Match| m.verdict == verdict;
            all.push((format!("--verdict {}", verdict.word()), Box::new(test)));
        }
        if let Some(rooms) = &self.rooms {
            let test = |m: &Match| rooms.contains(&(m.n as u64));
            all.push((format!("--rooms {rooms:?}"), Box::new(test)));
        }
        for (flag, features, present) in [
            ("--with", &self.with, true),
            ("--without", &self.without, false),
        ] {
            for &feature in features {
                let test =
                    move |m: &Match| m.verdict != Verdict::Stuck && m.has(feature) == present;
                all.push((format!("{flag} {}", feature.word()), Box::new(test)));
            }
        }
        for need in &self.needs {
            let test = |m: &Match| m.verdict == Verdict::Clear && m.has(need.room());
            all.push((format!("--needs {}", need.word()), Box::new(test)));
        }
        all
    }
}

/// What is true of every seed.
pub fn facts() -> Vec<Condition<'static>> {
    use Feature::*;
    const LATER_KINDS: [Feature; 4] = [SecondTreasure, Shop, Sacrifice, Curse];
    type Fact = (&'static str, fn(&Match) -> bool);
    let facts: [Fact; 8] = [
        ("no game is won without a shop", |m| {
            m.verdict != Verdict::Clear || m.has(Shop)
        }),
        ("a dungeon has a devil or an angel room, never both", |m| {
            !(m.has(Devil) && m.has(Angel))
        }),
        ("a curse room comes only with a devil room", |m| {
            !m.has(Curse) || m.has(Devil)
        }),
        ("every stuck seed has N >= 17, as the census shows", |m| {
            m.verdict != Verdict::Stuck || m.n >= 17
        }),
        ("a second treasure room takes N >= 15", |m| {
            !m.has(SecondTreasure) || m.n >= 15
        }),
        (
            "the secret room is assigned before any treasure room",
            |m| !m.has(Treasure) || m.has(Secret),
        ),
        (
            "the first treasure room is assigned before the later kinds",
            |m| m.has(Treasure) || !LATER_KINDS.iter().any(|&kind| m.has(kind)),
        ),
        (
            "for N <= 15 the shop is assigned before any sacrifice or curse room",
            |m| m.n > 15 || m.has(Shop) || !(m.has(Sacrifice) || m.has(Curse)),
        ),
    ];
    facts
        .into_iter()
        .map(|(text, test)| (text.to_string(), Box::new(test) as _))
        .collect()
}
