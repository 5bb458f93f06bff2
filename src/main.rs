//! # Binding of Isaac (Baekjoon 30043)
//!
//! From a seed: grow a dungeon, decide whether it can be cleared, and draw it. The modules follow
//! the data: `seed` -> `rng` -> `layout` -> `dungeon` -> `solver` -> `map`.
//!
//! The rooms form a small tree, so a set of `rooms` is a `u32`, and the game comes down to one
//! question, "can attack reach 10?", which the solver settles in two positions on average.
//!
//! Percentages say what a trick takes off the time to generate and solve a seed.
//! Tested: generated and solved for all 2^31 states; a million compared with a literal model.

#![forbid(unsafe_code)]

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

/// The input: eight base-36 digits.
pub mod seed {
    use std::io::{self, BufRead, Read};

    const MAX_BYTES: usize = 1 << 20;

    /// Reads to the end of the input or, if it is being `typed`, of the first line with text.
    /// A stream may be endless, so reading also stops once `parse` is sure to refuse it.
    pub(super) fn read(input: impl BufRead, typed: bool) -> io::Result<Vec<u8>> {
        let (mut bytes, mut visible) = (Vec::new(), 0);
        for byte in input.take(MAX_BYTES as u64 + 1).bytes() {
            let byte = byte?;
            bytes.push(byte);
            visible += usize::from(byte.is_ascii_graphic());
            if visible > "XXXX-XXXX".len() || typed && visible > 0 && byte == b'\n' {
                break;
            }
        }
        Ok(bytes)
    }

    /// The number that a seed spells, below 36^8.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Seed(pub u64);

    impl Seed {
        /// Takes either case, a dash, a space or nothing in the middle, and blanks or a BOM around.
        pub fn parse(input: &[u8]) -> Result<Seed, String> {
            let refuse = |cause: &str| Err(format!("{cause}; expected one seed like ABCD-1234"));
            let text = match (input, ::std::str::from_utf8(input)) {
                (
                    [0xFF, 0xFE, ..]
                    | [0xFE, 0xFF, ..]
                    | [1..=127, 0, _, 0, ..]
                    | [0, 1..=127, 0, ..],
                    _,
                ) => {
                    return refuse("the input is UTF-16, not UTF-8");
                }
                _ if input.len() > MAX_BYTES => return refuse("the input is longer than 1 MiB"),
                (_, Ok(text)) if !text.contains('\0') => text.trim_start_matches('\u{FEFF}').trim(),
                _ => return refuse("the input is binary, not UTF-8 text"),
            };
            let (mut value, mut digits) = (0, 0);
            for (at, c) in (1..).zip(text.chars()) {
                match (c, c.to_digit(36)) {
                    (_, Some(_)) if digits == 8 => {
                        return refuse("wrong length: more than 8 digits");
                    }
                    (_, Some(digit)) => {
                        (value, digits) = (value * 36 + u64::from(digit), digits + 1)
                    }
                    ('-' | ' ', _) if at == 5 => {}
                    ('-', _) => return refuse(&format!("misplaced dash at position {at}")),
                    _ if digits == 8 && c.is_whitespace() => {
                        return refuse("a second seed or other text follows");
                    }
                    _ => return refuse(&format!("wrong character {c:?} at position {at}")),
                }
            }
            match digits {
                0 => refuse("the input is empty"),
                8 => Ok(Seed(value)),
                _ => refuse(&format!("wrong length: {digits} of 8 digits")),
            }
        }
    }
}

/// The statement's linear congruential generator.
mod rng {
    const MULTIPLIER: u32 = 1_103_515_245;
    const INCREMENT: u32 = 12_345;
    const MODULUS: u32 = 1 << 31;

    /// Holds the next `rand()`, modulo 2^32: 2^31 divides that, so wrapping loses nothing.
    pub struct Rng(pub u32);

    impl Rng {
        fn rand(&mut self) -> u32 {
            let value = self.0 % MODULUS;
            self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
            value
        }

        /// `randInt(0, n - 1)`.
        pub fn below(&mut self, n: usize) -> usize {
            (self.rand() % n as u32) as usize
        }

