//! # Binding of Isaac (Baekjoon 30043)
//!
//! From a seed: grow a dungeon, decide whether it can be cleared, and draw it. The modules follow
//! the data: `seed` -> `rng` -> `layout` -> `dungeon` -> `solver` -> `map`. Beside them stand the
//! `board`, a small `room_set`, the rules for the `player`, a `cheap_hash`, and last the `input`.
//!
//! The rooms form a small tree, and the game comes down to one question: can attack reach 10?
//! Counting settles most dungeons, and a pruned search the rest.
//!
//! Tested: the dungeon and verdict of all 2^31 states against a literal model of the statement.
//! An edit voids that claim, and `cargo every-answer` renews it.

#![forbid(unsafe_code)]

use self::dungeon::Dungeon;
use self::seed::Seed;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

/// The whole program: the output for an input, or one line on why there is none. It never panics.
///
/// ```
/// let output = isaac::isaac::run(b"0000-033U\n")?;
/// assert!(output.starts_with("CLEAR\n####"));
/// # Ok::<(), String>(())
/// ```
pub fn run(input: &[u8]) -> Result<String, String> {
    let seed = Seed::parse(input)?;
    let dungeon = Dungeon::generate(seed).map_err(|stuck| stuck.to_string())?;
    let verdict = if solver::can_clear(&dungeon) {
        "CLEAR"
    } else {
        "GAME OVER"
    };
    Ok(format!("{verdict}\n{}", map::draw(&dungeon)))
}

/// The seed: eight base-36 digits, written `XXXX-XXXX`.
pub mod seed {
    use std::error::Error;
    use std::fmt;

    pub(super) const BASE: u32 = 36;
    pub(super) const DIGITS: u32 = 8;
    pub(super) const DIGITS_BEFORE_DASH: u32 = 4;

    /// The number that a seed's digits spell, below 36^8.
    ///
    /// ```
    /// use isaac::isaac::seed::Seed;
    ///
    /// assert_eq!("0000-001z".parse(), Ok(Seed(36 + 35)));
    /// assert_eq!(Seed(36 + 35).to_string(), "0000-001Z");
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Seed(pub u64);

    impl fmt::Display for Seed {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let base = u64::from(BASE);
            let mut text = String::new();
            for place in (0..DIGITS).rev() {
                let digit = self.0 / base.pow(place) % base;
                text.extend(char::from_digit(digit as u32, BASE));
            }
            text.insert(DIGITS_BEFORE_DASH as usize, '-');
            f.pad(&text.to_uppercase())
        }
    }

    /// Why a text is not a seed.
    ///
    /// ```
    /// use isaac::isaac::seed::{ParseSeedError, Seed};
    ///
    /// let error: ParseSeedError = "ABCD-123".parse::<Seed>().unwrap_err();
    /// assert!(error.to_string().starts_with("wrong length: 7 of 8 digits"));
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct ParseSeedError(pub(super) String);

    impl fmt::Display for ParseSeedError {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{}; expected one seed like ABCD-1234", self.0)
        }
    }

    impl Error for ParseSeedError {}
}

/// The statement's random functions, on a linear congruential generator.
mod rng {
    use super::seed::Seed;

    const MULTIPLIER: u32 = 1_103_515_245;
    const INCREMENT: u32 = 12_345;
    const MODULUS: u32 = 1 << 31;

    pub struct Rng {
        /// Its low 31 bits are the next `rand()`. They do not depend on the bit above them, or on
        /// what is lost in wrapping.
        state: u32,
    }

    impl Rng {
        /// The first `rand()` is S1 itself: the seed's value modulo 2^31. The statement reduces
        /// only values greater than 2^31; this reduces 2^31 too.
        pub fn new(seed: Seed) -> Rng {
            let s1 = seed.0 % u64::from(MODULUS);
            Rng { state: s1 as u32 }
        }

        fn rand(&mut self) -> u32 {
            let value = self.state % MODULUS;
            self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
            value
        }

        /// A number from `low` to `high`, both included.
        pub fn rand_int(&mut self, low: usize, high: usize) -> usize {
            let count = (high - low + 1) as u32;
            low + (self.rand() % count) as usize
        }

        pub fn chance(&mut self, percent: usize) -> bool {
            self.rand_int(1, 100) <= percent
        }

        /// One item of a list that is not empty. A list of one costs a draw too.
        pub fn choice<T: Copy>(&mut self, list: &[T]) -> T {
            list[self.rand_int(0, list.len() - 1)]
        }

        /// `condition && self.chance(percent)`, with no branch for the processor to mispredict:
        /// the draw is always made, and taken back if the condition is false.
        pub fn chance_if(&mut self, condition: bool, percent: usize) -> bool {
            let before = self.state;
            let lucky = self.chance(percent);
            self.state = if condition { self.state } else { before };
            condition & lucky
        }
    }
}

/// The 9 x 9 board.
mod board {
    const SIDE: i32 = 9;
    /// Cells are numbered row by row. A margin of unused cells lies all round the board, so that a
    /// cell just off its edge has a number, and so have that cell's neighbours.
    const MARGIN: i32 = 2;
    /// The side and both margins, rounded up to a power of two, which is quick to divide by.
    const ROW_LENGTH: i32 = 16;
    /// One for each value of a `u8`, so that indexing needs no check.
    const CELL_COUNT: usize = 256;

