//! A winning route, from a solver that only says yes or no.

use crate::isaac::dungeon::Dungeon;
use crate::isaac::rooms::Rooms;
use crate::isaac::solver::{self, Solver};
use crate::reference::isaac::dungeon::{Kind, Room, START, distance};
use crate::reference::isaac::play::{Game, Move, Payment, Player, Potion};
use crate::reference::isaac::rules::Stats;
use itertools::Itertools;

/// Makes the most natural move after which the solver still wins, until the boss is beaten; then drops
/// the steps that the win does not need. `None` if the solver and the model's rules disagree.
pub fn winning_route(dungeon: &Dungeon, rooms: &[Room], game: &Game) -> Option<Vec<Move>> {
    let mut solver = Solver::new(dungeon);
    let (mut route, mut player, mut here) = (Vec::new(), game.start(), START);
    while !player.has_won {
        let place = |step: Move| {
            if let Move::Enter(room, _) = step {
                rooms[room].at
            } else {
                here
            }
        };
        let moves = game
            .moves(&player)
            .into_iter()
            .sorted_by_key(|&step| (reluctance(step, rooms), distance(here, place(step))));
        let mut outcomes = moves.filter_map(|step| Some((step, game.play(player, step)?)));
        let (step, next) = outcomes.find(|(_, next)| solver.wins_from(for_solver(next)))?;
        (player, here) = (next, place(step));
        route.push(step);
    }
    let wins = |route: &Vec<Move>| game.replay_win(route).is_some();
    while let Some(shorter) = (0..route.len())
        .rev()
        .map(|at| [&route[..at], &route[at + 1..]].concat())
        .find(wins)
    {
        route = shorter;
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

/// Both sides number the rooms in order of creation.
fn for_solver(player: &Player) -> solver::Player {
    let Stats {
        health,
        attack,
        coins,
        bombs,
    } = player.stats;
    solver::Player {
        visited: Rooms::such_that(|room| player.has_visited(room)),
        health,
        attack,
        coins,
        bombs,
    }
}