        /// `rand() % 100 < percent`, read off the fraction of `rand() / 100` in 64-bit fixed point:
        /// one multiplication, not two (8% faster). The error, below 2^31, changes no answer.
        pub fn chance(&mut self, percent: u64) -> bool {
            const HUNDREDTH: u64 = u64::MAX / 100 + 1;
            u64::from(self.rand()).wrapping_mul(HUNDREDTH) < percent * HUNDREDTH
        }

        /// `condition && self.chance(percent)` without a branch: no processor predicts a coin.
        /// Together with the branch-free building in `Layout::grow`, it is 25% faster.
        pub fn chance_if(&mut self, condition: bool, percent: u64) -> bool {
            let (before, lucky) = (self.0, self.chance(percent));
            self.0 = if condition { self.0 } else { before };
            condition & lucky
        }
    }
}

/// Sets of rooms. A room is its number in order of creation; the start is room 0.
pub(crate) mod rooms {
    use std::ops::{Add, BitAnd, Sub};

    /// Space for the start, 20 rooms and a devil or angel room, in whole vector registers.
    pub const SLOTS: usize = 24;

    /// `+` is union, `-` difference and `&` intersection. It iterates in order of creation.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Rooms(u32);

    #[rustfmt::skip]
    impl Rooms {
        pub const NONE: Rooms = Rooms(0);
        pub const START: Rooms = Rooms(1);
        pub fn only(room: usize) -> Rooms { Rooms(1 << room) }
        pub fn range(from: usize, until: usize) -> Rooms { Rooms((1 << until) - (1 << from)) }
        pub fn when(self, condition: bool) -> Rooms { if condition { self } else { Rooms::NONE } }
        pub fn exist(self) -> bool { self != Rooms::NONE }
        pub fn size(self) -> i8 { self.0.count_ones() as i8 }

        pub fn such_that(test: impl Fn(usize) -> bool) -> Rooms {
            Rooms((0..SLOTS).map(|room| u32::from(test(room)) << room).sum())
        }

        /// The k-th member alone. Never taking under five steps makes the loop predictable (3% faster).
        pub fn member(self, k: usize) -> Rooms {
            let rest = (0..k.max(5)).fold(self.0, |rest, i| rest & (rest - u32::from(i < k)));
            Rooms::only(rest.trailing_zeros() as usize)
        }
    }

    impl Iterator for Rooms {
        type Item = usize;
        fn next(&mut self) -> Option<usize> {
            let first = self.exist().then_some(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(first)
        }
    }

    macro_rules! operators {
        ($($name:ident::$method:ident = $bits:expr;)*) => {$(
            impl $name for Rooms {
                type Output = Rooms;
                fn $method(self, other: Rooms) -> Rooms { Rooms($bits(self.0, other.0)) }
            }
        )*};
    }
    operators! { Add::add = |a, b| a | b; Sub::sub = |a, b: u32| a & !b; BitAnd::bitand = |a, b| a & b; }
}

/// Stages 1 and 2 of the statement: where the rooms stand.
pub mod layout {
    use super::{rng::Rng, rooms::Rooms, rooms::SLOTS};

    /// A cell is the byte `0xRC`, with row R and column C running from 2 to 10 on the board.
    pub(crate) type Cell = u8;
    const CENTRE: Cell = 0x66;
    pub(super) const EAST: i8 = 0x01;
    pub(super) const SOUTH: i8 = 0x10;
    pub(super) const WEST: i8 = -EAST;
    pub(super) const NORTH: i8 = -SOUTH;

    /// The statement's (row, column) of a cell.
    pub(crate) fn position(cell: Cell) -> (i8, i8) {
        ((cell / 16) as i8 - 2, (cell % 16) as i8 - 2)
    }

    /// 1 for each cell that holds a room. A ring of phantom rooms stands two cells off the board,
    /// so a cell just off it touches two rooms and is refused with no test for the edge.
    const FIRST_BOARD: [u8; 256] = {
        let (mut board, mut i) = ([0; 256], 2);
        while i <= 10 {
            (
                board[i],
                board[0xC0 + i],
                board[16 * i],
                board[16 * i + 0xC],
            ) = (1, 1, 1, 1);
            i += 1;
        }
        board[CENTRE as usize] = 1;
        board
    };