    /// A place on the board. Rows run from north to south and columns from west to east, 0 to 8.
    ///
    /// ```
    /// use isaac::isaac::dungeon::{Dungeon, Position};
    ///
    /// let dungeon = Dungeon::generate("0000-033U".parse()?)?;
    /// let start = dungeon.rooms().next().unwrap();
    /// assert_eq!(start.position, Position { row: 4, column: 4 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Position {
        pub row: i32,
        pub column: i32,
    }

    /// What a step adds to a cell's number.
    #[derive(Clone, Copy)]
    pub struct Direction(i8);

    pub const EAST: Direction = Direction(1);
    pub const WEST: Direction = Direction(-1);
    pub const SOUTH: Direction = Direction(ROW_LENGTH as i8);
    pub const NORTH: Direction = Direction(-ROW_LENGTH as i8);

    /// A cell of the board or of its margin, by number.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Cell(u8);

    impl Cell {
        pub const fn at(row: i32, column: i32) -> Cell {
            Cell(((row + MARGIN) * ROW_LENGTH + column + MARGIN) as u8)
        }

        pub fn position(self) -> Position {
            Position {
                row: i32::from(self.0) / ROW_LENGTH - MARGIN,
                column: i32::from(self.0) % ROW_LENGTH - MARGIN,
            }
        }

        pub fn neighbour(self, direction: Direction) -> Cell {
            Cell(self.0.wrapping_add_signed(direction.0))
        }

        const fn index(self) -> usize {
            self.0 as usize
        }
    }

    /// Which cells hold a room.
    pub struct Board([bool; CELL_COUNT]);

    impl Board {
        /// No room on the board, and a fence of pretend rooms along the far side of the margin.
        /// A cell just off the board touches the fence, so `is_legal` refuses it like any other
        /// cell that touches a second room. So it costs no draw, on which the statement is silent.
        pub const FENCED: Board = {
            let low = -MARGIN;
            let high = SIDE - 1 + MARGIN;
            let mut has_room = [false; CELL_COUNT];
            let mut i = 0;
            while i < SIDE {
                has_room[Cell::at(low, i).index()] = true;
                has_room[Cell::at(high, i).index()] = true;
                has_room[Cell::at(i, low).index()] = true;
                has_room[Cell::at(i, high).index()] = true;
                i += 1;
            }
            Board(has_room)
        };

        pub fn put_room_if(&mut self, condition: bool, cell: Cell) {
            self.0[cell.index()] |= condition;
        }

        /// Whether a room may be built on a cell that lies beside one. It may if the cell is
        /// empty and touches no second room: if it and its four neighbours hold one room in all.
        pub fn is_legal(&self, cell: Cell) -> bool {
            let mut rooms = u8::from(self.0[cell.index()]);
            for direction in [EAST, SOUTH, WEST, NORTH] {
                rooms += u8::from(self.0[cell.neighbour(direction).index()]);
            }
            rooms == 1
        }
    }

    /// A rectangle of cells, its edges included.
    pub struct Bounds {
        pub top: i32,
        pub bottom: i32,
        pub left: i32,
        pub right: i32,
    }

    impl Bounds {
        /// The smallest that holds all the cells, of which there is at least one.
        pub fn around(cells: &[Cell]) -> Bounds {
            let mut bounds = Bounds {
                top: i32::MAX,
                bottom: i32::MIN,
                left: i32::MAX,
                right: i32::MIN,
            };
            for cell in cells {
                let Position { row, column } = cell.position();
                bounds.top = bounds.top.min(row);
                bounds.bottom = bounds.bottom.max(row);
                bounds.left = bounds.left.min(column);
                bounds.right = bounds.right.max(column);
            }
            bounds
        }

        pub fn contains(&self, cell: Cell) -> bool {
            let Position { row, column } = cell.position();
            (self.top..=self.bottom).contains(&row) && (self.left..=self.right).contains(&column)
        }
    }
}

/// Sets of rooms. A room is known by its number in order of creation, so a set also serves for
/// the statement's lists, which all keep that order.
pub(crate) mod room_set {
    /// Enough for the start, 20 more rooms, and a devil or angel room.
    pub const MAX_ROOMS: usize = 22;
    pub const START: usize = 0;

    /// One bit for each room.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct RoomSet(u32);

    impl RoomSet {
        pub const EMPTY: RoomSet = RoomSet(0);

        pub const fn only(room: usize) -> RoomSet {
            RoomSet(1 << room)
        }

        /// The rooms `from..until`.
        pub fn range(from: usize, until: usize) -> RoomSet {
            RoomSet((1 << until) - (1 << from))
        }

        pub fn union(self, other: RoomSet) -> RoomSet {
            RoomSet(self.0 | other.0)
        }

        pub fn intersection(self, other: RoomSet) -> RoomSet {
            RoomSet(self.0 & other.0)
        }

        pub fn without(self, other: RoomSet) -> RoomSet {
            RoomSet(self.0 & !other.0)
        }

        pub fn insert(&mut self, room: usize) {
            self.insert_if(true, room);
        }

        pub fn insert_if(&mut self, condition: bool, room: usize) {
            self.0 |= u32::from(condition) << room;
        }

        pub fn remove(&mut self, room: usize) {
            *self = self.without(RoomSet::only(room));
        }

        pub fn contains(self, room: usize) -> bool {
            self.overlaps(RoomSet::only(room))
        }

        pub fn overlaps(self, other: RoomSet) -> bool {
            !self.intersection(other).is_empty()
        }

        pub fn is_empty(self) -> bool {
            self == RoomSet::EMPTY
        }

        pub fn len(self) -> usize {
            self.0.count_ones() as usize
        }

        /// The oldest room.
        pub fn first(self) -> Option<usize> {
            (!self.is_empty()).then_some(self.0.trailing_zeros() as usize)
        }
    }

    /// A set yields its rooms in order of creation.
    impl Iterator for RoomSet {
        type Item = usize;

        fn next(&mut self) -> Option<usize> {
            let room = self.first()?;
            self.0 &= self.0 - 1; // Clears the lowest bit.
            Some(room)
        }
    }
}

/// Stages 1 and 2 of the statement: how many rooms there are, and where.
pub mod layout {
    use super::board::{Board, Cell, Direction, EAST, NORTH, SOUTH, WEST};
    use super::rng::Rng;
    use super::room_set::{MAX_ROOMS, RoomSet};
    use std::error::Error;
    use std::fmt;

    pub(crate) const MIN_N: usize = 10;
    pub(crate) const MAX_N: usize = 20;
    const START_CELL: Cell = Cell::at(4, 4);
    const GROWTH_ORDER: [Direction; 4] = [EAST, SOUTH, WEST, NORTH];
    const ROOM_CHANCE: usize = 50;
    /// Almost every layout is complete after this many rounds, and one that is stuck stays so. So
    /// only later rounds look whether a legal cell is left.
    const USUAL_ROUNDS: usize = 64;

