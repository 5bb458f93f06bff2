//! A seed's verdict, with the evidence for it.

use super::{Verdict, obstacles::obstacles, route::winning_route};
use crate::isaac::dungeon::{Dungeon, Kind};
use crate::isaac::layout::{Layout, position};
use crate::isaac::{map, rooms::Rooms, seed::Seed};
use crate::reference::isaac::dungeon::{self as model, Room};
use crate::reference::isaac::dungeon_of;
use crate::reference::isaac::play::{Game, Move, Payment, Potion};
use crate::reference::isaac::rules::{Position, Rules, Stats};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;

pub struct Explanation {
    pub seed: Seed,
    pub verdict: Verdict,
    pub n: usize,
    /// In order of creation. The rooms of a stuck seed have no kinds.
    pub rooms: Vec<(Position, Option<model::Kind>)>,
    /// The submission's map or, for a stuck seed, the board.
    pub map: String,
    /// Empty unless the verdict is CLEAR.
    pub route: Vec<Step>,
    /// Only for GAME OVER.
    pub highest_attack: Option<i8>,
    /// Empty if the verdict is CLEAR.
    pub reasons: Vec<String>,
}

impl Explanation {
    /// The top left and bottom right corners of the map.
    pub fn bounds(&self) -> (Position, Position) {
        model::box_around(self.rooms.iter().map(|room| room.0))
    }
}

pub struct Step {
    pub action: Move,
    /// The room that is entered, or the shop.
    pub room: Room,
    pub after: Stats,
}

impl Step {
    pub fn describe(&self) -> String {
        let Room { at, kind } = self.room;
        match (self.action, kind) {
            (Move::Buy(Potion::Red), _) => "buy a red potion".into(),
            (Move::Buy(Potion::Blue), _) => "buy a blue potion".into(),
            (Move::Enter(_, payment), model::Kind::Normal(required)) => match payment {
                None => format!("{at:?} fight {required}"),
                Some(Payment::Health) => format!("{at:?} fight {required}, lose 1 health"),
                Some(Payment::Bomb) => format!("{at:?} fight {required}, use a bomb"),
            },
            (_, model::Kind::Boss) => format!("{at:?} beat the boss"),
            (_, model::Kind::Secret) => format!("{at:?} secret room, use a bomb"),
            (_, model::Kind::Shop) => format!("{at:?} shop"),
            _ => format!("{at:?} {} room", kind.name()),
        }
    }
}

/// Fails only if the submission and the reference model disagree.
pub fn explain(seed: Seed) -> Result<Explanation> {
    let dungeon = match Dungeon::generate(seed) {
        Ok(dungeon) => dungeon,
        Err(jam) => return Ok(explain_jam(seed, &jam)),
    };
    let listed = listed(&dungeon);
    ensure!(
        dungeon_of(seed.0).as_ref() == Some(&listed),
        "bug: the submission and the model build different dungeons for {seed}"
    );
    let mut explanation = Explanation {
        seed,
        verdict: Verdict::of(&dungeon),
        n: listed.n,
        rooms: listed
            .rooms
            .iter()
            .map(|room| (room.at, Some(room.kind)))
            .collect(),
        map: map::draw(&dungeon),
        route: Vec::new(),
        highest_attack: None,
        reasons: Vec::new(),
    };
    if explanation.verdict == Verdict::Clear {
        explanation.route = steps(&dungeon, &listed)
            .with_context(|| format!("bug: the model rejects the route for {seed}"))?;
    } else {
        let (highest, reasons) = obstacles(&dungeon);
        (explanation.highest_attack, explanation.reasons) = (Some(highest), reasons);
    }
    Ok(explanation)
}

/// The numbers shown are those of a fresh replay under the model's rules.
fn steps(dungeon: &Dungeon, listed: &model::Dungeon) -> Option<Vec<Step>> {
    let rules = Rules::default();
    let game = Game::new(listed, &rules);
    let route = winning_route(dungeon, &listed.rooms, &game)?;
    let states = game.replay_win(&route)?;
    let shop = dungeon.rooms(Kind::Shop).next()?;
    let room = |action: Move| {
        listed.rooms[if let Move::Enter(room, _) = action {
            room
        } else {
            shop
        }]
    };
    Some(
        route
            .into_iter()
            .zip(states)
            .map(|(action, state)| Step {
                action,
                room: room(action),
                after: state.stats,
            })
            .collect(),
    )
}

fn positions(layout: &Layout) -> impl Iterator<Item = Position> {
    layout.cells[..layout.len]
        .iter()
        .map(|&cell| position(cell))
        .map(|(row, column)| (row.into(), column.into()))
}

/// The submission's dungeon in the model's terms.
fn listed(dungeon: &Dungeon) -> model::Dungeon {
    let kinds = [
        (Kind::Start, model::Kind::Start),
        (Kind::Boss, model::Kind::Boss),
        (Kind::Secret, model::Kind::Secret),
        (Kind::Treasure, model::Kind::Treasure),
        (Kind::Shop, model::Kind::Shop),
        (Kind::Devil, model::Kind::Devil),
        (Kind::Angel, model::Kind::Angel),
        (Kind::Sacrifice, model::Kind::Sacrifice),
        (Kind::Curse, model::Kind::Curse),
    ];
    let room = |(index, at): (usize, Position)| {
        let special = kinds
            .iter()
            .find(|(kind, _)| (dungeon.rooms(*kind) & Rooms::only(index)).exist());
        Room {
            at,
            kind: special.map_or(
                model::Kind::Normal(dungeon.required[index]),
                |&(_, kind)| kind,
            ),
        }
    };
    model::Dungeon {
        n: dungeon.layout.n,
        rooms: positions(&dungeon.layout).enumerate().map(room).collect(),
    }
}

fn explain_jam(seed: Seed, jam: &Layout) -> Explanation {
    let rooms = positions(jam)
        .map(|at| (at, (at == model::START).then_some(model::Kind::Start)))
        .collect_vec();
    let symbol = |cell: Position| {
        rooms
            .iter()
            .find(|room| room.0 == cell)
            .map_or('.', |room| room.1.map_or('#', model::Kind::letter))
    };
    let map = (0..9)
        .map(|row| (0..9).map(|column| symbol((row, column))).join(" ") + "\n")
        .collect();
    let reasons = vec![
        format!("N is {}, but after {} rooms no legal cell is left.", jam.n, jam.len - 1),
        "Every empty cell beside a room touches two or more rooms, so the statement's loop never ends.".into(),
    ];
    Explanation {
        seed,
        verdict: Verdict::Stuck,
        n: jam.n,
        rooms,
        map,
        route: Vec::new(),
        highest_attack: None,
        reasons,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_gets_evidence_that_the_unpruned_search_confirms() {
        for seed in (0..300).map(|i| Seed(i * 7_158_271)) {
            let (explanation, dungeon, rules) = (
                explain(seed).unwrap(),
                dungeon_of(seed.0).unwrap(),
                Rules::default(),
            );
            let reaches = |attack| {
                Game::new(&dungeon, &rules).can_reach(|player| player.stats.attack >= attack)
            };
            match explanation.highest_attack {
                Some(highest) => assert!(
                    highest < 10 && reaches(highest) && !reaches(highest + 1),
                    "{seed}"
                ),
                None => assert_eq!(
                    explanation.route.last().unwrap().room.kind,
                    model::Kind::Boss,
                    "{seed}"
                ),
            }
        }
    }
}
