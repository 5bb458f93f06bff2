//! What the wins that a program misses need, and what its false wins ignore.

use super::{Sample, facts};
use crate::explore::walk::isaac as walk;
use itertools::Itertools;
use models::isaac::dungeon::{Dungeon, Kind};
use models::isaac::play::{Game, Move, Payment, Player, Potion};
use models::isaac::rules::Rules;
use models::isaac::verdict;
use rayon::prelude::*;

/// So many wrong verdicts are looked into, as each takes a search for each change.
const SAMPLE: usize = 40;

const NO_WINS: &str = "It finds no win at all. Check that each room gives what it should, that the \
    search can buy in the shop, and that a memo's key holds the stats as well as the visited rooms.";
const NO_LOSSES: &str = "It calls every game CLEAR. Check the boss's test, and that a player who \
    cannot pay goes no further.";
const NO_PATTERN: &str = "It may drop some orders of moves: check any pruning or greedy choice, and \
    that a memo's key holds the visited rooms, health, attack, coins and bombs.";

/// A game with something taken away or given.
enum Change {
    Rules(fn(&mut Rules)),
    Forbid(fn(&Game, &Player, Move) -> bool),
}

impl Change {
    fn wins(&self, dungeon: &Dungeon) -> bool {
        let mut rules = Rules::default();
        if let Change::Rules(change) = self {
            change(&mut rules);
        }
        let game = Game::new(dungeon, &rules);
        let may_make = |player: &Player, step| match self {
            Change::Forbid(is_forbidden) => !is_forbidden(&game, player, step),
            Change::Rules(_) => true,
        };
        game.route_to(|player| player.has_won, may_make).is_some()
    }
}

fn enters(game: &Game, step: Move, kind: Kind) -> bool {
    matches!(step, Move::Enter(room, _) if game.dungeon.rooms[room].kind == kind)
}

fn is_left(game: &Game, player: &Player, kind: Kind) -> bool {
    let mut rooms = game.dungeon.rooms.iter().enumerate();
    rooms.any(|(index, room)| room.kind == kind && !player.has_visited(index))
}

/// Each completes "every win that it misses needs ...", beside the game that lacks it.
#[rustfmt::skip]
const MEANS: &[(&str, Change)] = &[
    ("the secret room", Change::Forbid(|game, _, step| enters(game, step, Kind::Secret))),
    ("a treasure room", Change::Forbid(|game, _, step| enters(game, step, Kind::Treasure))),
    ("the sacrifice room", Change::Forbid(|game, _, step| enters(game, step, Kind::Sacrifice))),
    ("the curse room", Change::Forbid(|game, _, step| enters(game, step, Kind::Curse))),
    ("a red potion", Change::Rules(|r| r.mistakes.no_red_potions = true)),
    ("a red potion once no normal room is left", Change::Forbid(|game, player, step| {
        step == Move::Buy(Potion::Red) && !is_left(game, player, Kind::Normal)
    })),
    ("a second visit to the shop", Change::Rules(|r| r.mistakes.one_shop_visit = true)),
    ("a bomb for a fight", Change::Rules(|r| r.mistakes.no_bomb_in_fights = true)),
    ("health for a fight", Change::Forbid(|_, _, step| matches!(step, Move::Enter(_, Some(Payment::Health))))),
    ("health for a fight while a bomb is in hand", Change::Rules(|r| r.mistakes.bombs_first = true)),
    ("a bomb for a fight while health could pay", Change::Forbid(|_, player, step| {
        matches!(step, Move::Enter(_, Some(Payment::Bomb))) && player.stats.health > 1
    })),
    ("the curse room passed by when it is first reached", Change::Rules(|r| r.mistakes.curse_at_once = true)),
    ("the curse room left out", Change::Rules(|r| r.mistakes.curse_before_boss = true)),
    ("the sacrifice room left for later, or left out", Change::Forbid(|game, player, step| {
        let mut doors = player.doors().map(|room| Move::Enter(room, None));
        player.stats.health > 2 && !enters(game, step, Kind::Sacrifice) && doors.any(|door| enters(game, door, Kind::Sacrifice))
    })),
    ("the secret room's 2 health", Change::Rules(|r| r.secret.health = 0)),
    ("the curse room's bomb", Change::Rules(|r| r.curse.bombs = 0)),
    ("the player to go down to 1 health", Change::Rules(|r| r.least_health = 2)),
    ("a free fight with exactly the required attack", Change::Rules(|r| r.fight_margin = 1)),
    ("the boss beaten with exactly 10 attack", Change::Rules(|r| r.boss_attack = 11)),
];