    /// Rooms on the board. A new room touches only the one that it is built from, its parent, so
    /// they form a tree. Only a devil or angel room, which stage 3 may add, stands outside it.
    ///
    /// As an error, it is a layout that is stuck: it has no legal cell left for the rooms that it
    /// still needs, and the statement's loop would never end.
    ///
    /// ```
    /// use isaac::isaac::dungeon::Dungeon;
    ///
    /// let stuck = Dungeon::generate("000S-DLXF".parse()?).unwrap_err();
    /// assert!(stuck.to_string().starts_with("this seed has no dungeon"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct Layout {
        /// The statement's N: how many rooms to build, not counting the start.
        pub(crate) n: usize,
        /// The statement's `room`: the first `len` of these, with the start kept in it.
        cells: [Cell; MAX_ROOMS],
        len: usize,
        /// The rooms built from each room.
        children: [RoomSet; MAX_ROOMS],
    }

    impl Layout {
        /// Builds the start and N more rooms, or fewer if it gets stuck.
        pub(super) fn grow(rng: &mut Rng) -> Layout {
            let mut layout = Layout {
                n: rng.rand_int(MIN_N, MAX_N),
                cells: [START_CELL; MAX_ROOMS],
                len: 1,
                children: [RoomSet::EMPTY; MAX_ROOMS],
            };
            let mut board = Board::FENCED;
            board.put_room_if(true, START_CELL);
            for round in 0.. {
                if layout.is_complete() || (round > USUAL_ROUNDS && layout.is_stuck(&board)) {
                    break;
                }
                let chosen = rng.rand_int(0, layout.len - 1); // `choice(room)`
                layout.spread_from(chosen, &mut board, rng);
            }
            layout
        }

        /// Empties the statement's queue. It holds the chosen room, and then each new room in order
        /// of creation. Those get the next numbers, so a counter does the queue's work.
        fn spread_from(&mut self, chosen: usize, board: &mut Board, rng: &mut Rng) {
            let mut front = chosen;
            let mut next_in_queue = self.len;
            loop {
                self.grow_from(front, board, rng);
                let queue_is_empty = next_in_queue == self.len;
                if queue_is_empty || self.is_complete() {
                    return;
                }
                front = next_in_queue;
                next_in_queue += 1;
            }
        }

        /// Tries to build on each side of a room. No processor predicts a coin, so this uses the
        /// `_if` methods, which do not branch on one.
        fn grow_from(&mut self, room: usize, board: &mut Board, rng: &mut Rng) {
            let from = self.cells[room];
            let first_child = self.len;
            for direction in GROWTH_ORDER {
                let cell = from.neighbour(direction);
                let builds = rng.chance_if(board.is_legal(cell), ROOM_CHANCE);
                board.put_room_if(builds, cell);
                self.push_if(builds, cell);
                if self.is_complete() {
                    break;
                }
            }
            let new_rooms = RoomSet::range(first_child, self.len);
            self.children[room] = self.children[room].union(new_rooms);
        }

        /// The cell is always written after the last room, but counts only if `len` then grows.
        pub(super) fn push_if(&mut self, condition: bool, cell: Cell) {
            self.cells[self.len] = cell;
            self.len += usize::from(condition);
        }

        fn is_stuck(&self, board: &Board) -> bool {
            let can_grow = |cell: &Cell| {
                let neighbours = GROWTH_ORDER.map(|direction| cell.neighbour(direction));
                neighbours.iter().any(|&next| board.is_legal(next))
            };
            !self.cells().iter().any(can_grow)
        }

        pub(super) fn is_complete(&self) -> bool {
            self.len > self.n
        }

        /// The cell of each room.
        pub(crate) fn cells(&self) -> &[Cell] {
            &self.cells[..self.len]
        }

        pub(crate) fn children(&self, room: usize) -> RoomSet {
            self.children[room]
        }

        /// The rooms from which no other was built.
        pub(super) fn childless_rooms(&self) -> RoomSet {
            // A loop of fixed length is quicker, so the unused slots are dropped afterwards.
            let mut childless = RoomSet::EMPTY;
            for (room, children) in self.children.iter().enumerate() {
                childless.insert_if(children.is_empty(), room);
            }
            childless.intersection(RoomSet::range(0, self.len))
        }
    }

    impl fmt::Display for Layout {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(
                f,
                "this seed has no dungeon: no legal cell is left after {} of {} rooms",
                self.len - 1,
                self.n
            )
        }
    }

    impl Error for Layout {}
}

/// Stage 3 of the statement: what each room is.
pub mod dungeon {
    use super::board::{Bounds, Direction, EAST, NORTH, SOUTH, WEST};
    use super::layout::Layout;
    use super::rng::Rng;
    use super::room_set::{MAX_ROOMS, RoomSet, START};
    use super::seed::Seed;

    pub use super::board::Position;

    /// The statement's `require`.
    #[rustfmt::skip]
    const REQUIRE: [usize; 55] = [
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        1, 1, 1, 1, 1, 1, 1, 1, 1,
        2, 2, 2, 2, 2, 2, 2, 2,
        3, 3, 3, 3, 3, 3, 3,
        4, 4, 4, 4, 4, 4,
        5, 5, 5, 5, 5,
        6, 6, 6, 6,
        7, 7, 7,
        8, 8,
        9,
    ];
    const MAX_REQUIRED: usize = 9;
    const SECOND_TREASURE_FROM_N: usize = 15;
    const SECOND_TREASURE_CHANCE: usize = 25;
    const SHOP_CERTAIN_UP_TO_N: usize = 15;
    const SHOP_CHANCE: usize = 66;
    const DEVIL_OR_ANGEL_CHANCE: usize = 20;
    /// Not the order in which rooms grow.
    const REWARD_ORDER: [Direction; 4] = [EAST, WEST, SOUTH, NORTH];
    const DEVIL_CHANCE: usize = 50;
    const SACRIFICE_CHANCE: usize = 14;
    const CURSE_CHANCE: usize = 50;

    /// What a room is.
    ///
    /// ```
    /// use isaac::isaac::dungeon::{Dungeon, Kind};
    ///
    /// let dungeon = Dungeon::generate("0000-033U".parse()?)?;
    /// assert!(dungeon.rooms().any(|room| room.kind == Kind::Angel));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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

    const KIND_COUNT: usize = Kind::Curse as usize + 1;