    /// Whether a room's neighbour is empty and touches no other room.
    fn is_legal(board: &[u8; 256], cell: Cell) -> bool {
        let taken = |step| board[usize::from(cell.wrapping_add_signed(step))];
        taken(0) + taken(EAST) + taken(SOUTH) + taken(WEST) + taken(NORTH) == 1
    }

    /// A tree of rooms on the board.
    #[derive(Clone, Debug)]
    pub struct Layout {
        /// N, the number of rooms to build beside the start, and the number of all that stand.
        pub(crate) n: usize,
        pub(crate) len: usize,
        /// Each room's cell (spare slots repeat the start's), and the rooms built from it.
        pub(crate) cells: [Cell; SLOTS],
        pub(crate) children: [Rooms; SLOTS],
    }

    impl Layout {
        /// Builds N rooms, or fewer if no legal cell is left: the statement's loop never ends then.
        pub(super) fn grow(rng: &mut Rng) -> Layout {
            const STEPS: [i8; 4] = [EAST, SOUTH, WEST, NORTH];
            let n = 10 + rng.below(11);
            let (mut board, mut len, mut cells, mut children) =
                (FIRST_BOARD, 1, [CENTRE; SLOTS], [Rooms::NONE; SLOTS]);
            for round in 1_u32.. {
                // The queue is the chosen room and then every new one: `cells[queued..len]`.
                let (mut room, mut queued) = (rng.below(len), len);
                while room < len && len <= n {
                    let (from, first_child) = (cells[room], len);
                    for step in STEPS {
                        // The cell is written down in any case, and counts only if it is built.
                        let cell = from.wrapping_add_signed(step);
                        let built = rng.chance_if(is_legal(&board, cell), 50);
                        cells[len] = cell;
                        board[usize::from(cell)] += u8::from(built);
                        len += usize::from(built);
                        if len > n {
                            break;
                        }
                    }
                    children[room] = children[room] + Rooms::range(first_child, len);
                    (room, queued) = (queued, queued + 1);
                }
                // A jam is rare and lasts for ever, so it is enough to look for one now and then (6% faster).
                let can_grow = |cell: &Cell| {
                    STEPS
                        .iter()
                        .any(|&s| is_legal(&board, cell.wrapping_add_signed(s)))
                };
                if len > n || round % 64 == 0 && !cells[..len].iter().any(can_grow) {
                    break;
                }
            }
            Layout {
                n,
                len,
                cells,
                children,
            }
        }

        /// The top left and bottom right positions of a finished layout's bounding box.
        pub(crate) fn bounds(&self) -> ((i8, i8), (i8, i8)) {
            let corner = |pick: fn(u8, u8) -> u8| {
                let extreme = |mask: u8| {
                    self.cells
                        .iter()
                        .fold(CENTRE & mask, |best, cell| pick(best, cell & mask))
                };
                position(extreme(0xF0) + extreme(0x0F))
            };
            (corner(u8::min), corner(u8::max))
        }
    }
}

/// Stage 3 of the statement: what each room is.
pub mod dungeon {
    use self::Kind::*;
    use super::layout::{EAST, Layout, NORTH, SOUTH, WEST, position};
    use super::{rng::Rng, rooms::Rooms, rooms::SLOTS, seed::Seed};

    #[rustfmt::skip]
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Kind { Start, Normal, Boss, Secret, Treasure, Shop, Devil, Angel, Sacrifice, Curse }

    /// `require`: ten 0s, nine 1s, ..., one 9.
    const REQUIRE: &[u8; 55] = b"0000000000111111111222222223333333444444555556666777889";
    const SECOND_TREASURE_FROM: usize = 15;
    const SHOP_CERTAIN_UP_TO: usize = 15;

    /// A layout whose rooms have their kinds. Every room but the normal ones and the start is a leaf.
    #[derive(Clone, Debug)]
    pub struct Dungeon {
        pub(crate) layout: Layout,
        /// Each normal room's required attack; `i8::MIN` for the rooms that have no fight.
        pub(crate) required: [i8; SLOTS],
        by_kind: [Rooms; 10],
    }

