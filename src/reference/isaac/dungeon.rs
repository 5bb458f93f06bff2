//! A dungeon as a plain list of rooms.

use super::rules::Position;

pub const START: Position = (4, 4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Start,
    /// With its required attack.
    Normal(i8),
    Boss,
    Secret,
    Treasure,
    Shop,
    Devil,
    Angel,
    Sacrifice,
    Curse,
}

impl Kind {
    pub fn letter(self) -> char {
        match self {
            Kind::Start => 'R',
            Kind::Normal(required) => char::from(b'0' + required as u8),
            Kind::Boss => 'B',
            Kind::Secret => 'X',
            Kind::Treasure => 'T',
            Kind::Shop => 'M',
            Kind::Devil => 'D',
            Kind::Angel => 'A',
            Kind::Sacrifice => 'S',
            Kind::Curse => 'C',
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Start => "start",
            Kind::Normal(_) => "normal",
            Kind::Boss => "boss",
            Kind::Secret => "secret",
            Kind::Treasure => "treasure",
            Kind::Shop => "shop",
            Kind::Devil => "devil",
            Kind::Angel => "angel",
            Kind::Sacrifice => "sacrifice",
            Kind::Curse => "curse",
        }
    }

    /// Devil and angel rooms, which the statement's `reward` list places.
    pub fn is_reward(self) -> bool {
        matches!(self, Kind::Devil | Kind::Angel)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub at: Position,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub n: usize,
    /// In order of creation: the start first, a devil or angel room last.
    pub rooms: Vec<Room>,
}

impl Dungeon {
    pub fn has(&self, kind: Kind) -> bool {
        self.rooms.iter().any(|room| room.kind == kind)
    }

    pub fn kind_at(&self, at: Position) -> Option<Kind> {
        self.rooms
            .iter()
            .find(|room| room.at == at)
            .map(|room| room.kind)
    }

    /// The corners of the box around the rooms.
    pub fn bounding_box(&self, with_start: bool) -> (Position, Position) {
        box_around(
            self.rooms
                .iter()
                .map(|room| room.at)
                .filter(|&at| with_start || at != START),
        )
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
    low.0 <= at.0 && at.0 <= high.0 && low.1 <= at.1 && at.1 <= high.1
}
