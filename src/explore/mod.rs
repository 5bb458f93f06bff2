//! Questions about Isaac's seeds, answered by the submission's own generator and solver.

pub mod census;
pub mod checkpoint;
pub mod explain;
pub mod filter;
mod obstacles;
mod route;
pub mod seeds;
pub mod svg;
pub mod sweep;

use crate::isaac::dungeon::{Dungeon, Kind};
use crate::isaac::solver;
use clap::ValueEnum;

/// The smallest and the largest N.
pub const SIZES: std::ops::RangeInclusive<usize> = 10..=20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Verdict {
    Clear,
    #[value(alias = "game over", alias = "game_over")]
    GameOver,
    /// The seed has no dungeon
    Stuck,
}

impl Verdict {
    fn of(dungeon: &Dungeon) -> Verdict {
        if solver::can_clear(dungeon) {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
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
    pub const ALL: [Feature; 8] = {
        use Feature::*;
        [
            Secret,
            Treasure,
            SecondTreasure,
            Shop,
            Devil,
            Angel,
            Sacrifice,
            Curse,
        ]
    };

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
        let rooms = dungeon.rooms(self.kind());
        if self == Feature::SecondTreasure {
            rooms.size() > 1
        } else {
            rooms.exist()
        }
    }
}

/// A value as it is written on the command line.
pub fn flag_name(value: &impl ValueEnum) -> String {
    value
        .to_possible_value()
        .map(|value| value.get_name().to_string())
        .unwrap_or_default()
}
