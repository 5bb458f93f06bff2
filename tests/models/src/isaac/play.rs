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
            can_shop: self.rules.mistakes.shop_from_afar && self.dungeon.has(Kind::Shop),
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
        let mistakes = &self.rules.mistakes;
        if mistakes.curse_at_once {
            let is_curse = |&door: &usize| self.dungeon.rooms[door].kind == Kind::Curse;
            if let Some(curse) = player.doors().find(is_curse) {
                return step == Move::Enter(curse, None);
            }
        }
        let (index, payment) = match step {
            Move::Buy(Potion::Blue) => return player.can_shop,
            Move::Buy(Potion::Red) => return player.can_shop && !mistakes.no_red_potions,
            Move::Enter(index, payment) => (index, payment),
        };
        let is_closed = is_reward(self.dungeon.rooms[index].kind) && !mistakes.reward_walkable;
        if is_closed || player.has_visited(index) || player.within_reach & (1 << index) == 0 {
            return false;
        }
        let must_pay = self.is_too_hard(index, player);
        match payment {
            None => !must_pay,
            Some(Payment::Bomb) => must_pay && !mistakes.no_bomb_in_fights,
            Some(Payment::Health) => must_pay && !(mistakes.bombs_first && player.stats.bombs > 0),
        }
    }

    /// Whether a room holds a fight that costs the player something.
    pub fn is_too_hard(&self, room: usize, player: &Player) -> bool {
        let required = self.dungeon.rooms[room].required;
        required.is_some_and(|required| player.stats.attack < required + self.rules.fight_margin)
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
                player.can_shop =
                    kind == Kind::Shop || (player.can_shop && !rules.mistakes.one_shop_visit);
                player.has_won = kind == Kind::Boss && self.beats_boss(&player);
                match (kind, payment) {
                    (Kind::Boss, _) if !player.has_won => return None,
                    (_, Some(Payment::Health)) => (cost.health, gain) = (-1, rules.normal),
                    (_, Some(Payment::Bomb)) => (cost.bombs, gain) = (-1, rules.normal),
                    (Kind::Normal, _) => gain = rules.normal,
                    (Kind::Secret, _) => (cost.bombs, gain) = (-rules.secret_bombs, rules.secret),
                    (Kind::Treasure, _) => gain = rules.treasure,
                    (Kind::Sacrifice, _) => gain = rules.sacrifice,
                    (Kind::Curse, _) => gain = rules.curse,
                    _ => {}
                }
            }
        }
        player.stats = self.changed(self.changed(player.stats, cost)?, gain)?;
        Some(player)
    }

    fn beats_boss(&self, player: &Player) -> bool {
        let mut rooms = self.dungeon.rooms.iter().enumerate();
        let curse_is_left =
            rooms.any(|(index, room)| room.kind == Kind::Curse && !player.has_visited(index));
        player.stats.attack >= self.rules.boss_attack
            && !(self.rules.mistakes.curse_before_boss && curse_is_left)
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
            player = self.attempt(player, *step)?;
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
        self.route_to(test, |_, _| true).is_some()
    }

    pub fn can_clear(&self) -> bool {
        self.can_reach(|player| player.has_won)
    }

    /// Moves that lead to such a position, each of which `may_make` permits.
    pub fn route_to(
        &self,
        test: impl Fn(&Player) -> bool,
        may_make: impl Fn(&Player, Move) -> bool,
    ) -> Option<Vec<Move>> {
        let met = &mut FxHashSet::default();
        let mut route = self.search(self.start(), &test, &may_make, met)?;
        route.reverse();
        Some(route)
    }

    /// The route comes back with its last move first.
    fn search(
        &self,
        player: Player,
        test: &impl Fn(&Player) -> bool,
        may_make: &impl Fn(&Player, Move) -> bool,
        met: &mut FxHashSet<Player>,
    ) -> Option<Vec<Move>> {
        if test(&player) {
            return Some(Vec::new());
        }
        for step in self.moves(&player) {
            if let Some(next) = self.play(player, step)
                && may_make(&player, step)
                && met.insert(next)
                && let Some(mut route) = self.search(next, test, may_make, met)
            {
                route.push(step);
                return Some(route);
            }
        }
        None
    }
}