    /// One room of a dungeon.
    ///
    /// ```
    /// use isaac::isaac::dungeon::Dungeon;
    ///
    /// let dungeon = Dungeon::generate("0000-033U".parse()?)?;
    /// let hardest = dungeon.rooms().filter_map(|room| room.required_attack).max();
    /// assert_eq!(hardest, Some(8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Room {
        pub position: Position,
        pub kind: Kind,
        /// From 0 to 9 for a normal room; no other kind has one.
        pub required_attack: Option<u8>,
    }

    /// A layout whose rooms have their kinds. Only the start and normal rooms lead to others.
    ///
    /// ```
    /// use isaac::isaac::dungeon::Dungeon;
    ///
    /// let dungeon = Dungeon::generate("ZZZZ-ZZZZ".parse()?)?;
    /// for room in dungeon.rooms() {
    ///     println!("{:?} at {:?}", room.kind, room.position);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct Dungeon {
        pub(crate) layout: Layout,
        /// The kind of each room: normal, unless `set_kind` has given it another.
        kinds: [Kind; MAX_ROOMS],
        /// The same, as a set for each kind.
        rooms_by_kind: [RoomSet; KIND_COUNT],
        /// For each attack, the normal rooms that require it.
        rooms_requiring: [RoomSet; MAX_REQUIRED + 1],
    }

    impl Dungeon {
        /// The seed's dungeon, or the layout that got stuck before it had N rooms.
        ///
        /// ```
        /// use isaac::isaac::{dungeon::Dungeon, seed::Seed};
        ///
        /// assert!(Dungeon::generate(Seed(0)).is_ok());
        /// assert!(Dungeon::generate(Seed(47_664_195)).is_err());
        /// ```
        #[allow(clippy::result_large_err)] // The dungeon is larger: it holds a layout.
        pub fn generate(seed: Seed) -> Result<Dungeon, Layout> {
            let mut rng = Rng::new(seed);
            let layout = Layout::grow(&mut rng);
            if !layout.is_complete() {
                return Err(layout);
            }
            let mut dungeon = Dungeon {
                layout,
                kinds: [Kind::Normal; MAX_ROOMS],
                rooms_by_kind: [RoomSet::EMPTY; KIND_COUNT],
                rooms_requiring: [RoomSet::EMPTY; MAX_REQUIRED + 1],
            };
            dungeon.assign_kinds(&mut rng);
            Ok(dungeon)
        }

        /// The steps in the statement's order. When `special` is empty, a step that would take a
        /// room from it draws nothing, not even its chance.
        fn assign_kinds(&mut self, rng: &mut Rng) {
            let n = self.n();
            self.set_kind(START, Kind::Start);

            // `special` holds the rooms with one neighbour, the start aside: those with no child.
            let mut special = self.layout.childless_rooms();
            let all_but_start = RoomSet::range(START + 1, n + 1);
            self.make_normal(all_but_start.without(special), rng);

            // There is a candidate: the start has at most 4 neighbours, and N is at least 10.
            let candidates = special.without(self.layout.children(START));
            let boss = choose_room(candidates, rng);
            self.set_kind(boss, Kind::Boss);
            special.remove(boss);

            if !special.is_empty() {
                self.assign(Kind::Secret, &mut special, rng);
            }

            if !special.is_empty() {
                self.assign(Kind::Treasure, &mut special, rng);
            }

            let may_have_two = n >= SECOND_TREASURE_FROM_N;
            if !special.is_empty() && may_have_two && rng.chance(SECOND_TREASURE_CHANCE) {
                self.assign(Kind::Treasure, &mut special, rng);
            }

            if !special.is_empty() && (n <= SHOP_CERTAIN_UP_TO_N || rng.chance(SHOP_CHANCE)) {
                self.assign(Kind::Shop, &mut special, rng);
            }

            if rng.chance(DEVIL_OR_ANGEL_CHANCE) {
                self.build_devil_or_angel(boss, rng);
            }

            if !special.is_empty() && (self.has(Kind::Angel) || rng.chance(SACRIFICE_CHANCE)) {
                self.assign(Kind::Sacrifice, &mut special, rng);
            }

            if !special.is_empty() && self.has(Kind::Devil) && rng.chance(CURSE_CHANCE) {
                self.assign(Kind::Curse, &mut special, rng);
            }

            self.make_normal(special, rng);
        }

        /// Gives this kind to `choice(special)`, and removes that room from `special`.
        fn assign(&mut self, kind: Kind, special: &mut RoomSet, rng: &mut Rng) {
            let room = choose_room(*special, rng);
            self.set_kind(room, kind);
            special.remove(room);
        }

        fn make_normal(&mut self, rooms: RoomSet, rng: &mut Rng) {
            for room in rooms {
                let required = rng.choice(&REQUIRE);
                self.rooms_requiring[required].insert(room);
            }
            self.rooms_by_kind[Kind::Normal as usize] = self.rooms_of(Kind::Normal).union(rooms);
        }

        /// A new room beside the boss. It is no room's child, as no passage leads to it.
        fn build_devil_or_angel(&mut self, boss: usize, rng: &mut Rng) {
            let cells = self.layout.cells();
            let bounds = Bounds::around(cells);
            let mut reward = REWARD_ORDER
                .map(|side| cells[boss].neighbour(side))
                .to_vec();
            reward.retain(|&cell| !cells.contains(&cell) && bounds.contains(cell));

            // A cell is left. 11 rooms do not fit in one row or column, so the boss has two sides
            // within the bounds, and only its parent stands beside it.
            let cell = rng.choice(&reward);
            let kind = if rng.chance(DEVIL_CHANCE) {
                Kind::Devil
            } else {
                Kind::Angel
            };
            let room = cells.len();
            self.layout.push_if(true, cell);
            self.set_kind(room, kind);
        }

        fn set_kind(&mut self, room: usize, kind: Kind) {
            self.kinds[room] = kind;
            self.rooms_by_kind[kind as usize].insert(room);
        }

        /// The statement's N, from 10 to 20. It counts neither the start nor a devil or angel room.
        ///
        /// ```
        /// use isaac::isaac::{dungeon::Dungeon, seed::Seed};
        ///
        /// assert_eq!(Dungeon::generate(Seed(3)).unwrap().n(), 13);
        /// ```
        pub fn n(&self) -> usize {
            self.layout.n
        }

        /// All rooms in order of creation: the start first, and a devil or angel room last.
        ///
        /// ```
        /// use isaac::isaac::dungeon::{Dungeon, Kind};
        ///
        /// let dungeon = Dungeon::generate("0000-033U".parse()?)?;
        /// let kinds: Vec<Kind> = dungeon.rooms().map(|room| room.kind).collect();
        /// assert_eq!((kinds[0], kinds[dungeon.n() + 1]), (Kind::Start, Kind::Angel));
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        pub fn rooms(&self) -> impl ExactSizeIterator<Item = Room> + '_ {
            (0..self.layout.cells().len()).map(move |room| self.room(room))
        }

        /// The two ends of each passage, in no promised order. One joins each room to its parent,
        /// but for the secret room.
        ///
        /// ```
        /// use isaac::isaac::dungeon::Dungeon;
        ///
        /// let dungeon = Dungeon::generate("0000-033U".parse()?)?;
        /// assert_eq!(dungeon.passages().count(), dungeon.n() - 1);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        pub fn passages(&self) -> impl Iterator<Item = (Position, Position)> + '_ {
            let position = move |room: usize| self.layout.cells()[room].position();
            let secret = self.rooms_of(Kind::Secret);
            (START..=self.n()).flat_map(move |room| {
                let children = self.layout.children(room).without(secret);
                children.map(move |child| (position(room), position(child)))
            })
        }

        pub(crate) fn room(&self, room: usize) -> Room {
            // At most one set holds the room. A sum over them all is quicker than a search for it.
            let sets = (0..).zip(self.rooms_requiring);
            let required = sets.map(|(attack, rooms)| attack * u8::from(rooms.contains(room)));
            let kind = self.kinds[room];
            Room {
                position: self.layout.cells()[room].position(),
                kind,
                required_attack: (kind == Kind::Normal).then_some(required.sum()),
            }
        }

        pub(crate) fn rooms_of(&self, kind: Kind) -> RoomSet {
            self.rooms_by_kind[kind as usize]
        }

        pub(crate) fn has(&self, kind: Kind) -> bool {
            !self.rooms_of(kind).is_empty()
        }

        /// The normal rooms that require more attack than this.
        pub(super) fn rooms_harder_than(&self, attack: i8) -> RoomSet {
            let mut harder = RoomSet::EMPTY;
            for (required, &rooms) in (0..).zip(&self.rooms_requiring) {
                if required > attack {
                    harder = harder.union(rooms);
                }
            }
            harder
        }
    }

    /// The statement's `choice`, from a set that is not empty.
    fn choose_room(mut rooms: RoomSet, rng: &mut Rng) -> usize {
        let index = rng.rand_int(0, rooms.len() - 1);
        rooms.nth(index).expect("the index is below the length")
    }
}

