//! The steps of generation. The statement calls the number of draws in step i "Ri".

use serde::Serialize;
use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, EnumIter)]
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

impl Step {
    /// This step and all that follow it.
    pub fn onwards(self) -> impl Iterator<Item = Step> + Clone {
        Step::iter().skip(self as usize)
    }

    /// The first step is its own.
    pub(crate) fn previous(self) -> Step {
        Step::N.onwards().take(self as usize).last().unwrap_or(self)
    }
}

/// The i of Ri.
impl From<Step> for usize {
    fn from(step: Step) -> usize {
        step as usize + 1
    }
}