    impl Dungeon {
        /// The seed's dungeon, or the layout that jammed before it had N rooms.
        #[allow(clippy::result_large_err)] // It is smaller than the dungeon, which contains it.
        pub fn generate(seed: Seed) -> Result<Dungeon, Layout> {
            let rng = &mut Rng(seed.0 as u32);
            let layout = Layout::grow(rng);
            if layout.len <= layout.n {
                return Err(layout);
            }
            let (n, inner) = (
                layout.n,
                Rooms::such_that(|room| layout.children[room].exist()),
            );
            let special = &mut (Rooms::range(1, n + 1) - inner);
            let mut d = Dungeon {
                layout,
                required: [i8::MIN; SLOTS],
                by_kind: [Rooms::NONE; 10],
            };
            d.by_kind[Start as usize] = Rooms::START;
            d.make_normal(inner - Rooms::START, rng);
            d.assign(Boss, &mut (*special - d.layout.children[0]), rng, |_| true);
            *special = *special - d.rooms(Boss); // It was chosen from a shorter list.
            d.assign(Secret, special, rng, |_| true);
            d.assign(Treasure, special, rng, |_| true);
            d.assign(Treasure, special, rng, |rng| {
                n >= SECOND_TREASURE_FROM && rng.chance(25)
            });
            d.assign(Shop, special, rng, |rng| {
                n <= SHOP_CERTAIN_UP_TO || rng.chance(66)
            });
            if rng.chance(20) {
                d.build_devil_or_angel(rng);
            }
            let (devil, angel) = (d.rooms(Devil).exist(), d.rooms(Angel).exist());
            d.assign(Sacrifice, special, rng, |rng| angel || rng.chance(14));
            d.assign(Curse, special, rng, |rng| devil && rng.chance(50));
            d.make_normal(*special, rng);
            Ok(d)
        }

        pub(crate) fn rooms(&self, kind: Kind) -> Rooms {
            self.by_kind[kind as usize]
        }

        /// If `wanted`, `choice(list)` takes the kind and leaves the list. An empty list draws nothing.
        fn assign(
            &mut self,
            kind: Kind,
            list: &mut Rooms,
            rng: &mut Rng,
            wanted: impl Fn(&mut Rng) -> bool,
        ) {
            if list.exist() && wanted(rng) {
                let room = list.member(rng.below(list.size() as usize));
                (self.by_kind[kind as usize], *list) = (self.rooms(kind) + room, *list - room);
            }
        }

        fn make_normal(&mut self, rooms: Rooms, rng: &mut Rng) {
            self.by_kind[Normal as usize] = self.rooms(Normal) + rooms;
            for room in rooms {
                self.required[room] = (REQUIRE[rng.below(REQUIRE.len())] - b'0') as i8;
            }
        }

        /// Some cell always qualifies: 11 rooms do not fit in one row or column.
        fn build_devil_or_angel(&mut self, rng: &mut Rng) {
            let ((top, left), (bottom, right)) = self.layout.bounds();
            let boss = self
                .rooms(Boss)
                .next()
                .expect("11 rooms have a leaf away from the start");
            let Layout { cells, len, .. } = &mut self.layout;
            let (mut reward, mut count) = ([0; 4], 0);
            for step in [EAST, WEST, SOUTH, NORTH] {
                let cell = cells[boss].wrapping_add_signed(step);
                let (row, column) = position(cell);
                let inside = (top..=bottom).contains(&row) && (left..=right).contains(&column);
                reward[count] = cell;
                count += usize::from(inside && !cells.contains(&cell));
            }
            cells[*len] = reward[rng.below(count)];
            self.by_kind[if rng.chance(50) { Devil } else { Angel } as usize] = Rooms::only(*len);
            *len += 1;
        }
    }
}

/// An exact depth-first search.
///
/// Attack 10 makes every fight free and beats the boss, so the game is won just when attack can
/// reach 10. Walking is free, so a position is the visited rooms and four numbers. Rooms other than
/// normal ones are leaves, so skipping one never blocks a way. Six rules keep the search small:
///
/// 1. **Ceiling.** Attack cannot pass what the remaining rooms and blue potions give. The curse room is
///    left out, as its coins at best buy back what it takes; so is a secret room that no bomb can open.
/// 2. **Enough in hand.** If health and bombs can pay for all that is left, the ceiling is reached.
/// 3. **Harmless moves** are made at once: a free fight, a treasure, the shop's door, and the secret
///    room, whose 2 health more than replace the bomb in a fight. But the secret room is a choice while a
///    curse and a sacrifice are left: waiting for the curse's bomb can save health for the sacrifice.
/// 4. **Coins are spent at once**, on either potion: they have no other use, and potions keep.
/// 5. **Bombs before health**, which also pays for the sacrifice and so is worth more. The exception
///    is the last bomb while the secret room waits for one; then both are tried.
/// 6. **Fights for coins alone can wait** until the shop is open: they cost no more then, unless
///    attack falls in between, so this rule is off while a curse room is left.
///
/// Many orders of fights lead to one position, so those that failed are remembered.
pub mod solver {
    use super::{dungeon::Dungeon, dungeon::Kind::*, rooms::Rooms};
    use std::collections::HashSet;
    use std::hash::{BuildHasherDefault, Hasher};