/// The rules of play: the player, and what each room and potion does to them.
pub(crate) mod player {
    use super::room_set::{RoomSet, START};

    pub const BOSS_ATTACK: i8 = 10;
    pub const POTION_PRICE: i8 = 2;
    /// With less, the player is dead.
    pub const MIN_HEALTH: i8 = 1;

    /// A change to the player's four numbers. No rule keeps attack from falling below 0.
    #[derive(Clone, Copy)]
    pub struct Effect {
        pub health: i8,
        pub attack: i8,
        pub coins: i8,
        pub bombs: i8,
    }

    #[rustfmt::skip]
    impl Effect {
        // A normal room: with enough attack, or paid for in one of two ways.
        pub const FREE_FIGHT:   Effect = Effect { health:  0, attack:  0, coins: 1, bombs:  0 };
        pub const HEALTH_FIGHT: Effect = Effect { health: -1, attack:  0, coins: 1, bombs:  0 };
        pub const BOMB_FIGHT:   Effect = Effect { health:  0, attack:  0, coins: 1, bombs: -1 };

        pub const SECRET:       Effect = Effect { health:  2, attack:  2, coins: 2, bombs: -1 };
        pub const TREASURE:     Effect = Effect { health:  0, attack:  1, coins: 0, bombs:  0 };
        pub const SACRIFICE:    Effect = Effect { health: -2, attack:  3, coins: 0, bombs:  0 };
        pub const CURSE:        Effect = Effect { health:  0, attack: -2, coins: 3, bombs:  1 };

        pub const RED_POTION:  Effect = Effect { health: 1, attack: 0, coins: -POTION_PRICE, bombs: 0 };
        pub const BLUE_POTION: Effect = Effect { health: 0, attack: 1, coins: -POTION_PRICE, bombs: 0 };
    }

    /// A state of the game. Walking through visited rooms is free, so it does not matter in which
    /// of them the player stands.
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Player {
        pub visited: RoomSet,
        pub health: i8,
        pub attack: i8,
        pub coins: i8,
        pub bombs: i8,
    }

    impl Player {
        pub const AT_START: Player = Player {
            visited: RoomSet::only(START),
            health: 6,
            attack: 1,
            coins: 0,
            bombs: 3,
        };

        /// Whether the player would survive it, and has the bomb that it may take. It does not look
        /// at coins.
        pub fn can_take(self, effect: Effect) -> bool {
            self.health + effect.health >= MIN_HEALTH && self.bombs + effect.bombs >= 0
        }

        pub fn after(mut self, effect: Effect) -> Player {
            self.health += effect.health;
            self.attack += effect.attack;
            self.coins += effect.coins;
            self.bombs += effect.bombs;
            self
        }
    }
}

/// An exact depth-first search.
///
/// Attack 10 makes every fight free and beats the boss, so the game is won just when attack can
/// reach 10. Walking is free, so a state is the visited rooms and four numbers. Only the start and
/// normal rooms lead on, so skipping any other never blocks a way. Six rules keep the search small:
///
/// 1. **Ceiling.** Attack cannot pass what the remaining rooms and blue potions give. The curse
///    room is left out, as its coins at best buy back what it takes; so is a secret room that no
///    bomb can open.
/// 2. **Enough in hand.** If health and bombs can pay for all that is left, the ceiling is reached.
/// 3. **Harmless moves** are made at once: a free fight, a treasure, the shop's door, and the
///    secret room, whose 2 health more than replace the bomb in a fight. There is one exception.
///    A player who spends the last bomb on a fight, and opens the secret room later with the curse
///    room's bomb, ends with one more health and one bomb fewer. That is the same in a fight, but
///    only health pays for the sacrifice. So the secret room is a choice while both are left.
/// 4. **Coins are spent at once**, on either potion: they have no other use, and a potion's effect
///    lasts.
/// 5. **Bombs before health**, which also pays for the sacrifice and so is worth more. The
///    exception is the last bomb while the secret room waits for one; then both are tried.
/// 6. **Fights for coins alone can wait** until the shop is open: they cost no more then, unless
///    attack falls in between, so this rule is off while a curse room is left.
///
/// Many orders of fights lead to one state, so those that failed are remembered.
pub mod solver {
    use super::cheap_hash::CheapHashSet;
    use super::dungeon::{Dungeon, Kind};
    use super::player::{BOSS_ATTACK, Effect, MIN_HEALTH, POTION_PRICE, Player};
    use super::room_set::RoomSet;
    use std::cell::OnceCell;

