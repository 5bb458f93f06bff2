//! Searches with one fault: a move allowed or forced under a condition, a memo that lacks a field,
//! a number off by one. The first two run on the graph of a game's positions, which is built once.

use itertools::{Itertools, iproduct};
use models::isaac::dungeon::{Dungeon, Kind};
use models::isaac::play::{Game, Move, Payment, Player, Potion};
use models::isaac::rules::{Rules, Stats};
use models::isaac::settle::{Argument, settle};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Act {
    Buy(Potion),
    Pay(Payment),
    Enter(Kind),
}

#[derive(Clone, Copy, Debug)]
enum Stat {
    Health,
    Attack,
    Coins,
    Bombs,
}

const STATS: [Stat; 4] = [Stat::Health, Stat::Attack, Stat::Coins, Stat::Bombs];

fn field(stats: &mut Stats, stat: Stat) -> &mut i8 {
    match stat {
        Stat::Health => &mut stats.health,
        Stat::Attack => &mut stats.attack,
        Stat::Coins => &mut stats.coins,
        Stat::Bombs => &mut stats.bombs,
    }
}

#[derive(Clone, Copy, Debug)]
enum Test {
    AtLeast(Stat, i8),
    IsLeft(Kind),
    IsPossible(Act),
}

/// What a memo's key leaves out, or blurs.
#[derive(Clone, Copy, Debug)]
enum Forgets {
    Stat(Stat),
    Pair(Stat, Stat),
    HealthOrBombs,
    WhichRooms,
    AllButRooms,
}

#[derive(Clone, Copy, Debug)]
enum Mistake {
    OnlyIf(Act, Test, bool),
    AtOnceIf(Act, Test, bool),
    /// Of the moves of this sort, only that into the oldest or the youngest room is tried.
    OneDoor(Act, bool),
    /// With one of several orders of moves.
    Memo(Forgets, u8),
}

struct Node {
    player: Player,
    /// Each legal move, and the node that it leads to.
    edges: Vec<(Act, usize)>,
    can_win: bool,
}

struct Graph<'a> {
    game: &'a Game<'a>,
    nodes: Vec<Node>,
    index: FxHashMap<Player, usize>,
}

impl Graph<'_> {
    /// Attack 10 counts as a win, as most solutions have it.
    fn add(&mut self, player: Player) -> usize {
        if let Some(&node) = self.index.get(&player) {
            return node;
        }
        let (game, mut edges) = (self.game, Vec::new());
        let has_won = player.stats.attack >= game.rules.boss_attack;
        for step in game.moves(&player).into_iter().filter(|_| !has_won) {
            let act = match step {
                Move::Buy(potion) => Act::Buy(potion),
                Move::Enter(_, Some(payment)) => Act::Pay(payment),
                Move::Enter(room, None) => Act::Enter(game.dungeon.rooms[room].kind),
            };
            edges.extend(game.play(player, step).map(|next| (act, self.add(next))));
        }
        let can_win = has_won || edges.iter().any(|&(_, next)| self.nodes[next].can_win);
        self.index.insert(player, self.nodes.len());
        self.nodes.push(Node {
            player,
            edges,
            can_win,
        });
        self.nodes.len() - 1
    }

    fn passes(&self, node: &Node, test: Test) -> bool {
        match test {
            Test::AtLeast(stat, least) => *field(&mut { node.player.stats }, stat) >= least,
            Test::IsPossible(act) => node.edges.iter().any(|edge| edge.0 == act),
            Test::IsLeft(kind) => {
                let mut rooms = self.game.dungeon.rooms.iter().enumerate();
                rooms.any(|(index, room)| room.kind == kind && !node.player.has_visited(index))
            }
        }
    }

    fn wins(&self, node: usize, fault: Mistake, met: &mut FxHashSet<(u32, Stats)>) -> bool {
        let node = &self.nodes[node];
        if node.edges.is_empty() {
            return node.can_win;
        }
        // A search that remembers rightly gains nothing from positions that cannot win.
        let forgets = if let Mistake::Memo(forgets, _) = fault {
            Some(forgets)
        } else {
            None
        };
        if !(node.can_win || forgets.is_some()) || !met.insert(key(node.player, forgets)) {
            return false;
        }
        let mut edges = node.edges.clone();
        match fault {
            Mistake::OnlyIf(act, test, so) if self.passes(node, test) != so => {
                edges.retain(|edge| edge.0 != act);
            }
            Mistake::AtOnceIf(act, test, so)
                if self.passes(node, test) == so && self.passes(node, Test::IsPossible(act)) =>
            {
                edges.retain(|edge| edge.0 == act);
            }
            Mistake::OneDoor(act, youngest) => {
                let mut doors = edges.iter().filter(|edge| edge.0 == act).copied();
                let door = if youngest {
                    doors.next_back()
                } else {
                    doors.next()
                };
                edges.retain(|edge| edge.0 != act || Some(*edge) == door);
            }
            Mistake::Memo(_, order) => reorder(&mut edges, order),
            _ => {}
        }
        edges
            .into_iter()
            .any(|(_, next)| self.wins(next, fault, met))
    }
}

/// Each bit of `order` turns one choice round.
fn reorder(edges: &mut [(Act, usize)], order: u8) {
    let bit = |place: u8| order >> place & 1 == 1;
    if bit(0) {
        edges.reverse();
    }
    edges.sort_by_key(|&(act, _)| match act {
        Act::Buy(potion) => (bit(1), Reverse((potion == Potion::Red) == bit(2))),
        Act::Pay(payment) => (!bit(1), Reverse((payment == Payment::Health) == bit(3))),
        Act::Enter(_) => (!bit(1), Reverse(true)),
    });
}

