//! The numbers of play. `Rules::STATEMENT` is the statement's table.

use serde::Serialize;

/// The player's four numbers, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Stats {
    pub health: i8,
    pub attack: i8,
    pub coins: i8,
    pub bombs: i8,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub start: Stats,
    pub normal: Stats,
    pub secret: Stats,
    pub treasure: Stats,
    pub sacrifice: Stats,
    pub curse: Stats,
    pub price: i8,
    pub boss_attack: i8,
}

impl Rules {
    #[rustfmt::skip]
    pub const STATEMENT: Rules = Rules {
        start:     Stats { health:  6, attack:  1, coins: 0, bombs:  3 },
        normal:    Stats { health:  0, attack:  0, coins: 1, bombs:  0 },
        secret:    Stats { health:  2, attack:  2, coins: 2, bombs: -1 },
        treasure:  Stats { health:  0, attack:  1, coins: 0, bombs:  0 },
        sacrifice: Stats { health: -2, attack:  3, coins: 0, bombs:  0 },
        curse:     Stats { health:  0, attack: -2, coins: 3, bombs:  1 },
        price: 2,
        boss_attack: 10,
    };
}