    /// Whether some way of playing beats the boss.
    ///
    /// ```
    /// use isaac::isaac::{dungeon::Dungeon, solver};
    ///
    /// assert!(solver::can_clear(&Dungeon::generate("0000-033U".parse()?)?));
    /// assert!(!solver::can_clear(&Dungeon::generate("0000-0000".parse()?)?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn can_clear(dungeon: &Dungeon) -> bool {
        Solver::new(dungeon, Question::CAN_CLEAR).wins_from(Player::AT_START)
    }

    /// What a solver is asked. Other questions than the statement's serve to explain a verdict.
    #[derive(Clone, Copy)]
    pub(crate) struct Question {
        /// The attack that counts as a win.
        pub goal: i8,
        pub allows_red_potions: bool,
    }

    impl Question {
        pub const CAN_CLEAR: Question = Question {
            goal: BOSS_ATTACK,
            allows_red_potions: true,
        };
    }

    pub(crate) struct Solver<'a> {
        dungeon: &'a Dungeon,
        /// It never changes, as `failed` holds for this question alone.
        question: Question,
        failed: CheapHashSet<Player>,
        /// Worked out when first needed: counting settles most dungeons before that.
        ways_to_prizes: OnceCell<RoomSet>,
        states_examined: u32,
    }

    /// A player, with what follows from the rooms that they have visited.
    #[derive(Clone, Copy)]
    struct State {
        player: Player,
        /// The unvisited rooms that lie beside a visited one.
        frontier: RoomSet,
    }

    impl State {
        fn after(mut self, effect: Effect) -> State {
            self.player = self.player.after(effect);
            self
        }
    }

    impl Solver<'_> {
        pub fn new(dungeon: &Dungeon, question: Question) -> Solver<'_> {
            Solver {
                dungeon,
                question,
                failed: CheapHashSet::default(),
                ways_to_prizes: OnceCell::new(),
                states_examined: 0,
            }
        }

        /// Whether the goal can be reached from here.
        pub fn wins_from(&mut self, player: Player) -> bool {
            let mut frontier = RoomSet::EMPTY;
            for room in player.visited {
                frontier = frontier.union(self.dungeon.layout.children(room));
            }
            frontier = frontier.without(player.visited);
            self.wins(State { player, frontier })
        }

        #[allow(dead_code)] // The submission has no use for it.
        pub fn states_examined(&self) -> u32 {
            self.states_examined
        }

        /// Tries to settle a state by counting, with rules 1 and 2, before it searches.
        fn wins(&mut self, state: State) -> bool {
            self.states_examined += 1;
            if self.ceiling(state.player) < self.question.goal {
                return false;
            }
            self.has_enough_in_hand(state.player) || self.search(state)
        }

        /// Makes the moves that need no thought, and then tries each real choice.
        fn search(&mut self, state: State) -> bool {
            let state = self.after_harmless_moves(state);
            if state.player.attack >= self.question.goal {
                return true;
            }
            if self.failed.contains(&state.player) {
                return false;
            }
            let won = if self.shop_is_open(state.player) && state.player.coins >= POTION_PRICE {
                self.wins_by_buying(state)
            } else {
                self.wins_by_entering(state)
            };
            if !won {
                self.failed.insert(state.player);
            }
            won
        }

        /// Rule 1: the highest attack that the player could reach if nothing hurt.
        fn ceiling(&self, player: Player) -> i8 {
            let secrets = i8::from(self.can_open_secret(player));
            let sacrifices = i8::from(self.is_left(Kind::Sacrifice, player));
            let treasures = self.left(Kind::Treasure, player).len() as i8;
            let fights = self.left(Kind::Normal, player).len() as i8;

            let from_rooms = secrets * Effect::SECRET.attack
                + sacrifices * Effect::SACRIFICE.attack
                + treasures * Effect::TREASURE.attack;
            let coins =
                player.coins + fights * Effect::FREE_FIGHT.coins + secrets * Effect::SECRET.coins;
            let potions = if self.dungeon.has(Kind::Shop) {
                coins / POTION_PRICE
            } else {
                0
            };
            player.attack + from_rooms + potions * Effect::BLUE_POTION.attack
        }

        /// Rule 2: whether the player could enter all the rooms that the ceiling counts, even if
        /// their attack never rose.
        fn has_enough_in_hand(&self, player: Player) -> bool {
            let secrets = i8::from(self.can_open_secret(player));
            let sacrifices = i8::from(self.is_left(Kind::Sacrifice, player));
            let spare_health = player.health + sacrifices * Effect::SACRIFICE.health - MIN_HEALTH;
            let spare_bombs = player.bombs + secrets * Effect::SECRET.bombs;

            let hard_rooms = self.dungeon.rooms_harder_than(player.attack);
            let hard_fights = hard_rooms.without(player.visited).len() as i8;

            let survives_sacrifice = spare_health >= 0;
            let has_bomb_for_secret = spare_bombs >= 0;
            let can_pay_for_fights = hard_fights <= spare_health + spare_bombs;
            survives_sacrifice && has_bomb_for_secret && can_pay_for_fights
        }

        /// Rule 3. A treasure or the secret room raises attack and may make more fights free, so
        /// each starts a new pass.
        fn after_harmless_moves(&self, mut state: State) -> State {
            loop {
                state = self.after_free_fights(state);
                if let Some(shop) = self.next_door(Kind::Shop, state) {
                    state = self.enter(shop, state);
                }
                if let Some(treasure) = self.next_door(Kind::Treasure, state) {
                    state = self.enter(treasure, state).after(Effect::TREASURE);
                } else if let Some(secret) = self.harmless_secret(state) {
                    state = self.enter(secret, state).after(Effect::SECRET);
                } else {
                    return state;
                }
            }
        }

        fn after_free_fights(&self, mut state: State) -> State {
            let hard = self.dungeon.rooms_harder_than(state.player.attack);
            let easy = self.dungeon.rooms_of(Kind::Normal).without(hard);
            while let Some(room) = easy.intersection(state.frontier).first() {
                state = self.enter(room, state).after(Effect::FREE_FIGHT);
            }
            state
        }

        /// The secret room, if it can be entered now and there is no reason to wait.
        fn harmless_secret(&self, state: State) -> Option<usize> {
            let player = state.player;
            let is_a_choice =
                self.is_left(Kind::Curse, player) && self.is_left(Kind::Sacrifice, player);
            if is_a_choice || !player.can_take(Effect::SECRET) {
                return None;
            }
            self.next_door(Kind::Secret, state)
        }

        /// Rule 4: coins are good for nothing else, so the only question is which potion.
        fn wins_by_buying(&mut self, state: State) -> bool {
            if self.wins(state.after(Effect::BLUE_POTION)) {
                return true;
            }
            self.question.allows_red_potions && self.wins(state.after(Effect::RED_POTION))
        }

        /// Tries each room that is a real choice, the likeliest winners first. The free fights
        /// have been fought, so every normal room in the frontier costs something.
        fn wins_by_entering(&mut self, state: State) -> bool {
            let player = state.player;
            let fights = self.left(Kind::Normal, player);
            let fights_on_the_way = fights.intersection(self.ways_to_prizes());
            let fights_for_coins = fights.without(fights_on_the_way);
            // Rule 6: coins buy nothing yet, and only the curse could make those fights dearer.
            let coins_can_wait = !self.shop_is_open(player) && !self.is_left(Kind::Curse, player);

            self.wins_in_one_of(self.left(Kind::Secret, player), Effect::SECRET, state)
                || self.wins_in_one_of(self.left(Kind::Sacrifice, player), Effect::SACRIFICE, state)
                || self.wins_by_fighting(fights_on_the_way, state)
                || (!coins_can_wait && self.wins_by_fighting(fights_for_coins, state))
                || self.wins_in_one_of(self.left(Kind::Curse, player), Effect::CURSE, state)
        }

        /// Rule 5: health pays only when there is no bomb to spare.
        fn wins_by_fighting(&mut self, rooms: RoomSet, state: State) -> bool {
            let bombs_for_secret = i8::from(self.is_left(Kind::Secret, state.player));
            let has_spare_bomb = state.player.bombs > bombs_for_secret;
            if !has_spare_bomb && self.wins_in_one_of(rooms, Effect::HEALTH_FIGHT, state) {
                return true;
            }
            self.wins_in_one_of(rooms, Effect::BOMB_FIGHT, state)
        }

        /// Whether the player wins by next entering one of these rooms, with this effect.
        fn wins_in_one_of(&mut self, rooms: RoomSet, effect: Effect, state: State) -> bool {
            if !state.player.can_take(effect) {
                return false;
            }
            let mut within_reach = rooms.intersection(state.frontier);
            within_reach.any(|room| self.wins(self.enter(room, state).after(effect)))
        }

        fn ways_to_prizes(&self) -> RoomSet {
            *self
                .ways_to_prizes
                .get_or_init(|| find_ways_to_prizes(self.dungeon))
        }

        /// The state with one more room visited, before that room has its effect.
        fn enter(&self, room: usize, mut state: State) -> State {
            state.player.visited.insert(room);
            state.frontier.remove(room);
            let children = self.dungeon.layout.children(room);
            // `wins_from` may be given a player who counts a room as visited so as to leave it out.
            let unvisited = children.without(state.player.visited);
            state.frontier = state.frontier.union(unvisited);
            state
        }

        /// A room of this kind that can be entered next.
        fn next_door(&self, kind: Kind, state: State) -> Option<usize> {
            let rooms = self.dungeon.rooms_of(kind);
            rooms.intersection(state.frontier).first()
        }

        /// The unvisited rooms of a kind.
        fn left(&self, kind: Kind, player: Player) -> RoomSet {
            self.dungeon.rooms_of(kind).without(player.visited)
        }

        fn is_left(&self, kind: Kind, player: Player) -> bool {
            !self.left(kind, player).is_empty()
        }

        /// Whether the secret room is left, and the player has a bomb or can still get one.
        fn can_open_secret(&self, player: Player) -> bool {
            self.is_left(Kind::Secret, player)
                && (player.bombs > 0 || self.is_left(Kind::Curse, player))
        }

        fn shop_is_open(&self, player: Player) -> bool {
            self.dungeon.rooms_of(Kind::Shop).overlaps(player.visited)
        }
    }

    /// The rooms that give attack or sell it, and all rooms on the way to them.
    fn find_ways_to_prizes(dungeon: &Dungeon) -> RoomSet {
        let mut ways = RoomSet::EMPTY;
        for kind in [Kind::Secret, Kind::Treasure, Kind::Shop, Kind::Sacrifice] {
            ways = ways.union(dungeon.rooms_of(kind));
        }
        // A child is younger than its parent, so one pass from the youngest room is enough.
        for room in (1..=dungeon.n()).rev() {
            let leads_on = dungeon.layout.children(room).overlaps(ways);
            ways.insert_if(leads_on, room);
        }
        ways
    }
}

