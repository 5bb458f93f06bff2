//! The statement's numbers and choices. `Rules::default()` is the statement.

use serde::Serialize;
use std::sync::LazyLock;

/// A (row, column), or a step between two.
pub type Position = (i32, i32);
pub const EAST: Position = (0, 1);
pub const SOUTH: Position = (1, 0);
pub const WEST: Position = (0, -1);
pub const NORTH: Position = (-1, 0);

/// Ten 0s, nine 1s, and so on to one 9.
static REQUIRE: LazyLock<Vec<i8>> = LazyLock::new(|| {
    let copies = |attack: i8| vec![attack; 10 - attack as usize];
    (0..10).flat_map(copies).collect()
});

/// The player's four numbers, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Stats {
    pub health: i8,
    pub attack: i8,
    pub coins: i8,
    pub bombs: i8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reduction {
    #[default]
    Whole,
    Never,
    BeforeLastDigit,
}

/// Known mistakes that no number expresses. The statement has none of them.
#[derive(Clone, Debug, Default)]
pub struct Mistakes {
    pub reduction: Reduction,
    pub first_rand_is_s2: bool,
    pub no_draw_for_one_element: bool,
    pub swap_remove: bool,
    pub n_counts_start: bool,
    pub draw_off_board: bool,
    pub stack_for_queue: bool,
    pub boss_beside_start: bool,
    pub treasure_chance_without_special: bool,
    pub shop_chance_without_special: bool,
    pub reward_box_without_start: bool,
    pub devil_chance_first: bool,
    pub devil_for_angel: bool,
    pub map_box_without_start: bool,
    pub passage_to_secret: bool,
    pub passage_to_reward: bool,
    pub no_bomb_in_fights: bool,
    pub bombs_first: bool,
    pub curse_at_once: bool,
    pub curse_before_boss: bool,
    pub no_red_potions: bool,
    pub one_shop_visit: bool,
    pub shop_from_afar: bool,
    pub reward_walkable: bool,
}

#[derive(Clone, Debug)]
pub struct Rules {
    /// The board's top left and bottom right cells.
    pub board: (Position, Position),
    pub require: &'static [i8],
    pub growth_order: [Position; 4],
    pub reward_order: [Position; 4],
    /// Added to the percentage of every `chance`.
    pub chance_bias: i64,
    pub room_chance: i64,
    pub second_treasure_from: usize,
    pub second_treasure_chance: i64,
    pub shop_certain_up_to: usize,
    pub shop_chance: i64,
    pub reward_chance: i64,
    pub devil_chance: i64,
    pub sacrifice_chance: i64,
    pub curse_chance: i64,
    pub start: Stats,
    pub least_health: i8,
    pub least_attack: i8,
    /// How far attack must exceed a room's digit for the fight to be free.
    pub fight_margin: i8,
    pub boss_attack: i8,
    pub price: i8,
    pub normal: Stats,
    pub secret: Stats,
    pub secret_bombs: i8,
    pub treasure: Stats,
    pub sacrifice: Stats,
    pub curse: Stats,
    pub mistakes: Mistakes,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            board: ((0, 0), (8, 8)),
            require: &REQUIRE,
            growth_order: [EAST, SOUTH, WEST, NORTH],
            reward_order: [EAST, WEST, SOUTH, NORTH],
            chance_bias: 0,
            room_chance: 50,
            second_treasure_from: 15,
            second_treasure_chance: 25,
            shop_certain_up_to: 15,
            shop_chance: 66,
            reward_chance: 20,
            devil_chance: 50,
            sacrifice_chance: 14,
            curse_chance: 50,
            start: Stats {
                health: 6,
                attack: 1,
                coins: 0,
                bombs: 3,
            },
            least_health: 1,
            least_attack: i8::MIN,
            fight_margin: 0,
            boss_attack: 10,
            price: 2,
            normal: Stats {
                coins: 1,
                ..Stats::default()
            },
            secret: Stats {
                health: 2,
                attack: 2,
                coins: 2,
                bombs: 0,
            },
            secret_bombs: 1,
            treasure: Stats {
                attack: 1,
                ..Stats::default()
            },
            sacrifice: Stats {
                health: -2,
                attack: 3,
                ..Stats::default()
            },
            curse: Stats {
                health: 0,
                attack: -2,
                coins: 3,
                bombs: 1,
            },
            mistakes: Mistakes::default(),
        }
    }
}