/// Each completes "every false win would be real if ...", beside the game in which that is so.
#[rustfmt::skip]
const LIBERTIES: &[(&str, Change)] = &[
    ("the player lived on at 0 health, or had one more", Change::Rules(|r| r.least_health = 0)),
    ("there were one more bomb", Change::Rules(|r| r.start.bombs += 1)),
    ("the secret room cost no bomb", Change::Rules(|r| r.secret_bombs = 0)),
    ("the sacrifice room took no health", Change::Rules(|r| r.sacrifice.health = 0)),
    ("the sacrifice room took only 1 health", Change::Rules(|r| r.sacrifice.health = -1)),
    ("the curse room took no attack", Change::Rules(|r| r.curse.attack = 0)),
    ("attack could not fall below 0", Change::Rules(|r| r.least_attack = 0)),
    ("the shop sold before it is reached", Change::Rules(|r| r.mistakes.shop_from_afar = true)),
    ("a devil or angel room could be walked through", Change::Rules(|r| r.mistakes.reward_walkable = true)),
    ("a fight were free with one attack too few", Change::Rules(|r| r.fight_margin = -1)),
    ("there were one more coin", Change::Rules(|r| r.start.coins += 1)),
    ("the boss took only 9 attack", Change::Rules(|r| r.boss_attack = 9)),
    ("no fight cost anything", Change::Rules(|r| r.fight_margin = -20)),
];

/// Sentences on the wins that a program misses, and on the losses that it calls wins.
pub fn notes(wrong: &[&Sample], right: &[&Sample]) -> Vec<String> {
    let note = |is_clear: bool| {
        let is_alike = |one: &&&Sample| one.trial.expected.starts_with(verdict(is_clear));
        let [wrong, right] = [wrong, right].map(|samples| {
            let alike = samples.iter().filter(is_alike);
            alike.map(|sample| &sample.history.dungeon).collect_vec()
        });
        (!wrong.is_empty()).then(|| note(is_clear, &wrong, &right))
    };
    [true, false].into_iter().filter_map(note).collect()
}

/// `wrong` and `right` are dungeons with the same true verdict, which the program gets so.
fn note(is_clear: bool, wrong: &[&Dungeon], right: &[&Dungeon]) -> String {
    // With no right verdict to set against them, whatever the wrong ones share says nothing.
    if right.is_empty() {
        return if is_clear { NO_WINS } else { NO_LOSSES }.into();
    }
    let (changes, count) = (if is_clear { MEANS } else { LIBERTIES }, wrong.len());
    let flips = |change: &Change, dungeon: &Dungeon| change.wins(dungeon) != is_clear;
    let sample = &wrong[..count.min(SAMPLE)];
    let flips_all = |change: &Change| sample.par_iter().all(|one| flips(change, one));
    let common = changes.iter().filter(|(_, change)| flips_all(change));
    let common = common.map(|(text, change)| {
        let holds: Vec<bool> = right.par_iter().map(|one| flips(change, one)).collect();
        ((text, holds.iter().filter(|&&holds| holds).count()), holds)
    });
    let best = facts::telling(common.collect(), sample.len());
    let pattern = match (is_clear, best.first()) {
        (true, None) => format!("They need no one kind of move. {NO_PATTERN}"),
        (true, Some((text, 0))) => format!("Each needs {text}; no win that it finds does."),
        (true, Some((text, others))) => {
            format!("Each needs {text}, but so do {others} of the wins that it finds. {NO_PATTERN}")
        }
        (false, None) => "No one rule left out would make them all wins.".into(),
        (false, Some((text, others))) => {
            format!("Each would be won if {text}, and so would {others} of the losses it sees.")
        }
    };
    let what = ["Lost games that it calls CLEAR", "Wins that it misses"][usize::from(is_clear)];
    format!("{what}: {count}. {pattern}")
}

/// A winning route, or how far the player can get.
pub fn walk_through(dungeon: &Dungeon) -> String {
    let rules = Rules::default();
    let game = Game::new(dungeon, &rules);
    let route = game.route_to(|player| player.has_won, |_, _| true);
    if let Some(steps) = route.and_then(|route| walk::steps(&game, route)) {
        return walk::table(&steps);
    }
    let (attack, needed) = (rules.start.attack, rules.boss_attack);
    let is_reached = |&attack: &i8| game.can_reach(|player| player.stats.attack >= attack);
    let highest = (attack..).take_while(is_reached).last().unwrap_or(attack);
    format!("No way of playing gets attack above {highest}, and the boss needs {needed}.\n")
}
