//! The statement's three stages of generation, sentence by sentence.

use super::dungeon::{Dungeon, Grid, Kind, Room, SIDES, START, adjacent, inside, moved};
use super::random::Dice;
use super::rules::{Position, Rules};
use super::step::Step;
use std::collections::VecDeque;

const USUAL_DRAWS: usize = 200;
/// A misreading can draw in step with the generator's low bits, and miss a legal cell for ever.
const HOPELESS_DRAWS: usize = 100_000;

/// The dungeon, unless generation never ends.
pub fn generate(seed: u64, rules: &Rules) -> Option<Dungeon> {
    generate_with(&mut Dice::new(seed, rules), |_| true)
}

/// `before_step` sees the work before each step of stage 3, and says whether the step is made.
pub fn generate_with(
    dice: &mut Dice,
    mut before_step: impl FnMut(&mut Furnisher) -> bool,
) -> Option<Dungeon> {
    let n = dice.rand_int(10, 20, "N") as usize;
    dice.step = Step::Layout;
    let board = lay_out(n, dice)?;
    let mut furnisher = Furnisher::new(n, &board, dice);
    for step in Step::NormalRooms.onwards() {
        furnisher.dice.step = step;
        if before_step(&mut furnisher) {
            furnisher.make_step()?;
        }
    }
    Some(furnisher.dungeon)
}

/// The statement's `room`, with the start still in it, and the same rooms by cell.
struct Board {
    room: Vec<Position>,
    has_room: Grid<bool>,
    /// How many rooms are adjacent to each cell.
    rooms_beside: Grid<u8>,
}

impl Board {
    fn build(&mut self, cell: Position) {
        self.room.push(cell);
        self.has_room[cell] = true;
        for side in SIDES {
            self.rooms_beside[moved(cell, side)] += 1;
        }
    }

    fn is_free(&self, cell: Position) -> bool {
        !self.has_room[cell] & (self.rooms_beside[cell] < 2)
    }

    fn has_legal_cell(&self, rules: &Rules) -> bool {
        let is_legal = |cell| inside(cell, rules.board) && self.is_free(cell);
        let can_grow = |&at| {
            rules
                .growth_order
                .iter()
                .any(|&side| is_legal(moved(at, side)))
        };
        self.room.iter().rev().any(can_grow)
    }
}

/// Stage 2.
fn lay_out(n: usize, dice: &mut Dice) -> Option<Board> {
    let (rules, mistakes) = (dice.rules, &dice.rules.mistakes);
    let total = if mistakes.n_counts_start { n } else { n + 1 };
    let mut board = Board {
        room: Vec::with_capacity(total),
        has_room: Grid::default(),
        rooms_beside: Grid::default(),
    };
    board.build(START);
    let mut queue = VecDeque::with_capacity(total);
    while board.room.len() < total {
        // A board with no legal cell stays so. Only a trace needs to know at once.
        let looks = dice.calls > USUAL_DRAWS || dice.record.is_some();
        if (looks && !board.has_legal_cell(rules)) || dice.calls > HOPELESS_DRAWS {
            return None;
        }
        queue.push_back(dice.choice(&board.room, "the room to grow from")?);
        dice.rounds += 1;
        while let Some(at) = take(&mut queue, mistakes.stack_for_queue) {
            for side in rules.growth_order {
                let cell = moved(at, side);
                let may_draw = inside(cell, rules.board) | mistakes.draw_off_board;
                if (board.room.len() < total) & may_draw & board.is_free(cell)
                    && dice.chance(rules.room_chance, format_args!("a room at {cell:?}"))
                    && inside(cell, rules.board)
                {
                    board.build(cell);
                    queue.push_back(cell);
                    dice.longest_queue = dice.longest_queue.max(queue.len());
                }
            }
        }
    }
    Some(board)
}

fn take(queue: &mut VecDeque<Position>, newest: bool) -> Option<Position> {
    if newest {
        queue.pop_back()
    } else {
        queue.pop_front()
    }
}

/// Stage 3 in progress. Its lists hold indices into the dungeon's rooms.
pub struct Furnisher<'a, 'b> {
    /// A room is normal, with no required attack, until a step says what it is.
    pub dungeon: Dungeon,
    pub special: Vec<usize>,
    others: Vec<usize>,
    pub dice: &'a mut Dice<'b>,
}

impl<'a, 'b> Furnisher<'a, 'b> {
    fn new(n: usize, board: &Board, dice: &'a mut Dice<'b>) -> Furnisher<'a, 'b> {
        let mut rooms = Vec::with_capacity(n + 2);
        let mut special = Vec::with_capacity(n);
        let mut others = Vec::with_capacity(n);
        rooms.push(Room::new(START, Kind::Start));
        for (index, &at) in board.room.iter().enumerate().skip(1) {
            rooms.push(Room::new(at, Kind::Normal));
            let is_leaf = board.rooms_beside[at] == 1;
            let list = if is_leaf { &mut special } else { &mut others };
            list.push(index);
        }
        Furnisher {
            dungeon: Dungeon { n, rooms },
            special,
            others,
            dice,
        }
    }