fn key(player: Player, forgets: Option<Forgets>) -> (u32, Stats) {
    let (mut rooms, mut stats) = (player.visited, player.stats);
    match forgets {
        Some(Forgets::Stat(stat)) => *field(&mut stats, stat) = 0,
        Some(Forgets::Pair(one, other)) => {
            *field(&mut stats, one) = 0;
            *field(&mut stats, other) = 0;
        }
        Some(Forgets::HealthOrBombs) => stats.health += std::mem::take(&mut stats.bombs),
        Some(Forgets::WhichRooms) => rooms = rooms.count_ones(),
        Some(Forgets::AllButRooms) => {
            stats = Stats {
                coins: stats.coins / 2,
                ..Stats::default()
            }
        }
        None => {}
    }
    (rooms, stats)
}

pub struct Variants {
    faults: Vec<Mistake>,
    rules: Vec<(String, Rules)>,
}

impl Variants {
    pub fn new() -> Variants {
        use Kind::{Curse, Normal, Sacrifice, Secret, Shop, Treasure};
        let choices = [
            Act::Buy(Potion::Red),
            Act::Buy(Potion::Blue),
            Act::Pay(Payment::Health),
            Act::Pay(Payment::Bomb),
            Act::Enter(Secret),
            Act::Enter(Sacrifice),
            Act::Enter(Curse),
        ];
        let thresholds = [
            (Stat::Health, &[2, 3, 4, 5][..]),
            (Stat::Attack, &[2, 4, 7]),
            (Stat::Coins, &[2, 4]),
            (Stat::Bombs, &[1, 2]),
        ];
        let mut tests = Vec::new();
        for (stat, values) in thresholds {
            tests.extend(values.iter().map(|&least| Test::AtLeast(stat, least)));
        }
        tests.extend([Normal, Secret, Treasure, Shop, Sacrifice, Curse].map(Test::IsLeft));
        tests.extend([Act::Enter(Normal), choices[1], choices[2]].map(Test::IsPossible));

        let conditional = || iproduct!(choices, tests.clone(), [true, false]);
        let mut faults = conditional()
            .map(|(act, test, so)| Mistake::OnlyIf(act, test, so))
            .collect_vec();
        faults.extend(conditional().map(|(act, test, so)| Mistake::AtOnceIf(act, test, so)));
        let doors = iproduct!([choices[2], choices[3]], [true, false]);
        faults.extend(doors.map(|(act, youngest)| Mistake::OneDoor(act, youngest)));
        let mut forgets = vec![
            Forgets::HealthOrBombs,
            Forgets::WhichRooms,
            Forgets::AllButRooms,
        ];
        forgets.extend(STATS.map(Forgets::Stat));
        forgets.extend(
            STATS
                .into_iter()
                .tuple_combinations()
                .map(|(a, b)| Forgets::Pair(a, b)),
        );
        faults.extend(
            iproduct!(forgets, 0..16).map(|(forgets, order)| Mistake::Memo(forgets, order)),
        );
        Variants {
            faults,
            rules: changed_rules(),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        let faults = self.faults.iter().map(|fault| format!("{fault:?}"));
        faults.chain(self.rules.iter().map(|(name, _)| name.clone()))
    }

    pub fn are_wrong(&self, dungeon: &Dungeon) -> Vec<bool> {
        let rules = Rules::default();
        let argument = settle(dungeon, &rules);
        // These faults can only miss a win. With three points of health to spare the graph is
        // huge, so such a game is not searched, and counts as showing none of them.
        let mut poorer = Rules::default();
        poorer.start.health -= 3;
        let mut wrong = vec![false; self.faults.len()];
        if argument.is_a_win() && !matches!(settle(dungeon, &poorer), Argument::GreedyRoute) {
            let game = &Game::new(dungeon, &rules);
            let (nodes, index) = Default::default();
            let mut graph = Graph { game, nodes, index };
            let start = graph.add(game.start());
            let misses = |&fault: &Mistake| !graph.wins(start, fault, &mut FxHashSet::default());
            wrong = self.faults.iter().map(misses).collect();
        }
        let differs =
            |(_, rules): &(String, Rules)| settle(dungeon, rules).is_a_win() != argument.is_a_win();
        wrong.extend(self.rules.iter().map(differs));
        wrong
    }
}

fn changed_rules() -> Vec<(String, Rules)> {
    type Part = fn(&mut Rules) -> &mut Stats;
    let parts: [(&str, Part); 5] = [
        ("start", |r| &mut r.start),
        ("secret", |r| &mut r.secret),
        ("treasure", |r| &mut r.treasure),
        ("sacrifice", |r| &mut r.sacrifice),
        ("curse", |r| &mut r.curse),
    ];
    let mut all = Vec::new();
    for ((name, part), stat, by) in iproduct!(parts, STATS, [-1, 1]) {
        let mut rules = Rules::default();
        let number = field(part(&mut rules), stat);
        if *number != 0 {
            *number += by;
            all.push((format!("{name}'s {stat:?} {by:+}"), rules));
        }
    }
    type Number = fn(&mut Rules) -> &mut i8;
    let numbers: [(&str, Number); 5] = [
        ("least health", |r| &mut r.least_health),
        ("required attack", |r| &mut r.fight_margin),
        ("boss", |r| &mut r.boss_attack),
        ("price", |r| &mut r.price),
        ("secret's bomb", |r| &mut r.secret_bombs),
    ];
    for ((name, number), by) in iproduct!(numbers, [-1, 1]) {
        let mut rules = Rules::default();
        *number(&mut rules) += by;
        all.push((format!("{name} {by:+}"), rules));
    }
    all
}