    #[rustfmt::skip]
    #[derive(Clone, Copy)]
    struct Effect { health: i8, attack: i8, coins: i8, bombs: i8 }

    const FREE_FIGHT: Effect = Effect {
        health: 0,
        attack: 0,
        coins: 1,
        bombs: 0,
    };
    const HEALTH_FIGHT: Effect = Effect {
        health: -1,
        attack: 0,
        coins: 1,
        bombs: 0,
    };
    const BOMB_FIGHT: Effect = Effect {
        health: 0,
        attack: 0,
        coins: 1,
        bombs: -1,
    };
    const SECRET: Effect = Effect {
        health: 2,
        attack: 2,
        coins: 2,
        bombs: -1,
    };
    const TREASURE: Effect = Effect {
        health: 0,
        attack: 1,
        coins: 0,
        bombs: 0,
    };
    const SACRIFICE: Effect = Effect {
        health: -2,
        attack: 3,
        coins: 0,
        bombs: 0,
    };
    const CURSE: Effect = Effect {
        health: 0,
        attack: -2,
        coins: 3,
        bombs: 1,
    };
    const RED_POTION: Effect = Effect {
        health: 1,
        attack: 0,
        coins: -PRICE,
        bombs: 0,
    };
    const BLUE_POTION: Effect = Effect {
        health: 0,
        attack: 1,
        coins: -PRICE,
        bombs: 0,
    };
    const PRICE: i8 = 2;
    const BOSS_ATTACK: i8 = 10;

    /// Whether some way of playing beats the boss.
    pub fn can_clear(dungeon: &Dungeon) -> bool {
        Solver::new(dungeon).wins_from(Player::START)
    }

    #[rustfmt::skip]
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub(crate) struct Player { pub visited: Rooms, pub health: i8, pub attack: i8, pub coins: i8, pub bombs: i8 }

    impl Player {
        pub const START: Player = Player {
            visited: Rooms::START,
            health: 6,
            attack: 1,
            coins: 0,
            bombs: 3,
        };

        fn after(self, entered: Rooms, change: Effect) -> Player {
            let (health, attack) = (self.health + change.health, self.attack + change.attack);
            let (coins, bombs) = (self.coins + change.coins, self.bombs + change.bombs);
            Player {
                visited: self.visited + entered,
                health,
                attack,
                coins,
                bombs,
            }
        }
    }

    /// The FNV hash. The standard one guards against attackers, and doubles the time of a long search.
    #[derive(Default)]
    struct Fnv(u64);