    /// The step that `dice.step` names. `None` if it chooses from nothing, as a misreading may.
    fn make_step(&mut self) -> Option<()> {
        let (rules, mistakes) = (self.dice.rules, &self.dice.rules.mistakes);
        let (n, any_special) = (self.dungeon.n, !self.special.is_empty());
        match self.dice.step {
            Step::N | Step::Layout => unreachable!("stage 3 begins after these"),
            Step::NormalRooms => make_normal(&mut self.dungeon, &self.others, self.dice)?,
            Step::Boss => {
                let mut boss = self.special.clone();
                let rooms = &self.dungeon.rooms;
                boss.retain(|&room| !adjacent(rooms[room].at, START) || mistakes.boss_beside_start);
                let room = choose(&boss, rooms, self.dice, "the boss room")?;
                self.set_special(room, Kind::Boss);
            }
            Step::Secret => self.assign(Kind::Secret, "the secret room"),
            Step::Treasure => self.assign(Kind::Treasure, "the treasure room"),
            Step::SecondTreasure => {
                if (any_special || mistakes.treasure_chance_without_special)
                    && n >= rules.second_treasure_from
                    && self.chance(rules.second_treasure_chance, "a second treasure room")
                {
                    self.assign(Kind::Treasure, "the second treasure room");
                }
            }
            Step::Shop => {
                if (any_special || mistakes.shop_chance_without_special)
                    && (n <= rules.shop_certain_up_to || self.chance(rules.shop_chance, "a shop"))
                {
                    self.assign(Kind::Shop, "the shop");
                }
            }
            Step::DevilOrAngel => {
                if self.chance(rules.reward_chance, "a devil or angel room") {
                    self.build_reward()?;
                }
            }
            Step::Sacrifice => {
                if any_special
                    && (self.dungeon.has(Kind::Angel)
                        || self.chance(rules.sacrifice_chance, "a sacrifice room"))
                {
                    self.assign(Kind::Sacrifice, "the sacrifice room");
                }
            }
            Step::Curse => {
                if any_special
                    && self.dungeon.has(Kind::Devil)
                    && self.chance(rules.curse_chance, "a curse room")
                {
                    self.assign(Kind::Curse, "the curse room");
                }
            }
            Step::RemainingRooms => make_normal(&mut self.dungeon, &self.special, self.dice)?,
        }
        Some(())
    }

    fn chance(&mut self, percent: i64, purpose: &str) -> bool {
        self.dice.chance(percent, purpose)
    }

    /// Does nothing if `special` is empty.
    fn assign(&mut self, kind: Kind, purpose: &str) {
        if let Some(room) = choose(&self.special, &self.dungeon.rooms, self.dice, purpose) {
            self.set_special(room, kind);
        }
    }

    fn set_special(&mut self, room: usize, kind: Kind) {
        self.dungeon.rooms[room].kind = kind;
        let index = self.special.iter().position(|&other| other == room);
        let index = index.expect("it was chosen from `special`");
        if self.dice.rules.mistakes.swap_remove {
            self.special.swap_remove(index);
        } else {
            self.special.remove(index);
        }
    }

    fn build_reward(&mut self) -> Option<()> {
        let (rules, mistakes) = (self.dice.rules, &self.dice.rules.mistakes);
        let dungeon = &mut self.dungeon;
        let boss = dungeon.rooms.iter().find(|room| room.kind == Kind::Boss)?;
        let bounds = dungeon.bounding_box(!mistakes.reward_box_without_start);
        let mut reward = rules.reward_order.map(|side| moved(boss.at, side)).to_vec();
        reward.retain(|&cell| dungeon.room_at(cell).is_none() && inside(cell, bounds));

        let is_devil = |dice: &mut Dice| dice.chance(rules.devil_chance, "devil rather than angel");
        let early = mistakes.devil_chance_first.then(|| is_devil(self.dice));
        let at = self
            .dice
            .choice(&reward, "the cell of the devil or angel room")?;
        let devil = early.unwrap_or_else(|| is_devil(self.dice)) != mistakes.devil_for_angel;
        let kind = if devil { Kind::Devil } else { Kind::Angel };
        dungeon.rooms.push(Room::new(at, kind));
        Some(())
    }
}

/// A `choice` among rooms, which a trace shows by the chosen one's position.
fn choose(list: &[usize], rooms: &[Room], dice: &mut Dice, purpose: &str) -> Option<usize> {
    let room = dice.choice(list, purpose)?;
    if let Some(draw) = dice.last_draw() {
        draw.result = format!("{:?}", rooms[room].at);
    }
    Some(room)
}

fn make_normal(dungeon: &mut Dungeon, list: &[usize], dice: &mut Dice) -> Option<()> {
    for &index in list {
        let room = &mut dungeon.rooms[index];
        let purpose = format_args!("the required attack of {:?}", room.at);
        let required = dice.choice(dice.rules.require, purpose)?;
        room.required = Some(required);
    }
    Some(())
}
