//! The steps of generation. The statement calls the number of draws in step i "Ri".

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "usize")]
pub enum Step {
    N,
    Layout,
    NormalRooms,
    Boss,
    Secret,
    Treasure,
    SecondTreasure,
    Shop,
    DevilOrAngel,
    Sacrifice,
    Curse,
    RemainingRooms,
}

const NAMED: [(Step, &str); 12] = [
    (Step::N, "N"),
    (Step::Layout, "layout"),
    (Step::NormalRooms, "normal rooms"),
    (Step::Boss, "boss"),
    (Step::Secret, "secret"),
    (Step::Treasure, "treasure"),
    (Step::SecondTreasure, "second treasure"),
    (Step::Shop, "shop"),
    (Step::DevilOrAngel, "devil or angel"),
    (Step::Sacrifice, "sacrifice"),
    (Step::Curse, "curse"),
    (Step::RemainingRooms, "remaining normal rooms"),
];

impl Step {
    /// This step and all that follow it.
    pub fn onwards(self) -> impl Iterator<Item = Step> + Clone {
        NAMED[self as usize..].iter().map(|&(step, _)| step)
    }

    /// The first step is its own.
    pub fn previous(self) -> Step {
        NAMED[(self as usize).saturating_sub(1)].0
    }

    pub fn name(self) -> &'static str {
        NAMED[self as usize].1
    }
}

/// The i of Ri.
impl From<Step> for usize {
    fn from(step: Step) -> usize {
        step as usize + 1
    }
}
