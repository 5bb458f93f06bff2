//! What `find` looks for, and whether anything could match it.

use super::{Feature, SIZES, Verdict, flag_name};
use crate::isaac::dungeon::Dungeon;
use crate::isaac::seed::Seed;
use crate::isaac::solver::{Player, Solver};
use anyhow::{Result, bail};
use clap::ValueEnum;
use itertools::{Itertools, iproduct};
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
        let (mut solver, mut player) = (Solver::new(dungeon), Player::START);
        match self {
            // The rooms give 8 attack at most, so every win takes blue potions.
            Need::Shop => return true,
            Need::RedPotion => solver.red_potions = false,
            // These rooms are leaves, so one that counts as visited is as good as gone.
            _ => player.visited = player.visited + dungeon.rooms(self.room().kind()),
        }
        !solver.wins_from(player)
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

#[derive(Clone, Copy, Debug)]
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

/// A sentence, and the test of whether a seed agrees with it.
type Condition<'a> = (String, Box<dyn Fn(&Match) -> bool + 'a>);

impl Filter {
    /// The cheap tests come first.
    pub(super) fn apply(&self, seed: Seed) -> Option<Match> {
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
            && fits(dungeon.layout.n)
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
            n: dungeon.layout.n,
            features: Feature::ALL.each_ref().map(has),
        })
    }

    /// Refuses a filter that no seed could pass, naming as few flags and facts as show it.
    pub fn check(&self) -> Result<()> {
        let (flags, facts) = (self.conditions(), facts());
        let imaginable = iproduct!(SIZES, Verdict::value_variants(), 0..1 << Feature::ALL.len())
            .map(|(n, &verdict, bits)| Match {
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
                format!("--verdict {}", flag_name(&verdict)),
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
                all.push((format!("{flag} {}", flag_name(&feature)), Box::new(test)));
            }
        }
        for need in &self.needs {
            let test = |m: &Match| m.verdict == Verdict::Clear && m.has(need.room());
            all.push((format!("--needs {}", flag_name(need)), Box::new(test)));
        }
        all
    }
}

/// What is true of every seed.
fn facts() -> Vec<Condition<'static>> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::isaac::rules::{Rules, Stats};
    use crate::reference::isaac::{dungeon_of, play::Game};

    #[test]
    fn the_facts_hold_for_real_seeds() {
        let facts = facts();
        for found in (0..100_000).map(|seed| Filter::default().apply(Seed(seed)).unwrap()) {
            assert_eq!(
                facts
                    .iter()
                    .find(|(_, holds)| !holds(&found))
                    .map(|(text, _)| text),
                None,
                "{found:?}"
            );
        }
    }

    #[test]
    fn needs_agree_with_the_model_played_without_the_thing() {
        let rare = [
            include_bytes!("../../cases/isaac/won-only-through-the-curse.in"),
            include_bytes!("../../cases/isaac/won-only-with-a-red-potion.in"),
        ];
        for &need in Need::value_variants() {
            let mut without = Rules::default();
            match need {
                Need::Secret => without.secret = Stats::default(),
                Need::Treasure => without.treasure = Stats::default(),
                Need::Shop => without.price = i8::MAX,
                Need::Sacrifice => without.sacrifice = Stats::default(),
                Need::Curse => without.curse = Stats::default(),
                Need::RedPotion => without.slips.no_red_potions = true,
            }
            let (filter, mut found) = (
                Filter {
                    needs: vec![need],
                    ..Filter::default()
                },
                0,
            );
            for seed in (0..60)
                .map(Seed)
                .chain(rare.map(|input| Seed::parse(input).unwrap()))
            {
                let wins =
                    |rules: &Rules| Game::new(&dungeon_of(seed.0).unwrap(), rules).can_clear();
                assert_eq!(
                    filter.apply(seed).is_some(),
                    wins(&Rules::default()) && !wins(&without),
                    "{need:?} {seed}"
                );
                found += usize::from(filter.apply(seed).is_some());
            }
            assert!(found > 0, "{need:?}");
        }
    }
}