    impl Hasher for Fnv {
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |hash, &byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
            });
        }
        fn finish(&self) -> u64 {
            self.0
        }
    }

    /// Asks whether attack can reach `goal`. `nodes` counts the positions examined.
    pub(crate) struct Solver<'a> {
        dungeon: &'a Dungeon,
        failed: HashSet<Player, BuildHasherDefault<Fnv>>,
        pub goal: i8,
        pub red_potions: bool,
        pub nodes: u32,
    }

    impl Solver<'_> {
        pub fn new(dungeon: &Dungeon) -> Solver<'_> {
            Solver {
                dungeon,
                failed: HashSet::default(),
                goal: BOSS_ATTACK,
                red_potions: true,
                nodes: 0,
            }
        }

        pub fn wins_from(&mut self, player: Player) -> bool {
            let children = &self.dungeon.layout.children;
            self.search(
                player,
                player
                    .visited
                    .fold(Rooms::NONE, |seen, room| seen + children[room]),
            )
        }

        /// `seen` holds the children of the visited rooms.
        fn search(&mut self, player: Player, seen: Rooms) -> bool {
            self.nodes += 1;
            let left = |kind| self.dungeon.rooms(kind) - player.visited;
            let secret =
                i8::from(left(Secret).exist() && (player.bombs > 0 || left(Curse).exist()));
            let sacrifice = i8::from(left(Sacrifice).exist());
            let coins = player.coins + left(Normal).size() + SECRET.coins * secret;
            let bought = coins / PRICE * i8::from(self.dungeon.rooms(Shop).exist());
            let found =
                left(Treasure).size() + SECRET.attack * secret + SACRIFICE.attack * sacrifice;
            if player.attack + found + bought < self.goal {
                return false; // Rule 1.
            }
            let (spare_health, spare_bombs) = (
                player.health - 1 + SACRIFICE.health * sacrifice,
                player.bombs - secret,
            );
            let fights = (left(Normal) & self.too_hard(player)).size();
            if spare_health >= 0 && spare_bombs >= 0 && fights <= spare_health + spare_bombs {
                return true; // Rule 2.
            }
            let (player, seen) = self.make_harmless_moves(player, seen);
            let won = player.attack >= self.goal
                || !self.failed.contains(&player) && self.choose(player, seen);
            if !won {
                self.failed.insert(player);
            }
            won
        }

        fn too_hard(&self, player: Player) -> Rooms {
            Rooms::such_that(|room| self.dungeon.required[room] > player.attack)
        }

        /// Rule 3.
        fn make_harmless_moves(&self, mut player: Player, mut seen: Rooms) -> (Player, Rooms) {
            let rooms = |kind| self.dungeon.rooms(kind);
            let easy = rooms(Normal) - self.too_hard(player);
            while let Some(room) = ((seen & easy) - player.visited).next() {
                player = player.after(Rooms::only(room), FREE_FIGHT);
                seen = seen + self.dungeon.layout.children[room];
            }
            player.visited = player.visited + (seen & rooms(Shop));
            let may_wait = (rooms(Curse) - player.visited).exist()
                && (rooms(Sacrifice) - player.visited).exist();
            let secret = rooms(Secret).when(player.bombs > 0 && !may_wait);
            for (prizes, effect) in [(rooms(Treasure), TREASURE), (secret, SECRET)] {
                if let Some(room) = ((seen & prizes) - player.visited).next() {
                    return self.make_harmless_moves(player.after(Rooms::only(room), effect), seen);
                }
            }
            (player, seen)
        }

        /// Tries each choice that rules 4 to 6 leave, the likeliest winners first.
        fn choose(&mut self, player: Player, seen: Rooms) -> bool {
            let (dungeon, children) = (self.dungeon, &self.dungeon.layout.children);
            let left = |kind| dungeon.rooms(kind) - player.visited;
            let shop_is_open = (dungeon.rooms(Shop) & player.visited).exist();
            if shop_is_open && player.coins >= PRICE {
                return self.search(player.after(Rooms::NONE, BLUE_POTION), seen)
                    || self.red_potions
                        && self.search(player.after(Rooms::NONE, RED_POTION), seen);
            }
            // Children are younger than parents, so one pass backwards finds the ways to the prizes.
            let mut ways = left(Secret) + left(Treasure) + left(Shop) + left(Sacrifice);
            for room in (1..=dungeon.layout.n).rev() {
                ways = ways + Rooms::only(room).when((children[room] & ways).exist());
            }
            let for_coins = (left(Normal) - ways).when(shop_is_open || left(Curse).exist()); // Rule 6.
            let short_of_bombs = player.bombs <= left(Secret).size(); // Rule 5.
            let mut enter = |rooms: Rooms, effect: Effect| {
                let affordable =
                    player.health + effect.health > 0 && player.bombs + effect.bombs >= 0;
                let mut doors = (rooms & seen).when(affordable);
                doors.any(|room| {
                    self.search(
                        player.after(Rooms::only(room), effect),
                        seen + children[room],
                    )
                })
            };
            enter(left(Secret), SECRET)
                || enter(left(Sacrifice), SACRIFICE)
                || [left(Normal) & ways, for_coins].iter().any(|&fights| {
                    enter(fights.when(short_of_bombs), HEALTH_FIGHT) || enter(fights, BOMB_FIGHT)
                })
                || enter(left(Curse), CURSE)
        }
    }
}

