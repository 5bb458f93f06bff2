//! Generation with at most one mistake, and a record of every draw.

use super::step::Step;
use Mistake::*;
use models::isaac::dungeon::{
    BOARD, Dungeon, Kind, Position, Room, START, adjacent, box_around, inside, moved,
};
use models::isaac::dungeon::{EAST, NORTH, SOUTH, WEST};
use models::isaac::generate::{Board, REQUIRE};
use models::isaac::random::{M, successor};
use std::collections::VecDeque;

/// A mistake can draw in step with the generator's low bits, and miss a legal cell for ever.
const HOPELESS_DRAWS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    FirstRandIsS2,
    S1NotReduced,
    S1ReducedEarly,
    NoDrawForOneElement,
    NCountsStart,
    DrawOffBoard,
    GrowthOrder,
    StackForQueue,
    SwapRemove,
    BossBesideStart,
    SecondTreasureAbove15,
    ShopCertainBelow15,
    ChancesWithoutSpecial,
    ChanceWithoutSpecial(Step),
    RewardOrder,
    RewardBoxWithoutStart,
    DevilChanceFirst,
    DevilForAngel,
    /// A percentage is off by so much.
    Chance(Step, isize),
    EveryChance(isize),
    DevilChance(isize),
    /// This entry of `require` is that of its neighbour on this side.
    Require(usize, isize),
    /// The board lacks its last row or column in this direction.
    EdgeLost(Position),
    /// It is made just before the step.
    At(Step, Slip, When),
}

pub(crate) const KNOWN: [Mistake; 19] = [
    FirstRandIsS2,
    S1NotReduced,
    S1ReducedEarly,
    NoDrawForOneElement,
    NCountsStart,
    DrawOffBoard,
    GrowthOrder,
    StackForQueue,
    SwapRemove,
    BossBesideStart,
    SecondTreasureAbove15,
    ShopCertainBelow15,
    ChancesWithoutSpecial,
    ChanceWithoutSpecial(Step::SecondTreasure),
    ChanceWithoutSpecial(Step::Shop),
    RewardOrder,
    RewardBoxWithoutStart,
    DevilChanceFirst,
    DevilForAngel,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// So many draws too many, or too few, have been made.
    Draws(isize),
    StepSkipped,
    SpecialReversed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    N(usize),
    SpecialHolds(usize),
    Rooms(Kind, usize),
}

/// A call that draws, with its result.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    N(usize),
    /// A percentage, and the cell if it decides on one.
    Chance(usize, Option<Position>, bool),
    DevilOrAngel(bool),
    /// Among so many.
    Choice(usize, Position),
    Require(Position, i8),
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub step: Step,
    /// What `rand()` returned.
    pub value: u64,
    pub call: Call,
}

pub struct Generation {
    /// `None` if generation never ends, or chooses from nothing.
    pub dungeon: Option<Dungeon>,
    pub draws: Vec<Draw>,
    /// For each room, the step that made it what it is.
    pub made_in: Vec<Step>,
    mistake: Option<Mistake>,
    step: Step,
    next: u64,
    /// Indices into the dungeon's rooms.
    special: Vec<usize>,
}

pub fn generate(seed: u64, mistake: Option<Mistake>) -> Generation {
    let next = match mistake {
        Some(FirstRandIsS2) => successor(seed),
        Some(S1NotReduced) => seed,
        Some(S1ReducedEarly) => (seed - seed % 36) % M + seed % 36,
        _ => seed % M,
    };
    let mut work = Generation {
        dungeon: None,
        draws: Vec::with_capacity(128),
        made_in: Vec::new(),
        mistake,
        step: Step::N,
        next,
        special: Vec::new(),
    };
    let n = 10 + work.draw(11, |index| Call::N(10 + index));
    work.dungeon = work.lay_out(n).and_then(|board| work.furnish(n, &board));
    work
}

