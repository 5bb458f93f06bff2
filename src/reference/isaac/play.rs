//! The rules of play, and a search that tries every move in every position.

use super::dungeon::{Dungeon, Kind, adjacent};
use super::rules::{Rules, Stats};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment {
    Health,
    Bomb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Potion {
    Red,
    Blue,
}

/// Walking through visited rooms changes nothing, so only first entries and purchases are moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A room by its index, and what its fight costs if it costs anything.
    Enter(usize, Option<Payment>),
    Buy(Potion),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    /// One bit for each room.
    visited: u32,
    can_shop: bool,
    pub has_won: bool,
    pub stats: Stats,
}

impl Player {
    pub fn has_visited(&self, room: usize) -> bool {
        self.visited & (1 << room) != 0
    }
}

pub struct Game<'a> {
    dungeon: &'a Dungeon,
    rules: &'a Rules,
    /// For each room, the rooms adjacent to it.
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Game<'a> {
    pub fn new(dungeon: &'a Dungeon, rules: &'a Rules) -> Game<'a> {
        let rooms = &dungeon.rooms;
        let around = |at| {
            (0..rooms.len())
                .filter(|&other| adjacent(at, rooms[other].at))
                .collect()
        };
        Game {
            dungeon,
            rules,
            neighbours: rooms.iter().map(|room| around(room.at)).collect(),
        }
    }

    pub fn start(&self) -> Player {
        let can_shop = self.rules.slips.shop_from_afar && self.dungeon.has(Kind::Shop);
        Player {
            visited: 1,
            can_shop,
            has_won: false,
            stats: self.rules.start,
        }
    }

    /// Every move that the player may attempt, fatal and unaffordable ones included.
    pub fn moves(&self, player: &Player) -> Vec<Move> {
        let (rules, slips) = (self.rules, &self.rules.slips);
        let mut moves = Vec::with_capacity(32);
        if player.can_shop {
            moves.push(Move::Buy(Potion::Blue));
            moves.extend((!slips.no_red_potions).then_some(Move::Buy(Potion::Red)));
        }
        for (index, room) in self.dungeon.rooms.iter().enumerate() {
            if player.has_visited(index)
                || !self.neighbours[index]
                    .iter()
                    .any(|&other| player.has_visited(other))
            {
                continue;
            }
            match room.kind {
                Kind::Devil | Kind::Angel if !slips.reward_walkable => {}
                Kind::Curse if slips.curse_at_once => return vec![Move::Enter(index, None)],
                Kind::Normal(required) if player.stats.attack < required + rules.fight_margin => {
                    if !slips.no_bomb_in_fights {
                        moves.push(Move::Enter(index, Some(Payment::Bomb)));
                    }
                    if !(slips.bombs_first && player.stats.bombs > 0) {
                        moves.push(Move::Enter(index, Some(Payment::Health)));
                    }
                }
                _ => moves.push(Move::Enter(index, None)),
            }
        }
        moves
    }

    /// The position after one of `moves`; `None` if it is fatal or unaffordable.
    pub fn play(&self, mut player: Player, step: Move) -> Option<Player> {
        let (rules, none) = (self.rules, Stats::default());
        let (cost, gain) = match step {
            Move::Buy(Potion::Red) => (
                Stats {
                    coins: -rules.price,
                    ..none
                },
                Stats { health: 1, ..none },
            ),
            Move::Buy(Potion::Blue) => (
                Stats {
                    coins: -rules.price,
                    ..none
                },
                Stats { attack: 1, ..none },
            ),
            Move::Enter(room, payment) => {
                let kind = self.dungeon.rooms[room].kind;
                player.visited |= 1 << room;
                player.can_shop =
                    kind == Kind::Shop || (player.can_shop && !rules.slips.one_shop_visit);
                player.has_won = kind == Kind::Boss && self.beats_boss(&player);
                match (kind, payment) {
                    (Kind::Boss, _) if !player.has_won => return None,
                    (_, Some(Payment::Health)) => (Stats { health: -1, ..none }, rules.normal),
                    (_, Some(Payment::Bomb)) => (Stats { bombs: -1, ..none }, rules.normal),
                    (Kind::Normal(_), _) => (none, rules.normal),
                    (Kind::Secret, _) => (
                        Stats {
                            bombs: -rules.secret_bombs,
                            ..none
                        },
                        rules.secret,
                    ),
                    (Kind::Treasure, _) => (none, rules.treasure),
                    (Kind::Sacrifice, _) => (none, rules.sacrifice),
                    (Kind::Curse, _) => (none, rules.curse),
                    _ => (none, none),
                }
            }
        };
        player.stats = self.changed(self.changed(player.stats, cost)?, gain)?;
        Some(player)
    }

    fn beats_boss(&self, player: &Player) -> bool {
        let mut rooms = self.dungeon.rooms.iter().enumerate();
        let curse_is_left =
            rooms.any(|(index, room)| room.kind == Kind::Curse && !player.has_visited(index));
        player.stats.attack >= self.rules.boss_attack
            && !(self.rules.slips.curse_before_boss && curse_is_left)
    }

    fn changed(&self, stats: Stats, change: Stats) -> Option<Stats> {
        let stats = Stats {
            health: stats.health + change.health,
            attack: (stats.attack + change.attack).max(self.rules.least_attack),
            coins: stats.coins + change.coins,
            bombs: stats.bombs + change.bombs,
        };
        (stats.health >= self.rules.least_health && stats.coins >= 0 && stats.bombs >= 0)
            .then_some(stats)
    }

    /// The position after each move of a route; `None` unless every move is legal and the last one wins.
    pub fn replay_win(&self, route: &[Move]) -> Option<Vec<Player>> {
        let mut player = self.start();
        let after = |step: &Move| {
            let legal = !player.has_won && self.moves(&player).contains(step);
            player = legal.then(|| self.play(player, *step))??;
            Some(player)
        };
        route
            .iter()
            .map(after)
            .collect::<Option<_>>()
            .filter(|_| player.has_won)
    }

    /// Whether any sequence of moves leads to a position that passes the test.
    pub fn can_reach(&self, test: impl Fn(&Player) -> bool) -> bool {
        self.search(self.start(), &test, &mut FxHashSet::default())
    }

    pub fn can_clear(&self) -> bool {
        self.can_reach(|player| player.has_won)
    }

    fn search(
        &self,
        player: Player,
        test: &impl Fn(&Player) -> bool,
        met: &mut FxHashSet<Player>,
    ) -> bool {
        test(&player)
            || self
                .moves(&player)
                .into_iter()
                .filter_map(|step| self.play(player, step))
                .any(|next| met.insert(next) && self.search(next, test, met))
    }
}