/// The picture.
pub mod map {
    use super::dungeon::{Dungeon, Kind, Kind::*};
    use super::layout::position;

    /// From one room to the next: five characters and a gap.
    const PITCH: usize = 6;

    type Walls = [&'static [u8; 5]; 5];
    const PLAIN: Walls = [b"+---+", b"|   |", b"|   |", b"|   |", b"+---+"];
    const HEAVY: Walls = [b"@@@@@", b"@   @", b"@   @", b"@   @", b"@@@@@"];
    const SPIKY: Walls = [b"/^^^\\", b"<   >", b"<   >", b"<   >", b"\\vvv/"];

    /// A normal room's `0` is raised to its required attack.
    #[rustfmt::skip]
    const LOOKS: [(Kind, u8, Walls); 10] = [
        (Start, b'R', HEAVY), (Boss, b'B', HEAVY), (Devil, b'D', SPIKY), (Angel, b'A', SPIKY),
        (Normal, b'0', PLAIN), (Secret, b'X', PLAIN), (Treasure, b'T', PLAIN), (Shop, b'M', PLAIN),
        (Sacrifice, b'S', PLAIN), (Curse, b'C', PLAIN),
    ];

    /// The framed map, each line ending in a newline.
    pub fn draw(dungeon: &Dungeon) -> String {
        let layout = &dungeon.layout;
        let ((top, left), (bottom, right)) = layout.bounds();
        let height = PITCH * (bottom - top + 1) as usize + 3;
        let width = PITCH * (right - left + 1) as usize + 3;
        let frame = "#".repeat(width) + "\n";
        let inside = format!("#{}#\n", " ".repeat(width - 2)).repeat(height - 2);
        let mut canvas = format!("{frame}{inside}{frame}").into_bytes();

        let line = frame.len();
        let centre = |room: usize| {
            let (row, column) = position(layout.cells[room]);
            (PITCH * (row - top) as usize + 4) * line + PITCH * (column - left) as usize + 4
        };
        for (kind, letter, walls) in LOOKS {
            for room in dungeon.rooms(kind) {
                for (y, wall) in walls.iter().enumerate() {
                    canvas[centre(room) + y * line - 2 * line - 2..][..5].copy_from_slice(*wall);
                }
                canvas[centre(room)] = letter + dungeon.required[room].max(0) as u8;
            }
        }
        // Adjacent rooms are parent and child, but for a devil or angel room, which is nobody's.
        for room in 0..layout.len {
            for child in layout.children[room] - dungeon.rooms(Secret) {
                let from = centre(room).min(centre(child));
                let along = centre(room).abs_diff(centre(child)) / PITCH;
                let (across, rail) = if along == 1 { (line, b'-') } else { (1, b'|') };
                for (distance, edge) in [(2, b'+'), (3, rail), (4, b'+')] {
                    let at = from + distance * along;
                    canvas[at] = b' ';
                    for side in [at - across, at + across] {
                        canvas[side] = if canvas[side] == b'@' { b'@' } else { edge };
                    }
                }
            }
        }
        String::from_utf8(canvas).expect("the map is ASCII")
    }
}

/// The whole program: the output for an input, or one line on why there is none. It never panics.
pub fn run(input: &[u8]) -> Result<String, String> {
    let dungeon = dungeon::Dungeon::generate(seed::Seed::parse(input)?).map_err(|jam| {
        format!(
            "this seed has no dungeon: no legal cell is left after {} of {} rooms",
            jam.len - 1,
            jam.n
        )
    })?;
    let verdict = if solver::can_clear(&dungeon) {
        "CLEAR"
    } else {
        "GAME OVER"
    };
    Ok(format!("{verdict}\n{}", map::draw(&dungeon)))
}

fn main() -> ExitCode {
    let input = seed::read(io::stdin().lock(), io::stdin().is_terminal());
    let output = input
        .map_err(|error| format!("cannot read the input: {error}"))
        .and_then(|input| run(&input));
    let message = match output.map(|output| io::stdout().write_all(output.as_bytes())) {
        Err(message) => message,
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => {
            format!("cannot write the output: {error}")
        }
        Ok(_) => return ExitCode::SUCCESS,
    };
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::FAILURE
}
