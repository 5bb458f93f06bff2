//! The submission's solver, on games that differ from the statement's.

use crate::isaac::dungeon::Dungeon;
use crate::isaac::player::Player;
use crate::isaac::solver::{Question, Solver};
use models::isaac::rules::Stats;

/// Whether a player who starts with these numbers can get so much attack.
pub fn reaches(dungeon: &Dungeon, start: Stats, attack: i8) -> bool {
    let mut question = Question::CAN_CLEAR;
    question.goal = attack;
    Solver::new(dungeon, question).wins_from(player_with(start))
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
