//! The rules of play, and a search that tries every move in every position.

use super::bits::members;
use super::dungeon::{Dungeon, Grid, Kind, SIDES, is_reward, moved};
use super::rules::{Rules, Stats};
use rustc_hash::FxHashSet;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Payment {
    Health,
    Bomb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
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
    pub visited: u32,
    /// Likewise, the rooms adjacent to a visited one.
    pub within_reach: u32,
    pub can_shop: bool,
    pub has_won: bool,
    pub stats: Stats,
}

impl Player {
    pub fn has_visited(&self, room: usize) -> bool {
        self.visited & (1 << room) != 0
    }

    /// The unvisited rooms adjacent to a visited one.
    pub fn doors(&self) -> impl Iterator<Item = usize> + use<> {
        members(self.within_reach & !self.visited)
    }
}

pub struct Game<'a> {
    pub dungeon: &'a Dungeon,
    pub rules: &'a Rules,
    /// For each room, one bit for each room adjacent to it.
    neighbours: Vec<u32>,
}

impl<'a> Game<'a> {
    pub fn new(dungeon: &'a Dungeon, rules: &'a Rules) -> Game<'a> {
        let mut bit_at = Grid::<u32>::default();
        for (index, room) in dungeon.rooms.iter().enumerate() {
            bit_at[room.at] = 1 << index;
        }
        let around = |at| SIDES.iter().map(|&side| bit_at[moved(at, side)]).sum();
        let neighbours = dungeon.rooms.iter().map(|room| around(room.at)).collect();
        Game {
            dungeon,
            rules,
            neighbours,
        }
    }

    pub fn start(&self) -> Player {
        Player {
            visited: 1,
            within_reach: self.neighbours[0],
            can_shop: false,
            has_won: false,
            stats: self.rules.start,
        }
    }

    /// The room from which one other than the start was built: its oldest neighbour.
    pub fn parent(&self, room: usize) -> usize {
        self.neighbours[room].trailing_zeros() as usize
    }

    /// Every move that the player may attempt, fatal and unaffordable ones included.
    pub fn moves(&self, player: &Player) -> Vec<Move> {
        let mut moves = Vec::with_capacity(24);
        if player.can_shop {
            moves.push(Move::Buy(Potion::Blue));
            moves.push(Move::Buy(Potion::Red));
        }
        for room in player.doors() {
            let payments = [None, Some(Payment::Bomb), Some(Payment::Health)];
            moves.extend(payments.map(|payment| Move::Enter(room, payment)));
        }
        moves.retain(|&step| self.allows(player, step));
        moves
    }

    /// Whether the player may attempt a move.
    #[inline(always)]
    pub fn allows(&self, player: &Player, step: Move) -> bool {
        let Move::Enter(index, payment) = step else {
            return player.can_shop;
        };
        let is_closed = is_reward(self.dungeon.rooms[index].kind);
        if is_closed || player.has_visited(index) || player.within_reach & (1 << index) == 0 {
            return false;
        }
        payment.is_some() == self.is_too_hard(index, player)
    }

    /// Whether a room holds a fight that costs the player something.
    pub fn is_too_hard(&self, room: usize, player: &Player) -> bool {
        let required = self.dungeon.rooms[room].required;
        required.is_some_and(|required| player.stats.attack < required)
    }

    /// The position after a move; `None` unless it is allowed, affordable and survived.
    #[inline(always)]
    pub fn attempt(&self, player: Player, step: Move) -> Option<Player> {
        if player.has_won || !self.allows(&player, step) {
            return None;
        }
        self.play(player, step)
    }

    /// The position after one of `moves`; `None` if it is fatal or unaffordable.
    #[inline(always)]
    pub fn play(&self, mut player: Player, step: Move) -> Option<Player> {
        let rules = self.rules;
        let (mut cost, mut gain) = (Stats::default(), Stats::default());
        match step {
            Move::Buy(Potion::Red) => (cost.coins, gain.health) = (-rules.price, 1),
            Move::Buy(Potion::Blue) => (cost.coins, gain.attack) = (-rules.price, 1),
            Move::Enter(room, payment) => {
                let kind = self.dungeon.rooms[room].kind;
                player.visited |= 1 << room;
                player.within_reach |= self.neighbours[room];
                player.can_shop |= kind == Kind::Shop;
                player.has_won = kind == Kind::Boss && player.stats.attack >= rules.boss_attack;
                match (kind, payment) {
                    (Kind::Boss, _) if !player.has_won => return None,
                    (_, Some(Payment::Health)) => (cost.health, gain) = (-1, rules.normal),
                    (_, Some(Payment::Bomb)) => (cost.bombs, gain) = (-1, rules.normal),
                    (Kind::Normal, _) => gain = rules.normal,
                    (Kind::Secret, _) => gain = rules.secret,
                    (Kind::Treasure, _) => gain = rules.treasure,
                    (Kind::Sacrifice, _) => gain = rules.sacrifice,
                    (Kind::Curse, _) => gain = rules.curse,
                    _ => {}
                }
            }
        }
        player.stats = changed(changed(player.stats, cost)?, gain)?;
        Some(player)
    }

    /// The position after each move of a route; `None` unless every move is legal and the last one wins.
    pub fn replay_win(&self, route: &[Move]) -> Option<Vec<Player>> {
        let mut player = self.start();
        let after = |step: &Move| {
            player = self.attempt(player, *step)?;
            Some(player)
        };
        let players: Option<Vec<Player>> = route.iter().map(after).collect();
        players.filter(|_| player.has_won)
    }

    /// Whether any sequence of moves leads to a position that passes the test.
    pub fn can_reach(&self, test: impl Fn(&Player) -> bool) -> bool {
        self.route_to(test).is_some()
    }

    pub fn can_clear(&self) -> bool {
        self.can_reach(|player| player.has_won)
    }

    /// Moves that lead to such a position.
    pub fn route_to(&self, test: impl Fn(&Player) -> bool) -> Option<Vec<Move>> {
        let mut route = self.search(self.start(), &test, &mut FxHashSet::default())?;
        route.reverse();
        Some(route)
    }

    /// The route comes back with its last move first.
    fn search(
        &self,
        player: Player,
        test: &impl Fn(&Player) -> bool,
        met: &mut FxHashSet<Player>,
    ) -> Option<Vec<Move>> {
        if test(&player) {
            return Some(Vec::new());
        }
        for step in self.moves(&player) {
            if let Some(next) = self.play(player, step)
                && met.insert(next)
                && let Some(mut route) = self.search(next, test, met)
            {
                route.push(step);
                return Some(route);
            }
        }
        None
    }
}

/// `None` if the player dies, or would owe coins or bombs. No rule keeps attack from falling below 0.
fn changed(stats: Stats, change: Stats) -> Option<Stats> {
    let stats = Stats {
        health: stats.health + change.health,
        attack: stats.attack + change.attack,
        coins: stats.coins + change.coins,
        bombs: stats.bombs + change.bombs,
    };
    (stats.health > 0 && stats.coins >= 0 && stats.bombs >= 0).then_some(stats)
}