impl Generation {
    fn makes(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    /// A number below `count`.
    fn draw(&mut self, count: usize, call: impl Fn(usize) -> Call) -> usize {
        let (step, value) = (self.step, self.next);
        let number = value as usize % count;
        let call = call(number);
        self.draws.push(Draw { step, value, call });
        self.next = successor(value);
        number
    }

    fn chance(&mut self, percent: usize, cell: Option<Position>) -> bool {
        let percent = match self.mistake {
            Some(Chance(step, by)) if step == self.step => percent.strict_add_signed(by),
            Some(EveryChance(by)) => percent.strict_add_signed(by),
            _ => percent,
        };
        self.draw(100, |roll| Call::Chance(percent, cell, roll < percent)) < percent
    }

    /// An index into the list, unless that is empty.
    fn choice(&mut self, list: &[Position]) -> Option<usize> {
        match list.len() {
            0 => None,
            1 if self.makes(NoDrawForOneElement) => Some(0),
            count => Some(self.draw(count, |index| Call::Choice(count, list[index]))),
        }
    }

    fn lay_out(&mut self, n: usize) -> Option<Board> {
        self.step = Step::Layout;
        let total = n + usize::from(!self.makes(NCountsStart));
        let order = match self.mistake {
            Some(GrowthOrder) => [EAST, WEST, SOUTH, NORTH],
            _ => [EAST, SOUTH, WEST, NORTH],
        };
        let lost = match self.mistake {
            Some(EdgeLost(side)) => side,
            _ => (0, 0),
        };
        let take = match self.mistake {
            Some(StackForQueue) => VecDeque::pop_back,
            _ => VecDeque::pop_front,
        };
        let (mut board, mut queue) = (Board::with_start(), VecDeque::new());
        while board.room.len() < total {
            if !board.has_legal_cell() || self.draws.len() > HOPELESS_DRAWS {
                return None;
            }
            queue.push_back(board.room[self.choice(&board.room)?]);
            while let Some(at) = take(&mut queue) {
                for cell in order.map(|side| moved(at, side)) {
                    let is_on_board = inside(cell, BOARD) && inside(moved(cell, lost), BOARD);
                    let draws = board.room.len() < total
                        && board.is_free(cell)
                        && (is_on_board || self.makes(DrawOffBoard));
                    if draws && self.chance(50, Some(cell)) && is_on_board {
                        board.build(cell);
                        queue.push_back(cell);
                    }
                }
            }
        }
        Some(board)
    }

    fn furnish(&mut self, n: usize, board: &Board) -> Option<Dungeon> {
        let mut dungeon = Dungeon::of_cells(n, &board.room);
        self.made_in = vec![Step::Layout; board.room.len()];
        let others: Vec<usize>;
        (self.special, others) =
            (1..board.room.len()).partition(|&room| board.rooms_beside[board.room[room]] == 1);
        for step in Step::NormalRooms.onwards() {
            self.step = step;
            match self.slip(&dungeon) {
                Some(Slip::StepSkipped) => continue,
                Some(Slip::SpecialReversed) => self.special.reverse(),
                Some(Slip::Draws(more @ 0..)) => {
                    self.next = (0..more).fold(self.next, |value, _| successor(value))
                }
                Some(Slip::Draws(fewer)) => {
                    self.next = self.draws[self.draws.len().strict_add_signed(fewer)].value
                }
                None => {}
            }
            match step {
                Step::NormalRooms => self.make_normal(&others, &mut dungeon),
                Step::DevilOrAngel => self.build_reward(&mut dungeon)?,
                Step::RemainingRooms => self.make_normal(&self.special.clone(), &mut dungeon),
                _ => self.make_special(&mut dungeon),
            }
        }
        Some(dungeon)
    }

    fn slip(&self, dungeon: &Dungeon) -> Option<Slip> {
        let Some(At(step, slip, when)) = self.mistake else {
            return None;
        };
        let holds = match when {
            When::Always => true,
            When::N(n) => dungeon.n == n,
            When::SpecialHolds(count) => self.special.len() == count,
            When::Rooms(kind, count) => dungeon.count(kind) == count,
        };
        (step == self.step && holds).then_some(slip)
    }

    fn make_normal(&mut self, rooms: &[usize], dungeon: &mut Dungeon) {
        let mistake = self.mistake;
        let required = |index: usize| match mistake {
            Some(Require(entry, side)) if entry == index => REQUIRE[index.strict_add_signed(side)],
            _ => REQUIRE[index],
        };
        for &index in rooms {
            let room = &mut dungeon.rooms[index];
            let drawn = self.draw(REQUIRE.len(), |drawn| {
                Call::Require(room.at, required(drawn))
            });
            room.required = Some(required(drawn));
            self.made_in[index] = self.step;
        }
    }

    /// A step that takes one room from `special`, if it comes about.
    fn make_special(&mut self, dungeon: &mut Dungeon) {
        let (n, step) = (dungeon.n, self.step);
        let draws_anyway =
            self.makes(ChancesWithoutSpecial) || self.makes(ChanceWithoutSpecial(step));
        if self.special.is_empty() && !draws_anyway {
            return;
        }
        let large = 15 + usize::from(self.makes(SecondTreasureAbove15));
        let small = 15 - usize::from(self.makes(ShopCertainBelow15));
        let (angel, devil) = (dungeon.has(Kind::Angel), dungeon.has(Kind::Devil));
        let (kind, comes_about) = match step {
            Step::Boss => (Kind::Boss, true),
            Step::Secret => (Kind::Secret, true),
            Step::Treasure => (Kind::Treasure, true),
            Step::SecondTreasure => (Kind::Treasure, n >= large && self.chance(25, None)),
            Step::Shop => (Kind::Shop, n <= small || self.chance(66, None)),
            Step::Sacrifice => (Kind::Sacrifice, angel || self.chance(14, None)),
            _ => (Kind::Curse, devil && self.chance(50, None)),
        };
        let shuns_start = kind == Kind::Boss && !self.makes(BossBesideStart);
        let cell_of = |&room: &usize| dungeon.rooms[room].at;
        let mut cells: Vec<Position> = self.special.iter().map(cell_of).collect();
        cells.retain(|&at| comes_about && !(shuns_start && adjacent(at, START)));
        let chosen = self.choice(&cells).map(|index| cells[index]);
        let is_chosen = |room: &usize| Some(cell_of(room)) == chosen;
        if let Some(place) = self.special.iter().position(is_chosen) {
            let room = match self.mistake {
                Some(SwapRemove) => self.special.swap_remove(place),
                _ => self.special.remove(place),
            };
            (dungeon.rooms[room].kind, self.made_in[room]) = (kind, step);
        }
    }

    fn build_reward(&mut self, dungeon: &mut Dungeon) -> Option<()> {
        if !self.chance(20, None) {
            return Some(());
        }
        let rooms = || dungeon.rooms.iter();
        let boss = rooms().find(|room| room.kind == Kind::Boss)?.at;
        let counted = rooms().skip(self.makes(RewardBoxWithoutStart).into());
        let bounds = box_around(counted.map(|room| room.at));
        let order = match self.mistake {
            Some(RewardOrder) => [EAST, SOUTH, WEST, NORTH],
            _ => [EAST, WEST, SOUTH, NORTH],
        };
        let mut cells = order.map(|side| moved(boss, side)).to_vec();
        cells.retain(|&cell| dungeon.room_at(cell).is_none() && inside(cell, bounds));

        let percent = match self.mistake {
            Some(DevilChance(by) | EveryChance(by)) => 50_usize.strict_add_signed(by),
            _ => 50,
        };
        let is_devil = |work: &mut Generation| {
            work.draw(100, |roll| Call::DevilOrAngel(roll < percent)) < percent
        };
        let early = self.makes(DevilChanceFirst).then(|| is_devil(self));
        let cell = cells[self.choice(&cells)?];
        let is_devil = early.unwrap_or_else(|| is_devil(self)) != self.makes(DevilForAngel);
        let kind = if is_devil { Kind::Devil } else { Kind::Angel };
        dungeon.rooms.push(Room::new(cell, kind));
        self.made_in.push(self.step);
        Some(())
    }
}
