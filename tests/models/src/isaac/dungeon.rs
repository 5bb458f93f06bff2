//! A dungeon as a plain list of rooms.

use crate::digest::Digest;
use serde::Serialize;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Start,
    Normal,
    Boss,
    Secret,
    Treasure,
    Shop,
    Devil,
    Angel,
    Sacrifice,
    Curse,
}

/// A (row, column), or a step between two.
pub type Position = (i32, i32);
pub const EAST: Position = (0, 1);
pub const SOUTH: Position = (1, 0);
pub const WEST: Position = (0, -1);
pub const NORTH: Position = (-1, 0);

/// Its top left and bottom right cells.
pub const BOARD: (Position, Position) = ((0, 0), (8, 8));
pub const START: Position = (4, 4);
pub const SIDES: [Position; 4] = [EAST, SOUTH, WEST, NORTH];

/// A normal room shows its required attack instead.
const LETTERS: [(Kind, char); 10] = [
    (Kind::Start, 'R'),
    (Kind::Normal, '0'),
    (Kind::Boss, 'B'),
    (Kind::Secret, 'X'),
    (Kind::Treasure, 'T'),
    (Kind::Shop, 'M'),
    (Kind::Devil, 'D'),
    (Kind::Angel, 'A'),
    (Kind::Sacrifice, 'S'),
    (Kind::Curse, 'C'),
];

fn letter(kind: Kind) -> char {
    LETTERS[kind as usize].1
}

/// Devil and angel rooms, which the statement's `reward` list places.
pub fn is_reward(kind: Kind) -> bool {
    matches!(kind, Kind::Devil | Kind::Angel)
}

/// A passage joins any two adjacent rooms that have doors.
pub fn has_doors(kind: Kind) -> bool {
    kind != Kind::Secret && !is_reward(kind)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub at: Position,
    pub kind: Kind,
    /// Only a normal room has one.
    pub required: Option<i8>,
}

impl Room {
    pub fn new(at: Position, kind: Kind) -> Room {
        let required = None;
        Room { at, kind, required }
    }

    /// The room that a map shows with this letter.
    pub fn with_letter(at: Position, letter: char) -> Option<Room> {
        let required = letter.to_digit(10).map(|digit| digit as i8);
        let kind = match required {
            Some(_) => Kind::Normal,
            None => LETTERS.iter().find(|entry| entry.1 == letter)?.0,
        };
        Some(Room { at, kind, required })
    }

    pub fn letter(&self) -> char {
        match self.required {
            Some(required) => char::from(b'0' + required as u8),
            None => letter(self.kind),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub n: usize,
    /// In order of creation: the start first, a devil or angel room last.
    pub rooms: Vec<Room>,
}

impl Dungeon {
    /// The first cell is the start. Every other room is normal until a step says what it is.
    pub fn of_cells(n: usize, cells: &[Position]) -> Dungeon {
        let mut rooms = Vec::with_capacity(n + 2);
        rooms.extend(cells.iter().map(|&at| Room::new(at, Kind::Normal)));
        rooms[0].kind = Kind::Start;
        Dungeon { n, rooms }
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.rooms.iter().filter(|room| room.kind == kind).count()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.rooms.iter().any(|room| room.kind == kind)
    }

    pub fn room_at(&self, at: Position) -> Option<&Room> {
        self.rooms.iter().find(|room| room.at == at)
    }

    /// Of its rooms and passages.
    pub fn digest(&self) -> Digest {
        let (mut digest, mut doors) = (Digest::default(), Grid::<bool>::default());
        for room in &self.rooms {
            let required = room.required.map(i8::cast_unsigned);
            digest.add_room(room.at, letter(room.kind), required);
            doors[room.at] = has_doors(room.kind);
        }
        for room in &self.rooms {
            for other in [moved(room.at, EAST), moved(room.at, SOUTH)] {
                if doors[room.at] & doors[other] {
                    digest.add_passage(room.at, other);
                }
            }
        }
        digest
    }

    /// The corners of the box around the rooms.
    pub fn bounding_box(&self) -> (Position, Position) {
        box_around(self.rooms.iter().map(|room| room.at))
    }
}

/// A value for each cell. Rows and columns are taken modulo 16, so that the cells just past the
/// board's edge have one too.
#[derive(Default)]
pub struct Grid<T>([[T; 16]; 16]);

impl<T> Index<Position> for Grid<T> {
    type Output = T;

    fn index(&self, (row, column): Position) -> &T {
        &self.0[row as usize % 16][column as usize % 16]
    }
}

impl<T> IndexMut<Position> for Grid<T> {
    fn index_mut(&mut self, (row, column): Position) -> &mut T {
        &mut self.0[row as usize % 16][column as usize % 16]
    }
}

/// The top left and bottom right corners of the smallest box that holds the cells.
pub fn box_around(cells: impl Iterator<Item = Position>) -> (Position, Position) {
    let (mut low, mut high) = ((i32::MAX, i32::MAX), (i32::MIN, i32::MIN));
    for at in cells {
        low = (low.0.min(at.0), low.1.min(at.1));
        high = (high.0.max(at.0), high.1.max(at.1));
    }
    (low, high)
}

pub fn moved(at: Position, step: Position) -> Position {
    (at.0 + step.0, at.1 + step.1)
}

pub fn distance(a: Position, b: Position) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}

pub fn adjacent(a: Position, b: Position) -> bool {
    distance(a, b) == 1
}

pub fn inside(at: Position, (low, high): (Position, Position)) -> bool {
    (low.0 <= at.0) & (at.0 <= high.0) & (low.1 <= at.1) & (at.1 <= high.1)
}