/// A hash set with the FNV-1a hash. The standard hash resists attackers, which a search has no
/// need of, and would take most of a long search's time.
mod cheap_hash {
    use std::collections::HashSet;
    use std::hash::{BuildHasherDefault, Hasher};

    const FNV_OFFSET: u64 = 0xCBF2_9CE4_8422_2325;
    const FNV_PRIME: u64 = 0x100_0000_01B3;

    pub type CheapHashSet<T> = HashSet<T, BuildHasherDefault<Fnv>>;

    pub struct Fnv(u64);

    impl Default for Fnv {
        fn default() -> Fnv {
            Fnv(FNV_OFFSET)
        }
    }

    impl Hasher for Fnv {
        fn write(&mut self, bytes: &[u8]) {
            for &byte in bytes {
                self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
            }
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }
}

/// The picture.
pub mod map {
    use super::board::Bounds;
    use super::dungeon::{Dungeon, Kind, Position, Room};

    const ROOM_SIZE: usize = 5;
    /// From a room's centre to its walls.
    const RADIUS: usize = ROOM_SIZE / 2;
    /// From one room to the next: the room and a gap.
    const PITCH: usize = ROOM_SIZE + 1;
    /// Around all the rooms: the frame and a space.
    const BORDER: usize = 2;

    type Walls = [&'static [u8; ROOM_SIZE]; ROOM_SIZE];

    #[rustfmt::skip]
    const PLAIN: Walls = [
        b"+---+",
        b"|   |",
        b"|   |",
        b"|   |",
        b"+---+",
    ];
    #[rustfmt::skip]
    const HEAVY: Walls = [
        b"@@@@@",
        b"@   @",
        b"@   @",
        b"@   @",
        b"@@@@@",
    ];
    #[rustfmt::skip]
    const SPIKY: Walls = [
        br"/^^^\",
        br"<   >",
        br"<   >",
        br"<   >",
        br"\vvv/",
    ];

    /// The framed map, each line ending in a newline.
    ///
    /// ```
    /// use isaac::isaac::{dungeon::Dungeon, map};
    ///
    /// let map = map::draw(&Dungeon::generate("0000-033U".parse()?)?);
    /// assert!(map.contains("# | T     6     1     R     1     8     2     B @ #\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(dungeon: &Dungeon) -> String {
        let mut canvas = Canvas::framed(Bounds::around(dungeon.layout.cells()));
        for room in dungeon.rooms() {
            canvas.draw_room(room);
        }
        for (one, other) in dungeon.passages() {
            canvas.draw_passage(one, other);
        }
        String::from_utf8(canvas.text).expect("the map is ASCII")
    }

    fn walls(kind: Kind) -> Walls {
        match kind {
            Kind::Start | Kind::Boss => HEAVY,
            Kind::Devil | Kind::Angel => SPIKY,
            _ => PLAIN,
        }
    }

    fn letter(room: Room) -> u8 {
        match room.kind {
            Kind::Start => b'R',
            Kind::Normal => b'0' + room.required_attack.expect("a normal room has one"),
            Kind::Boss => b'B',
            Kind::Secret => b'X',
            Kind::Treasure => b'T',
            Kind::Shop => b'M',
            Kind::Devil => b'D',
            Kind::Angel => b'A',
            Kind::Sacrifice => b'S',
            Kind::Curse => b'C',
        }
    }

