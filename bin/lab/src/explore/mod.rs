//! Questions about Isaac's seeds, answered by the submission's own generator and solver.

pub mod census;
pub mod checkpoint;
pub(crate) mod digests;
pub mod filter;
pub(crate) mod route;
pub(crate) mod seeds;
pub(crate) mod source;
pub mod verify;
pub mod what_if;

use crate::isaac::dungeon::{Dungeon, Kind};
use crate::isaac::layout::{MAX_N, MIN_N};
use crate::isaac::solver;
use clap::ValueEnum;
use serde::Serialize;
use std::ops::RangeInclusive;

/// The smallest and the largest N.
pub(crate) const SIZES: RangeInclusive<usize> = MIN_N..=MAX_N;

/// One of a few values that a user can name.
pub trait Choice: ValueEnum + Copy + 'static {
    fn all() -> impl Iterator<Item = Self> + Clone {
        Self::value_variants().iter().copied()
    }

    fn word(self) -> String {
        let value = self.to_possible_value();
        value.expect("every value is named").get_name().into()
    }
}

impl<T: ValueEnum + Copy + 'static> Choice for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Verdict {
    Clear,
    #[value(aliases = ["game over", "game_over"])]
    GameOver,
    // The seed has no dungeon.
    Stuck,
}

impl Verdict {
    pub(crate) fn of(dungeon: &Dungeon) -> Verdict {
        Verdict::clear_if(solver::can_clear(dungeon))
    }

    pub(crate) fn clear_if(is_clear: bool) -> Verdict {
        if is_clear {
            Verdict::Clear
        } else {
            Verdict::GameOver
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Verdict::Clear => "CLEAR",
            Verdict::GameOver => "GAME OVER",
            Verdict::Stuck => "STUCK",
        }
    }
}

/// The rooms that a dungeon may or may not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    Secret,
    Treasure,
    SecondTreasure,
    Shop,
    Devil,
    Angel,
    Sacrifice,
    Curse,
}

impl Feature {
    fn kind(self) -> Kind {
        match self {
            Feature::Secret => Kind::Secret,
            Feature::Treasure | Feature::SecondTreasure => Kind::Treasure,
            Feature::Shop => Kind::Shop,
            Feature::Devil => Kind::Devil,
            Feature::Angel => Kind::Angel,
            Feature::Sacrifice => Kind::Sacrifice,
            Feature::Curse => Kind::Curse,
        }
    }

    fn is_in(self, dungeon: &Dungeon) -> bool {
        match self {
            Feature::SecondTreasure => dungeon.rooms_of(Kind::Treasure).len() > 1,
            _ => dungeon.has(self.kind()),
        }
    }
}
