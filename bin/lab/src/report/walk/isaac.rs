//! A winning route, step by step, for people to read.

use models::isaac::dungeon::{Kind, Room, START};
use models::isaac::play::{Game, Move, Payment, Potion};
use models::isaac::rules::{Rules, Stats};
use serde_json::{Value, json};

pub struct Turn {
    pub action: Move,
    /// The room that is entered, or the shop.
    pub room: Room,
    pub after: Stats,
}

impl Turn {
    pub fn in_json(&self) -> Value {
        match self.action {
            Move::Enter(_, None) => json!({"enter": self.room.at}),
            Move::Enter(_, Some(payment)) => json!({"enter": self.room.at, "pay": payment}),
            Move::Buy(potion) => json!({"buy": potion}),
        }
    }

    pub(crate) fn describe(&self) -> String {
        let Room { at, kind, required } = self.room;
        match (self.action, required, kind) {
            (Move::Buy(Potion::Red), ..) => "buy a red potion".into(),
            (Move::Buy(Potion::Blue), ..) => "buy a blue potion".into(),
            (Move::Enter(_, payment), Some(required), _) => match payment {
                None => format!("{at:?} fight {required}"),
                Some(Payment::Health) => format!("{at:?} fight {required}, lose 1 health"),
                Some(Payment::Bomb) => format!("{at:?} fight {required}, use a bomb"),
            },
            (.., Kind::Boss) => format!("{at:?} beat the boss"),
            (.., Kind::Secret) => format!("{at:?} secret room, use a bomb"),
            (.., Kind::Shop) => format!("{at:?} shop"),
            _ => format!("{at:?} {} room", format!("{kind:?}").to_lowercase()),
        }
    }
}

/// A route without the steps that the win does not need, with the numbers of a fresh replay.
/// `None` if it does not win.
pub fn steps(game: &Game, mut route: Vec<Move>) -> Option<Vec<Turn>> {
    let without = |route: &[Move], at: usize| [&route[..at], &route[at + 1..]].concat();
    while let Some(shorter) = (0..route.len())
        .rev()
        .map(|at| without(&route, at))
        .find(|shorter| game.replay_win(shorter).is_some())
    {
        route = shorter;
    }
    let rooms = &game.dungeon.rooms;
    let mut steps = Vec::new();
    for (&action, player) in route.iter().zip(game.replay_win(&route)?) {
        let room = match action {
            Move::Enter(room, _) => rooms[room],
            Move::Buy(_) => *rooms.iter().find(|room| room.kind == Kind::Shop)?,
        };
        let after = player.stats;
        steps.push(Turn {
            action,
            room,
            after,
        });
    }
    Some(steps)
}

/// The steps with the player's numbers after each, under a heading.
pub fn table(steps: &[Turn]) -> String {
    let start = (format!("{START:?} start"), Rules::STATEMENT.start);
    let rows = steps.iter().map(|step| (step.describe(), step.after));
    let mut table = format!("step  {:<32}health attack coins bombs\n", "");
    for (number, (action, after)) in [start].into_iter().chain(rows).enumerate() {
        table += &format!(
            "{number:>4}  {action:<32}{:>6} {:>6} {:>5} {:>5}\n",
            after.health, after.attack, after.coins, after.bombs
        );
    }
    table
}

/// By the model alone: a winning route, or how far the player can get.
pub(crate) fn of_seed(seed: u64) -> Option<String> {
    let (dungeon, rules) = (models::isaac::dungeon_of(seed)?, Rules::STATEMENT);
    let game = Game::new(&dungeon, &rules);
    if let Some(route) = game.route_to(|player| player.has_won) {
        return Some(table(&steps(&game, route)?));
    }
    let is_reached = |&attack: &i8| game.can_reach(|player| player.stats.attack >= attack);
    let highest = (rules.start.attack..).take_while(is_reached).last()?;
    let needed = rules.boss_attack;
    Some(format!(
        "No way of playing gets attack above {highest}, and the boss needs {needed}.\n"
    ))
}
