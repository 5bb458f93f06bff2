//! A dungeon as a plain list of rooms.

use super::rules::{EAST, NORTH, Position, SOUTH, WEST};
use casebook::digest::Digest;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

pub const START: Position = (4, 4);
pub const SIDES: [Position; 4] = [EAST, SOUTH, WEST, NORTH];

/// Each kind with its name and its letter. A normal room shows its required attack instead.
#[rustfmt::skip]
const KINDS: [(Kind, &str, char); 10] = [
    (Kind::Start,     "start",     'R'),
    (Kind::Normal,    "normal",    '0'),
    (Kind::Boss,      "boss",      'B'),
    (Kind::Secret,    "secret",    'X'),
    (Kind::Treasure,  "treasure",  'T'),
    (Kind::Shop,      "shop",      'M'),
    (Kind::Devil,     "devil",     'D'),
    (Kind::Angel,     "angel",     'A'),
    (Kind::Sacrifice, "sacrifice", 'S'),
    (Kind::Curse,     "curse",     'C'),
];

fn entry(kind: Kind) -> (Kind, &'static str, char) {
    let entry = KINDS.into_iter().find(|entry| entry.0 == kind);
    entry.expect("every kind is listed")
}

pub fn name(kind: Kind) -> &'static str {
    entry(kind).1
}

pub fn letter(kind: Kind) -> char {
    entry(kind).2
}

/// Devil and angel rooms, which the statement's `reward` list places.
pub fn is_reward(kind: Kind) -> bool {
    matches!(kind, Kind::Devil | Kind::Angel)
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
            None => KINDS.iter().find(|entry| entry.2 == letter)?.0,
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
    pub fn count(&self, kind: Kind) -> usize {
        self.rooms.iter().filter(|room| room.kind == kind).count()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.rooms.iter().any(|room| room.kind == kind)
    }

    pub fn room_at(&self, at: Position) -> Option<&Room> {
        self.rooms.iter().find(|room| room.at == at)
    }

    /// Shows `visit` the two ends of each passage. One joins any two adjacent rooms, unless either
    /// is a secret, devil or angel room.
    fn for_each_passage(&self, mut visit: impl FnMut(Position, Position)) {
        let mut has_doors = Grid::<bool>::default();
        for room in &self.rooms {
            has_doors[room.at] = room.kind != Kind::Secret && !is_reward(room.kind);
        }
        for room in &self.rooms {
            for other in [moved(room.at, EAST), moved(room.at, SOUTH)] {
                if has_doors[room.at] & has_doors[other] {
                    visit(room.at, other);
                }
            }
        }
    }

    /// Of its rooms and passages.
    pub fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        for room in &self.rooms {
            digest.add_room(
                room.at,
                letter(room.kind),
                room.required.map(i8::cast_unsigned),
            );
        }
        self.for_each_passage(|one, other| digest.add_passage(one, other));
        digest
    }

    /// The corners of the box around the rooms.
    pub fn bounding_box(&self, with_start: bool) -> (Position, Position) {
        let cells = self.rooms.iter().map(|room| room.at);
        box_around(cells.filter(|&at| with_start || at != START))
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
