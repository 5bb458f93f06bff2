//! What `find` looks for, and whether anything could match it.

use super::seeds::STATES;
use super::what_if::WhatIf;
use super::{Choice, Feature, SIZES, Verdict, spelled};
use crate::isaac::dungeon::Dungeon;
use crate::isaac::seed::Seed;
use anyhow::{Result, bail};
use itertools::{Itertools, iproduct};
use serde::Serialize;
use std::ops::Range;

/// Something without which a game that can be won cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Secret,
    Treasure,
    Shop,
    Sacrifice,
    Curse,
    RedPotion,
}

impl Choice for Need {
    const NAMED: &[(Need, &str)] = &[
        (Need::Secret, "secret"),
        (Need::Treasure, "treasure"),
        (Need::Shop, "shop"),
        (Need::Sacrifice, "sacrifice"),
        (Need::Curse, "curse"),
        (Need::RedPotion, "red-potion"),
    ];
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

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(into = "MatchInJson")]
pub struct Match {
    pub seed: Seed,
    pub verdict: Verdict,
    pub n: usize,
    /// Indexed by `Feature`.
    features: [bool; 8],
}

impl Match {
    pub fn has(&self, feature: Feature) -> bool {
        self.features[feature as usize]
    }
}

#[derive(Serialize)]
struct MatchInJson {
    #[serde(serialize_with = "spelled")]
    seed: Seed,
    s1: u64,
    verdict: Verdict,
    n: usize,
    kinds: Vec<&'static str>,
}

impl From<Match> for MatchInJson {
    fn from(found: Match) -> MatchInJson {
        let kinds = Feature::all().filter(|&feature| found.has(feature));
        MatchInJson {
            seed: found.seed,
            s1: found.seed.0 % STATES,
            verdict: found.verdict,
            n: found.n,
            kinds: kinds.map(Feature::word).collect(),
        }
    }
}

/// A sentence, and the test of whether a seed agrees with it.
pub type Condition<'a> = (String, Box<dyn Fn(&Match) -> bool + 'a>);

impl Filter {
    /// The cheap tests come first.
    pub fn apply(&self, seed: Seed) -> Option<Match> {
        let fits = |n: usize| {
            self.rooms
                .as_ref()
                .is_none_or(|rooms| rooms.contains(&(n as u64)))
        };
        let suits = |verdict: Verdict| self.verdict.is_none_or(|wanted| wanted == verdict);
        let generated = Dungeon::generate(seed);
        let dungeon = match &generated {
            Ok(dungeon) => dungeon,
            Err(jam) => {
                let asks_for_kinds = self.with.len() + self.without.len() + self.needs.len() > 0;
                let found = Match {
                    seed,
                    verdict: Verdict::Stuck,
                    n: jam.n,
                    features: [false; 8],
                };
                return (fits(jam.n) && suits(Verdict::Stuck) && !asks_for_kinds).then_some(found);
            }
        };
        let has = |feature: &Feature| feature.is_in(dungeon);
        let promising = self.verdict != Some(Verdict::Stuck)
            && fits(dungeon.n())
            && self.with.iter().all(has)
            && !self.without.iter().any(has)
            && self.needs.iter().all(|need| has(&need.room()));
        let verdict = promising
            .then(|| Verdict::of(dungeon))
            .filter(|&verdict| suits(verdict))?;
        let matches = self
            .needs
            .iter()
            .all(|need| verdict == Verdict::Clear && need.is_felt_in(dungeon));
        matches.then(|| Match {
            seed,
            verdict,
            n: dungeon.n(),
            features: std::array::from_fn(|index| has(&Feature::NAMED[index].0)),
        })
    }

    /// Refuses a filter that no seed could pass, naming as few flags and facts as show it.
    pub fn check(&self) -> Result<()> {
        let (flags, facts) = (self.conditions(), facts());
        let imaginable = iproduct!(SIZES, Verdict::all(), 0..1 << Feature::NAMED.len())
            .map(|(n, verdict, bits)| Match {
                seed: Seed(0),
                verdict,
                n,
                features: std::array::from_fn(|i| bits >> i & 1 == 1),
            })
            .collect_vec();
        let mut kept = vec![true; facts.len() + flags.len()];
        let can_hold = |kept: &[bool]| {
            imaginable.iter().any(|seed| {
                facts
                    .iter()
                    .chain(&flags)
                    .zip(kept)
                    .all(|((_, test), &kept)| !kept || test(seed))
            })
        };
        if can_hold(&kept) {
            return Ok(());
        }
        for index in 0..kept.len() {
            kept[index] = false;
            kept[index] = can_hold(&kept);
        }
        let quote = |list: &[Condition], kept: &[bool], glue: &str| {
            list.iter()
                .zip(kept)
                .filter(|(_, kept)| **kept)
                .map(|((text, _), _)| text)
                .join(glue)
        };
        let (flags, facts) = (
            quote(&flags, &kept[facts.len()..], " and "),
            quote(&facts, &kept, "; "),
        );
        bail!(
            "no seed can match {flags}: {}",
            if facts.is_empty() {
                "they contradict each other"
            } else {
                &facts
            }
        )
    }

    fn conditions(&self) -> Vec<Condition<'_>> {
        let mut all: Vec<Condition> = Vec::new();
        if let Some(verdict) = self.verdict {
            all.push((
                format!("--verdict {}", verdict.word()),
                Box::new(move |m| m.verdict == verdict),
            ));
        }
        if let Some(rooms) = &self.rooms {
            all.push((
                format!("--rooms {rooms:?}"),
                Box::new(|m| rooms.contains(&(m.n as u64))),
            ));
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
            |m| {
                m.has(Treasure)
                    || ![SecondTreasure, Shop, Sacrifice, Curse]
                        .iter()
                        .any(|&later| m.has(later))
            },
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
