//! A dungeon's verdict by the cheapest of three proofs, none of which prunes a search.

use super::bits::{bits, members};
use super::dungeon::{Dungeon, Kind};
use super::play::{Game, Move, Payment, Player, Potion};
use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Lost: all the attack and coins in the dungeon do not add up to the boss's attack.
    Sum,
    /// Won: a route that was chosen greedily wins when it is played.
    GreedyRoute,
    /// Won: the search of every move in every position comes upon a route that wins.
    SearchedRoute,
    /// Lost: that search finds none.
    Exhaustion,
}

impl Proof {
    pub fn is_a_win(self) -> bool {
        matches!(self, Proof::GreedyRoute | Proof::SearchedRoute)
    }
}

pub fn prove(dungeon: &Dungeon, rules: &Rules) -> Proof {
    if all_attack(dungeon, rules) < rules.boss_attack {
        return Proof::Sum;
    }
    let game = Game::new(dungeon, rules);
    if Greedy::new(&game).wins() {
        Proof::GreedyRoute
    } else if game.can_clear() {
        Proof::SearchedRoute
    } else {
        Proof::Exhaustion
    }
}

/// The attack of a player who enters every room for nothing and buys only blue potions. The curse
/// room alone takes attack away, so the sum is made with it and without it.
fn all_attack(dungeon: &Dungeon, rules: &Rules) -> i8 {
    let mut counts = [0; 10];
    for room in &dungeon.rooms {
        counts[room.kind as usize] += 1;
    }
    let count = |kind: Kind| -> i8 { counts[kind as usize] };
    let mut attack = rules.start.attack;
    let mut coins = rules.start.coins;
    for (kind, gain) in [
        (Kind::Normal, rules.normal),
        (Kind::Secret, rules.secret),
        (Kind::Treasure, rules.treasure),
        (Kind::Sacrifice, rules.sacrifice),
    ] {
        let rooms = count(kind);
        attack += rooms * gain.attack;
        coins += rooms * gain.coins;
    }
    let shops = count(Kind::Shop);
    let total = |attack: i8, coins: i8| attack + shops * (coins / rules.price);
    let curses = count(Kind::Curse);
    let with_curse = total(
        attack + curses * rules.curse.attack,
        coins + curses * rules.curse.coins,
    );
    total(attack, coins).max(with_curse)
}

/// A player who never looks back. Its taste proves nothing: each move goes through
/// `Game::attempt`, so a win is a win under the literal rules however it was found.
struct Greedy<'a> {
    game: &'a Game<'a>,
    player: Player,
    /// Sets of rooms, with one bit for each.
    of_kind: [u32; 10],
    too_hard: u32,
    /// A rough value of each room with what lies behind it.
    promise: [i16; 32],
}

impl<'a> Greedy<'a> {
    fn new(game: &'a Game<'a>) -> Greedy<'a> {
        let (mut of_kind, mut promise) = ([0; 10], [0; 32]);
        // Rooms further from the start are younger.
        for (index, room) in game.dungeon.rooms.iter().enumerate().skip(1).rev() {
            of_kind[room.kind as usize] |= 1 << index;
            promise[index] +=
                PROMISE[room.kind as usize] - i16::from(room.required.unwrap_or(0) / 2);
            promise[game.parent(index) % 32] += promise[index].max(0);
        }
        let mut greedy = Greedy {
            game,
            player: game.start(),
            of_kind,
            too_hard: 0,
            promise,
        };
        greedy.look_around();
        greedy
    }

    fn wins(mut self) -> bool {
        loop {
            self.enter_free_fights();
            if self.player.stats.attack >= self.game.rules.boss_attack && self.enter(Kind::Boss) {
                return self.player.has_won;
            }
            let grew = self.enter(Kind::Treasure)
                | self.enter(Kind::Secret)
                | self.enter(Kind::Shop)
                | self.buy_attack();
            if grew || self.enter(Kind::Sacrifice) {
                self.look_around();
            } else if self.pay_for_a_fight() {
                continue;
            } else if self.enter(Kind::Curse) {
                self.look_around();
            } else {
                return false;
            }
        }
    }

    fn look_around(&mut self) {
        let rooms = 0..self.game.dungeon.rooms.len();
        self.too_hard = bits(rooms.map(|room| self.game.is_too_hard(room, &self.player)));
    }

    fn doors(&self, kind: Kind) -> u32 {
        self.of_kind[kind as usize] & self.player.within_reach & !self.player.visited
    }

    #[inline(always)]
    fn make(&mut self, step: Move) -> bool {
        let next = self.game.attempt(self.player, step);
        self.player = next.unwrap_or(self.player);
        next.is_some()
    }

    fn enter_free_fights(&mut self) {
        while let Some(room) = members(self.doors(Kind::Normal) & !self.too_hard).next()
            && self.make(Move::Enter(room, None))
        {}
    }

    #[inline(always)]
    fn enter(&mut self, kind: Kind) -> bool {
        let door = members(self.doors(kind)).next();
        door.is_some_and(|room| self.make(Move::Enter(room, None)))
    }

    fn buy_attack(&mut self) -> bool {
        let mut bought = false;
        while self.make(Move::Buy(Potion::Blue)) {
            bought = true;
        }
        bought
    }

    /// The fight with the most behind it. One bomb is kept for the secret room while health lasts.
    fn pay_for_a_fight(&mut self) -> bool {
        let fights = members(self.doors(Kind::Normal));
        let Some(room) = fights.max_by_key(|&room| self.promise[room]) else {
            return false;
        };
        let payments = if self.player.stats.bombs > 1 {
            [Payment::Bomb, Payment::Health]
        } else {
            [Payment::Health, Payment::Bomb]
        };
        let mut payments = payments.into_iter();
        payments.any(|payment| self.make(Move::Enter(room, Some(payment))))
    }
}

/// What each kind of room is worth to a greedy player.
const PROMISE: [i16; 10] = {
    let mut worth = [0; 10];
    worth[Kind::Shop as usize] = 24;
    worth[Kind::Secret as usize] = 20;
    worth[Kind::Sacrifice as usize] = 10;
    worth[Kind::Treasure as usize] = 8;
    worth[Kind::Normal as usize] = 1;
    worth
};
