//! A winning route, from a solver that only says yes or no.

use super::what_if::player_with;
use crate::isaac::dungeon::Dungeon;
use crate::isaac::solver::{Question, Solver};
use itertools::Itertools;
use models::isaac::dungeon::{Kind, Room, START, distance};
use models::isaac::play::{Game, Move, Payment, Player, Potion};

/// Makes the most natural move after which the solver still wins, until the boss is beaten. `None`
/// if the solver and the model's rules disagree.
pub fn winning_route(dungeon: &Dungeon, game: &Game) -> Option<Vec<Move>> {
    let rooms = &game.dungeon.rooms;
    let mut solver = Solver::new(dungeon, Question::CAN_CLEAR);
    // Both sides number the rooms in order of creation.
    let mut still_wins = |player: &Player| {
        let mut ours = player_with(player.stats);
        for room in 0..rooms.len() {
            ours.visited.insert_if(player.has_visited(room), room);
        }
        solver.wins_from(ours)
    };
    let (mut route, mut player, mut here) = (Vec::new(), game.start(), START);
    while !player.has_won {
        let place = |step: Move| match step {
            Move::Enter(room, _) => rooms[room].at,
            Move::Buy(_) => here,
        };
        let (step, next) = game
            .moves(&player)
            .into_iter()
            .sorted_by_key(|&step| (reluctance(step, rooms), distance(here, place(step))))
            .filter_map(|step| Some((step, game.play(player, step)?)))
            .find(|(_, next)| still_wins(next))?;
        here = place(step);
        player = next;
        route.push(step);
    }
    Some(route)
}

fn reluctance(step: Move, rooms: &[Room]) -> u8 {
    match step {
        Move::Enter(room, None) => match rooms[room].kind {
            Kind::Boss => 0,
            Kind::Sacrifice => 3,
            Kind::Curse => 7,
            _ => 1,
        },
        Move::Buy(Potion::Blue) => 2,
        Move::Enter(_, Some(Payment::Bomb)) => 4,
        Move::Enter(_, Some(Payment::Health)) => 5,
        Move::Buy(Potion::Red) => 6,
    }
}