    /// The height or width of a map with this many rows or columns of rooms.
    fn characters_for(rooms: i32) -> usize {
        let all_but_the_last = PITCH * (rooms - 1) as usize;
        BORDER + all_but_the_last + ROOM_SIZE + BORDER
    }

    /// The picture as one text, in which the character below another is `line_length` further on.
    struct Canvas {
        text: Vec<u8>,
        line_length: usize,
        bounds: Bounds,
    }

    impl Canvas {
        fn framed(bounds: Bounds) -> Canvas {
            let height = characters_for(bounds.bottom - bounds.top + 1);
            let width = characters_for(bounds.right - bounds.left + 1);
            let edge = "#".repeat(width) + "\n";
            let blank_line = format!("#{}#\n", " ".repeat(width - 2));
            let inside = blank_line.repeat(height - 2);
            Canvas {
                text: format!("{edge}{inside}{edge}").into_bytes(),
                line_length: edge.len(),
                bounds,
            }
        }

        /// Where a room's letter stands in the text.
        fn centre(&self, position: Position) -> usize {
            let y = BORDER + PITCH * (position.row - self.bounds.top) as usize + RADIUS;
            let x = BORDER + PITCH * (position.column - self.bounds.left) as usize + RADIUS;
            y * self.line_length + x
        }

        fn draw_room(&mut self, room: Room) {
            let centre = self.centre(room.position);
            let top_left = centre - RADIUS * self.line_length - RADIUS;
            for (y, &line) in walls(room.kind).iter().enumerate() {
                let start = top_left + y * self.line_length;
                self.text[start..start + ROOM_SIZE].copy_from_slice(line);
            }
            self.text[centre] = letter(room);
        }

        /// Opens the facing walls of two adjacent rooms, and puts rails across the gap.
        fn draw_passage(&mut self, one: Position, other: Position) {
            let side_by_side = one.row == other.row;
            let along = if side_by_side { 1 } else { self.line_length };
            let across = if side_by_side { self.line_length } else { 1 };
            let rail = if side_by_side { b'-' } else { b'|' };

            let first_centre = self.centre(one).min(self.centre(other));
            let gap = first_centre + (RADIUS + 1) * along;
            self.text[gap - across] = rail;
            self.text[gap + across] = rail;
            self.open_wall(gap - along, across);
            self.open_wall(gap + along, across);
        }

        /// A door gets a `+` on either side, unless the wall is a heavy one.
        fn open_wall(&mut self, door: usize, across: usize) {
            if self.text[door] != b'@' {
                self.text[door - across] = b'+';
                self.text[door + across] = b'+';
            }
            self.text[door] = b' ';
        }
    }
}

/// Reading a seed as people type and save it. A judge would need none of this care.
mod input {
    use super::seed::{BASE, DIGITS, DIGITS_BEFORE_DASH, ParseSeedError, Seed};
    use std::io::{self, BufRead, Read};
    use std::str::{self, FromStr};

    /// Far more than a seed needs. It ends an endless stream.
    const MAX_BYTES: usize = 1 << 20;
    const BOM: char = '\u{FEFF}';

    /// Reads to the end of the input or, if it is being `typed`, of the first line with text.
    pub fn read(source: impl BufRead, typed: bool) -> io::Result<Vec<u8>> {
        let mut source = source.take(MAX_BYTES as u64 + 1);
        let mut bytes = Vec::new();
        if !typed {
            source.read_to_end(&mut bytes)?;
            return Ok(bytes);
        }
        while source.read_until(b'\n', &mut bytes)? > 0 {
            if bytes.iter().any(u8::is_ascii_graphic) {
                break;
            }
        }
        Ok(bytes)
    }

    impl Seed {
        /// Reads up to 1 MiB of UTF-8, in the forms that `str::parse` takes.
        ///
        /// ```
        /// use isaac::isaac::seed::Seed;
        ///
        /// assert_eq!(Seed::parse(b"0000 0010\r\n"), Ok(Seed(36)));
        /// ```
        pub fn parse(input: &[u8]) -> Result<Seed, String> {
            if input.len() > MAX_BYTES {
                let cause = "the input is longer than 1 MiB".to_string();
                return Err(ParseSeedError(cause).to_string());
            }
            let text = str::from_utf8(input)
                .map_err(|_| "the input is not UTF-8 text; save it as UTF-8".to_string())?;
            Seed::from_str(text).map_err(|error| error.to_string())
        }
    }

    /// Takes either case; a dash, a space or nothing in the middle; and blanks or a BOM around.
    impl FromStr for Seed {
        type Err = ParseSeedError;

        fn from_str(text: &str) -> Result<Seed, ParseSeedError> {
            let text = text.trim_start_matches(BOM).trim();
            value_of(text).map(Seed).map_err(ParseSeedError)
        }
    }

    fn value_of(text: &str) -> Result<u64, String> {
        let mut value = 0;
        let mut digits = 0;
        for (position, c) in (1..).zip(text.chars()) {
            let is_separator = position == DIGITS_BEFORE_DASH + 1 && (c == '-' || c == ' ');
            match c.to_digit(BASE) {
                Some(digit) if digits < DIGITS => {
                    value = value * u64::from(BASE) + u64::from(digit);
                    digits += 1;
                }
                Some(_) => return Err(format!("wrong length: more than {DIGITS} digits")),
                None if is_separator => {}
                None if c == '-' => return Err(format!("misplaced dash at position {position}")),
                None if c.is_whitespace() && digits == DIGITS => {
                    return Err("a second seed or other text follows".to_string());
                }
                None => return Err(format!("wrong character {c:?} at position {position}")),
            }
        }
        match digits {
            DIGITS => Ok(value),
            0 => Err("the input is empty".to_string()),
            _ => Err(format!("wrong length: {digits} of {DIGITS} digits")),
        }
    }
}

fn answer_stdin() -> Result<(), String> {
    let stdin = io::stdin();
    let input = input::read(stdin.lock(), stdin.is_terminal())
        .map_err(|error| format!("cannot read the input: {error}"))?;
    let output = run(&input)?;
    match io::stdout().write_all(output.as_bytes()) {
        // A reader that has gone, as `head` does, wants no more.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|error| format!("cannot write the output: {error}")),
    }
}

fn main() -> ExitCode {
    if let Err(message) = answer_stdin() {
        // Unlike `eprintln!`, this does not panic when stderr is closed.
        let _ = writeln!(io::stderr(), "error: {message}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
