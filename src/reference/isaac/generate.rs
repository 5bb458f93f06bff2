//! The statement's three stages of generation, sentence by sentence.

use super::dungeon::{Dungeon, Kind, Room, START, adjacent, inside, moved};
use super::random::{Dice, Draw};
use super::rules::{Position, Rules};
use std::collections::VecDeque;

const BOARD: (Position, Position) = ((0, 0), (8, 8));

/// A misreading can draw in step with the generator's low bits, and miss the last legal cell for ever.
const HOPELESS_DRAWS: usize = 100_000;

/// The dungeon, unless generation never ends, and every draw up to that point.
pub fn generate(seed: u64, rules: &Rules) -> (Option<Dungeon>, Vec<Draw>) {
    let mut dice = Dice::new(seed, rules);
    let n = dice.rand_int(10, 20, "N") as usize;
    let dungeon = lay_out(n, rules, &mut dice).and_then(|room| furnish(n, &room, rules, &mut dice));
    (dungeon, dice.draws)
}

fn touching(room: &[Position], cell: Position) -> usize {
    room.iter().filter(|&&other| adjacent(other, cell)).count()
}

/// Stage 2. The result is `room` with the start still in it.
fn lay_out(n: usize, rules: &Rules, dice: &mut Dice) -> Option<Vec<Position>> {
    dice.step = 2;
    let total = if rules.slips.n_counts_start { n } else { n + 1 };
    let is_free = |room: &[Position], cell| !room.contains(&cell) && touching(room, cell) < 2;
    let mut room = vec![START];
    while room.len() < total {
        let mut neighbours = room
            .iter()
            .flat_map(|&at| rules.growth_order.map(|step| moved(at, step)));
        if !neighbours.any(|cell| inside(cell, BOARD) && is_free(&room, cell))
            || dice.draws.len() > HOPELESS_DRAWS
        {
            return None;
        }
        let mut queue = VecDeque::from([dice.choice(&room, "the room to grow from")?]);
        while let Some(at) = if rules.slips.stack_for_queue {
            queue.pop_back()
        } else {
            queue.pop_front()
        } {
            for cell in rules.growth_order.map(|step| moved(at, step)) {
                if room.len() == total
                    || !is_free(&room, cell)
                    || !(inside(cell, BOARD) || rules.slips.draw_off_board)
                {
                    continue;
                }
                if dice.chance(rules.room_chance, &format!("a room at {cell:?}"))
                    && inside(cell, BOARD)
                {
                    room.push(cell);
                    queue.push_back(cell);
                }
            }
        }
    }
    Some(room)
}

/// Stage 3 in progress.
struct Furnisher<'a, 'b> {
    dungeon: Dungeon,
    special: Vec<Position>,
    rules: &'a Rules,
    dice: &'a mut Dice<'b>,
}

fn furnish(n: usize, room: &[Position], rules: &Rules, dice: &mut Dice) -> Option<Dungeon> {
    let (special, others): (Vec<_>, Vec<_>) =
        room[1..].iter().partition(|&&at| touching(room, at) == 1);
    let rooms = room
        .iter()
        .map(|&at| Room {
            at,
            kind: Kind::Start,
        })
        .collect();
    let mut f = Furnisher {
        dungeon: Dungeon { n, rooms },
        special,
        rules,
        dice,
    };

    f.dice.step = 3;
    f.make_normal(&others)?;

    f.dice.step = 4;
    let mut candidates = f.special.clone();
    candidates.retain(|&at| !adjacent(at, START) || rules.slips.boss_beside_start);
    let boss = f.dice.choice(&candidates, "the boss room")?;
    f.set_special(boss, Kind::Boss);

    f.dice.step = 5;
    f.assign(Kind::Secret, "the secret room");

    f.dice.step = 6;
    f.assign(Kind::Treasure, "the treasure room");

    f.dice.step = 7;
    if (!f.special.is_empty() || rules.slips.treasure_chance_without_special)
        && n >= rules.second_treasure_from
        && f.dice
            .chance(rules.second_treasure_chance, "a second treasure room")
    {
        f.assign(Kind::Treasure, "the second treasure room");
    }

    f.dice.step = 8;
    if (!f.special.is_empty() || rules.slips.shop_chance_without_special)
        && (n <= rules.shop_certain_up_to || f.dice.chance(rules.shop_chance, "a shop"))
    {
        f.assign(Kind::Shop, "the shop");
    }

    f.dice.step = 9;
    if f.dice.chance(rules.reward_chance, "a devil or angel room") {
        f.build_reward(boss)?;
    }

    f.dice.step = 10;
    if !f.special.is_empty()
        && (f.dungeon.has(Kind::Angel) || f.dice.chance(rules.sacrifice_chance, "a sacrifice room"))
    {
        f.assign(Kind::Sacrifice, "the sacrifice room");
    }

    f.dice.step = 11;
    if !f.special.is_empty()
        && f.dungeon.has(Kind::Devil)
        && f.dice.chance(rules.curse_chance, "a curse room")
    {
        f.assign(Kind::Curse, "the curse room");
    }

    f.dice.step = 12;
    f.make_normal(&f.special.clone())?;
    Some(f.dungeon)
}

impl Furnisher<'_, '_> {
    fn set(&mut self, at: Position, kind: Kind) {
        self.dungeon
            .rooms
            .iter_mut()
            .filter(|room| room.at == at)
            .for_each(|room| room.kind = kind);
    }

    fn set_special(&mut self, at: Position, kind: Kind) {
        self.set(at, kind);
        let index = self
            .special
            .iter()
            .position(|&other| other == at)
            .expect("it was chosen from `special`");
        if self.rules.slips.swap_remove {
            self.special.swap_remove(index);
        } else {
            self.special.remove(index);
        }
    }

    /// Does nothing if `special` is empty.
    fn assign(&mut self, kind: Kind, purpose: &str) {
        if let Some(at) = self.dice.choice(&self.special, purpose) {
            self.set_special(at, kind);
        }
    }

    fn make_normal(&mut self, rooms: &[Position]) -> Option<()> {
        let require: Vec<i8> = (0..10)
            .flat_map(|attack| vec![attack; 10 - attack as usize])
            .collect();
        for &at in rooms {
            let required = self
                .dice
                .choice(&require, &format!("the required attack of {at:?}"))?;
            self.set(at, Kind::Normal(required));
        }
        Some(())
    }

    fn build_reward(&mut self, boss: Position) -> Option<()> {
        let rules = self.rules;
        let bounds = self
            .dungeon
            .bounding_box(!rules.slips.reward_box_without_start);
        let mut reward = rules.reward_order.map(|step| moved(boss, step)).to_vec();
        reward.retain(|&cell| self.dungeon.kind_at(cell).is_none() && inside(cell, bounds));
        let is_devil = |dice: &mut Dice| dice.chance(rules.devil_chance, "devil rather than angel");
        let early = rules.slips.devil_chance_first.then(|| is_devil(self.dice));
        let at = self
            .dice
            .choice(&reward, "the cell of the devil or angel room")?;
        let devil = early.unwrap_or_else(|| is_devil(self.dice)) != rules.slips.devil_for_angel;
        self.dungeon.rooms.push(Room {
            at,
            kind: if devil { Kind::Devil } else { Kind::Angel },
        });
        Some(())
    }
}
