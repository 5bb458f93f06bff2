//! The statement's three stages of generation, sentence by sentence.

use super::dungeon::{
    BOARD, Dungeon, Grid, Kind, Position, Room, SIDES, START, adjacent, inside, moved,
};
use super::dungeon::{EAST, NORTH, SOUTH, WEST};
use super::random::Dice;
use std::collections::VecDeque;
use std::sync::LazyLock;

/// Ten 0s, nine 1s, and so on to one 9.
pub static REQUIRE: LazyLock<Vec<i8>> = LazyLock::new(|| {
    let copies = |attack: i8| vec![attack; 10 - attack as usize];
    (0..10).flat_map(copies).collect()
});

/// The seed's dungeon, unless generation never ends.
pub fn dungeon_of(seed: u64) -> Option<Dungeon> {
    let dice = &mut Dice::new(seed);
    let n = dice.rand_int(10, 20);
    let board = lay_out(n, dice)?;
    Some(furnish(n, &board, dice))
}

/// The statement's `room`, with the start still in it, and the same rooms by cell.
pub struct Board {
    pub room: Vec<Position>,
    has_room: Grid<bool>,
    /// How many rooms are adjacent to each cell.
    pub rooms_beside: Grid<u8>,
}

impl Board {
    pub fn with_start() -> Board {
        let mut board = Board {
            room: Vec::with_capacity(21),
            has_room: Grid::default(),
            rooms_beside: Grid::default(),
        };
        board.build(START);
        board
    }

    pub fn build(&mut self, cell: Position) {
        self.room.push(cell);
        self.has_room[cell] = true;
        for side in SIDES {
            self.rooms_beside[moved(cell, side)] += 1;
        }
    }

    pub fn is_free(&self, cell: Position) -> bool {
        !self.has_room[cell] & (self.rooms_beside[cell] < 2)
    }

    fn is_legal(&self, cell: Position) -> bool {
        inside(cell, BOARD) & self.is_free(cell)
    }

    pub fn has_legal_cell(&self) -> bool {
        let can_grow = |&at: &Position| SIDES.iter().any(|&side| self.is_legal(moved(at, side)));
        self.room.iter().rev().any(can_grow)
    }
}

/// Stage 2.
fn lay_out(n: usize, dice: &mut Dice) -> Option<Board> {
    let (mut board, mut queue) = (Board::with_start(), VecDeque::with_capacity(n));
    while board.room.len() <= n {
        if !board.has_legal_cell() {
            return None;
        }
        queue.push_back(dice.choice(&board.room));
        while let Some(at) = queue.pop_front() {
            for side in [EAST, SOUTH, WEST, NORTH] {
                let cell = moved(at, side);
                if (board.room.len() <= n) & board.is_legal(cell) && dice.chance(50) {
                    board.build(cell);
                    queue.push_back(cell);
                }
            }
        }
    }
    Some(board)
}

/// Stage 3. Its lists hold indices into the dungeon's rooms.
fn furnish(n: usize, board: &Board, dice: &mut Dice) -> Dungeon {
    let mut dungeon = Dungeon::of_cells(n, &board.room);
    let mut special = Vec::with_capacity(n);
    for (index, room) in dungeon.rooms.iter_mut().enumerate().skip(1) {
        if board.rooms_beside[room.at] == 1 {
            special.push(index);
        } else {
            room.required = Some(dice.choice(&REQUIRE));
        }
    }

    let mut candidates = special.clone();
    candidates.retain(|&room| !adjacent(board.room[room], START));
    let boss = dice.choice(&candidates);
    dungeon.rooms[boss].kind = Kind::Boss;
    special.retain(|&room| room != boss);

    if !special.is_empty() {
        dungeon.rooms[take(&mut special, dice)].kind = Kind::Secret;
    }
    if !special.is_empty() {
        dungeon.rooms[take(&mut special, dice)].kind = Kind::Treasure;
    }
    if !special.is_empty() && n >= 15 && dice.chance(25) {
        dungeon.rooms[take(&mut special, dice)].kind = Kind::Treasure;
    }
    if !special.is_empty() && (n <= 15 || dice.chance(66)) {
        dungeon.rooms[take(&mut special, dice)].kind = Kind::Shop;
    }
    if dice.chance(20) {
        let sides = [EAST, WEST, SOUTH, NORTH];
        let mut reward = sides.map(|side| moved(board.room[boss], side)).to_vec();
        reward.retain(|&cell| !board.has_room[cell] && inside(cell, dungeon.bounding_box()));
        let cell = dice.choice(&reward);
        let is_devil = dice.chance(50);
        let kind = if is_devil { Kind::Devil } else { Kind::Angel };
        dungeon.rooms.push(Room::new(cell, kind));
    }
    if !special.is_empty() && (dungeon.has(Kind::Angel) || dice.chance(14)) {
        dungeon.rooms[take(&mut special, dice)].kind = Kind::Sacrifice;
    }
    if !special.is_empty() && dungeon.has(Kind::Devil) && dice.chance(50) {
        dungeon.rooms[take(&mut special, dice)].kind = Kind::Curse;
    }
    for room in special {
        dungeon.rooms[room].required = Some(dice.choice(&REQUIRE));
    }
    dungeon
}

/// `choice(special)`, which then leaves the list.
fn take(special: &mut Vec<usize>, dice: &mut Dice) -> usize {
    let chosen = dice.choice(special);
    special.retain(|&room| room != chosen);
    chosen
}
