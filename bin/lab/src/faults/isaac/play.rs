//! A search with one mistake: a number is off, a move is forbidden or forced, or its memo forgets.

use Mistake::*;
use models::isaac::dungeon::{Dungeon, Kind, is_reward};
use models::isaac::play::{Game, Move, Payment, Player, Potion};
use models::isaac::proof::prove;
use models::isaac::rules::{Rules, Stats};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// What the player starts with, or what a kind of room gives, is off by so much.
    Gift(Kind, Stat, i8),
    BossNeeds(i8),
    Price(i8),
    /// Every room requires so much more attack.
    Required(i8),
    AttackAtLeast(i8),
    OneShopVisit,
    ShopFromAfar,
    RewardWalkable,
    Never(Act),
    /// A move is made only when a test has this result, or then at once.
    OnlyIf(Act, Test, bool),
    AtOnceIf(Act, Test, bool),
    /// The memo's key lacks these numbers. Each bit of the last turns one choice of order round.
    Memo(Stat, Stat, u8),
}

pub(crate) const KNOWN: [Mistake; 22] = [
    AttackAtLeast(0),
    AttackAtLeast(1),
    Gift(Kind::Start, Stat::Health, 1),
    Required(1),
    Required(-20),
    BossNeeds(11),
    Never(Act::Pay(Payment::Bomb)),
    OnlyIf(
        Act::Pay(Payment::Health),
        Test::AtLeast(Stat::Bombs, 1),
        false,
    ),
    AtOnceIf(Act::Enter(Kind::Curse), Test::IsLeft(Kind::Curse), true),
    OnlyIf(Act::Enter(Kind::Boss), Test::IsLeft(Kind::Curse), false),
    Never(Act::Enter(Kind::Curse)),
    Never(Act::Buy(Potion::Red)),
    OneShopVisit,
    ShopFromAfar,
    Never(Act::Buy(Potion::Blue)),
    Gift(Kind::Secret, Stat::Bombs, 1),
    Never(Act::Enter(Kind::Secret)),
    Gift(Kind::Secret, Stat::Health, -2),
    Never(Act::Enter(Kind::Treasure)),
    Never(Act::Enter(Kind::Sacrifice)),
    Gift(Kind::Sacrifice, Stat::Health, 2),
    RewardWalkable,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Buy(Potion),
    Pay(Payment),
    Enter(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Health,
    Attack,
    Coins,
    Bombs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    AtLeast(Stat, i8),
    IsLeft(Kind),
    IsPossible(Act),
}

fn field(stats: &mut Stats, stat: Stat) -> &mut i8 {
    match stat {
        Stat::Health => &mut stats.health,
        Stat::Attack => &mut stats.attack,
        Stat::Coins => &mut stats.coins,
        Stat::Bombs => &mut stats.bombs,
    }
}

pub fn can_clear(dungeon: &Dungeon, mistake: Mistake) -> bool {
    let (mut dungeon, mut rules) = (dungeon.clone(), Rules::STATEMENT);
    for room in &mut dungeon.rooms {
        match mistake {
            Required(more) => room.required = room.required.map(|attack| attack + more),
            RewardWalkable if is_reward(room.kind) => room.kind = Kind::Start,
            _ => {}
        }
    }
    match mistake {
        Gift(Kind::Secret, stat, by) => *field(&mut rules.secret, stat) += by,
        Gift(Kind::Treasure, stat, by) => *field(&mut rules.treasure, stat) += by,
        Gift(Kind::Sacrifice, stat, by) => *field(&mut rules.sacrifice, stat) += by,
        Gift(Kind::Curse, stat, by) => *field(&mut rules.curse, stat) += by,
        Gift(_, stat, by) => *field(&mut rules.start, stat) += by,
        BossNeeds(attack) => rules.boss_attack = attack,
        Price(coins) => rules.price = coins,
        _ => {}
    }
    // A changed game is decided as the real one is, and fewer moves win no game that is lost.
    match mistake {
        Gift(..) | BossNeeds(_) | Price(_) | Required(_) | RewardWalkable => {
            return prove(&dungeon, &rules).is_a_win();
        }
        AttackAtLeast(_) | ShopFromAfar => {}
        _ if !prove(&dungeon, &rules).is_a_win() => return false,
        _ => {}
    }
    let game = &Game::new(&dungeon, &rules);
    let mut player = game.start();
    player.can_shop = mistake == ShopFromAfar && dungeon.has(Kind::Shop);
    let met = FxHashSet::default();
    Search { game, mistake, met }.wins(player)
}

struct Search<'a> {
    game: &'a Game<'a>,
    mistake: Mistake,
    met: FxHashSet<Player>,
}

impl Search<'_> {
    fn wins(&mut self, player: Player) -> bool {
        let mut key = player;
        if let Memo(one, other, _) = self.mistake {
            *field(&mut key.stats, one) = 0;
            *field(&mut key.stats, other) = 0;
        }
        if player.has_won || !self.met.insert(key) {
            return player.has_won;
        }
        let mut moves = self.moves(&player).into_iter();
        moves.any(|(_, next)| self.wins(next))
    }

    /// Each that is tried, and the position after it.
    fn moves(&self, player: &Player) -> Vec<(Act, Player)> {
        let rooms = &self.game.dungeon.rooms;
        let after = |step: Move| {
            let mut next = self.game.play(*player, step)?;
            let act = match step {
                Move::Buy(potion) => Act::Buy(potion),
                Move::Enter(_, Some(payment)) => Act::Pay(payment),
                Move::Enter(room, None) => Act::Enter(rooms[room].kind),
            };
            match self.mistake {
                AttackAtLeast(least) => next.stats.attack = next.stats.attack.max(least),
                OneShopVisit => next.can_shop = matches!(act, Act::Buy(_) | Act::Enter(Kind::Shop)),
                _ => {}
            }
            Some((act, next))
        };
        let mut moves = Vec::from_iter(self.game.moves(player).into_iter().filter_map(after));
        let passes = |test: Test| match test {
            Test::AtLeast(stat, least) => *field(&mut { player.stats }, stat) >= least,
            Test::IsPossible(act) => moves.iter().any(|one| one.0 == act),
            Test::IsLeft(kind) => {
                (0..rooms.len()).any(|room| rooms[room].kind == kind && !player.has_visited(room))
            }
        };
        match self.mistake {
            Never(act) => moves.retain(|one| one.0 != act),
            OnlyIf(act, test, so) if passes(test) != so => moves.retain(|one| one.0 != act),
            AtOnceIf(act, test, so) if passes(test) == so && passes(Test::IsPossible(act)) => {
                moves.retain(|one| one.0 == act)
            }
            Memo(.., order) => reorder(&mut moves, order),
            _ => {}
        }
        moves
    }
}

fn reorder(moves: &mut [(Act, Player)], order: u8) {
    let bit = |place: u8| order >> place & 1 == 1;
    if bit(0) {
        moves.reverse();
    }
    moves.sort_by_key(|&(act, _)| match act {
        Act::Buy(potion) => (bit(1), (potion == Potion::Red) != bit(2)),
        Act::Pay(payment) => (!bit(1), (payment == Payment::Health) != bit(3)),
        Act::Enter(_) => (!bit(1), false),
    });
}
