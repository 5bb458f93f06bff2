//! The submission's solver, on games that differ from the statement's.

use crate::isaac::dungeon::{Dungeon, Kind};
use crate::isaac::player::Player;
use crate::isaac::solver::{Question, Solver};
use models::isaac::rules::Stats;

/// The default is the statement's game.
#[derive(Clone, Copy, Debug)]
pub struct WhatIf {
    pub start: Stats,
    /// The attack that counts as a win.
    pub goal: i8,
    pub red_potions: bool,
    /// A kind of room, other than normal or the shop, that is never entered.
    pub without: Option<Kind>,
}

impl Default for WhatIf {
    fn default() -> WhatIf {
        let player = Player::AT_START;
        WhatIf {
            start: Stats {
                health: player.health,
                attack: player.attack,
                coins: player.coins,
                bombs: player.bombs,
            },
            goal: Question::CAN_CLEAR.goal,
            red_potions: true,
            without: None,
        }
    }
}

impl WhatIf {
    pub fn with_extra_health(mut self, health: i8) -> WhatIf {
        self.start.health += health;
        self
    }

    pub fn wins(&self, dungeon: &Dungeon) -> bool {
        let question = Question {
            goal: self.goal,
            allows_red_potions: self.red_potions,
        };
        let mut player = player_with(self.start);
        // Such rooms are leaves, so one that counts as visited is as good as gone.
        if let Some(kind) = self.without {
            player.visited = player.visited.union(dungeon.rooms_of(kind));
        }
        Solver::new(dungeon, question).wins_from(player)
    }
}

/// A player in the start room.
pub(super) fn player_with(stats: Stats) -> Player {
    Player {
        health: stats.health,
        attack: stats.attack,
        coins: stats.coins,
        bombs: stats.bombs,
        ..Player::AT_START
    }
}
