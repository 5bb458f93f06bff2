//! The catalogue of ways to misread Binding of Isaac.

use crate::diagnosis::mistake::{Entry, Mistake, Prediction, catalogue};
use models::isaac::rules::{EAST, NORTH, Reduction, Rules, SOUTH, Stats, WEST};
use models::isaac::{generate, output, play::Game, value};

pub fn all() -> Vec<Mistake> {
    let entries = [GENERATION, PROBABILITIES, DRAWING, PLAY].concat();
    catalogue(&entries, predict)
}

fn predict(input: &str, rules: &Rules) -> Option<Prediction> {
    let Some(dungeon) = generate(value(input)?, rules) else {
        return Some(Prediction::Breaks);
    };
    let start_is_outside = dungeon.bounding_box(false) != dungeon.bounding_box(true);
    if rules.mistakes.map_box_without_start && start_is_outside {
        return Some(Prediction::Fails);
    }
    let is_clear = Game::new(&dungeon, rules).can_clear();
    Some(Prediction::Prints(output(is_clear, &dungeon, rules)))
}

#[rustfmt::skip]
const GENERATION: &[Entry<Rules>] = &[
    ("first-rand-is-s2", "the first rand() returns S2", "that it returns S1 itself", |r| r.mistakes.first_rand_is_s2 = true),
    ("s1-not-reduced", "S1 is not reduced", "S1 = the seed's value mod 2^31", |r| r.mistakes.reduction = Reduction::Never),
    ("s1-reduced-early", "S1 is reduced before its last digit is added", "to reduce the whole value",
        |r| r.mistakes.reduction = Reduction::BeforeLastDigit),
    ("no-draw-for-one-element", "a choice among one element draws nothing", "that every choice draws",
        |r| r.mistakes.no_draw_for_one_element = true),
    ("n-counts-start", "N counts the start", "N rooms beside the start", |r| r.mistakes.n_counts_start = true),
    ("draw-off-board", "a cell off the board costs a draw", "to skip it with no draw", |r| r.mistakes.draw_off_board = true),
    ("growth-order", "rooms grow east, west, south, north", "east, south, west, north",
        |r| r.growth_order = [EAST, WEST, SOUTH, NORTH]),
    ("stack-for-queue", "the newest room grows first", "a queue, oldest first", |r| r.mistakes.stack_for_queue = true),
    ("swap-remove", "a room leaves `special` by swapping with the last", "that the others keep their order",
        |r| r.mistakes.swap_remove = true),
    ("boss-beside-start", "the boss may touch the start", "to choose among the leaves that do not",
        |r| r.mistakes.boss_beside_start = true),
    ("second-treasure-above-15", "a second treasure is tried only for N > 15", "N >= 15", |r| r.second_treasure_from = 16),
    ("shop-certain-below-15", "the shop is certain only for N < 15", "N <= 15", |r| r.shop_certain_up_to = 14),
    ("treasure-chance-without-special", "the second treasure's chance is drawn while `special` is empty",
        "to skip the step with no draw", |r| r.mistakes.treasure_chance_without_special = true),
    ("shop-chance-without-special", "the shop's chance is drawn while `special` is empty",
        "to skip the step with no draw", |r| r.mistakes.shop_chance_without_special = true),
    ("chances-without-special", "chances are drawn while `special` is empty", "to skip those steps with no draw",
        |r| (r.mistakes.treasure_chance_without_special, r.mistakes.shop_chance_without_special) = (true, true)),
    ("reward-order", "the devil or angel room's cells are listed east, south, west, north", "east, west, south, north",
        |r| r.reward_order = [EAST, SOUTH, WEST, NORTH]),
    ("reward-box-without-start", "the box that limits the devil or angel room leaves out the start",
        "the box of all rooms, the start included", |r| r.mistakes.reward_box_without_start = true),
    ("devil-chance-first", "devil or angel is drawn before the cell", "the cell first", |r| r.mistakes.devil_chance_first = true),
    ("devil-for-angel", "chance(50) true makes an angel room", "devil if true, else angel", |r| r.mistakes.devil_for_angel = true),
];

#[rustfmt::skip]
const PROBABILITIES: &[Entry<Rules>] = &[
    ("every-chance-low", "every chance(p) is 1% too low", "rand() % 100 + 1 <= p", |r| r.chance_bias = -1),
    ("every-chance-high", "every chance(p) is 1% too high", "rand() % 100 + 1 <= p", |r| r.chance_bias = 1),
    ("room-chance-49", "a room is built with chance(49)", "chance(50)", |r| r.room_chance = 49),
    ("room-chance-51", "a room is built with chance(51)", "chance(50)", |r| r.room_chance = 51),
    ("treasure-chance-24", "the second treasure has chance(24)", "chance(25)", |r| r.second_treasure_chance = 24),
    ("treasure-chance-26", "the second treasure has chance(26)", "chance(25)", |r| r.second_treasure_chance = 26),
    ("shop-chance-65", "the shop has chance(65)", "chance(66)", |r| r.shop_chance = 65),
    ("shop-chance-67", "the shop has chance(67)", "chance(66)", |r| r.shop_chance = 67),
    ("reward-chance-19", "a devil or angel room has chance(19)", "chance(20)", |r| r.reward_chance = 19),
    ("reward-chance-21", "a devil or angel room has chance(21)", "chance(20)", |r| r.reward_chance = 21),
    ("devil-chance-49", "devil rather than angel has chance(49)", "chance(50)", |r| r.devil_chance = 49),
    ("devil-chance-51", "devil rather than angel has chance(51)", "chance(50)", |r| r.devil_chance = 51),
    ("sacrifice-chance-13", "the sacrifice room has chance(13)", "chance(14)", |r| r.sacrifice_chance = 13),
    ("sacrifice-chance-15", "the sacrifice room has chance(15)", "chance(14)", |r| r.sacrifice_chance = 15),
    ("curse-chance-49", "the curse room has chance(49)", "chance(50)", |r| r.curse_chance = 49),
    ("curse-chance-51", "the curse room has chance(51)", "chance(50)", |r| r.curse_chance = 51),
];

#[rustfmt::skip]
const DRAWING: &[Entry<Rules>] = &[
    ("map-box-without-start", "the map's box leaves out the start", "the box of all rooms, the start included",
        |r| r.mistakes.map_box_without_start = true),
    ("passage-to-secret", "a passage leads to the secret room", "to draw none", |r| r.mistakes.passage_to_secret = true),
    ("passage-to-reward", "passages lead to the devil or angel room", "to draw none", |r| r.mistakes.passage_to_reward = true),
];

/// Misreadings that no known seed tells apart are one entry.
#[rustfmt::skip]
const PLAY: &[Entry<Rules>] = &[
    ("attack-clamped-at-0", "attack is clamped at 0", "that it may fall below 0", |r| r.least_attack = 0),
    ("attack-clamped-at-1", "attack is clamped at 1, or the curse room takes none", "-2 attack, even below 0",
        |r| r.least_attack = 1),
    ("alive-at-0", "the player survives a fight too many: is alive at 0 health, or starts with 7 health or 4 bombs",
        "6 health, 3 bombs, and that health <= 0 loses at once", |r| r.least_health = 0),
    ("fight-needs-more", "a fight is free only with more attack than required", "attack >= required", |r| r.fight_margin = 1),
    ("fights-are-free", "no fight costs anything", "1 health or 1 bomb when attack is too low", |r| r.fight_margin = -20),
    ("boss-needs-11", "one point of attack is lost: the boss needs attack > 10, or the secret room gives no coins",
        "attack >= 10, and +2 coins", |r| r.boss_attack = 11),
    ("no-bombs-in-fights", "bombs cannot pay for fights", "1 health or 1 bomb, as the player likes",
        |r| r.mistakes.no_bomb_in_fights = true),
    ("bombs-first", "fights always take a bomb while there is one", "1 health or 1 bomb, as the player likes",
        |r| r.mistakes.bombs_first = true),
    ("curse-at-once", "the curse room is entered as soon as it is reached", "that the player may pass it by",
        |r| r.mistakes.curse_at_once = true),
    ("curse-before-boss", "the curse room is always entered before the boss", "that the player may pass it by",
        |r| r.mistakes.curse_before_boss = true),
    ("curse-left-out", "the curse room is never entered, or gives too little to help", "-2 attack, +3 coins and +1 bomb, which can win",
        |r| r.curse = Stats::default()),
    ("no-red-potions", "red potions are never bought", "2 coins for +1 health, which can win", |r| r.mistakes.no_red_potions = true),
    ("one-shop-visit", "the shop sells on one visit only", "that it sells on every visit", |r| r.mistakes.one_shop_visit = true),
    ("shop-from-afar", "the shop is used before it is reached", "to walk there first", |r| r.mistakes.shop_from_afar = true),
    ("shop-left-out", "no game is won, as if the search never made a purchase, or had no coins for one",
        "+1 coin a normal room, and 2 coins for +1 attack", |r| r.price = i8::MAX),
    ("secret-for-free", "the secret room costs no bomb", "1 bomb to enter", |r| r.secret_bombs = 0),
    ("secret-left-out", "the secret room is never entered, or gives nothing", "+2 health, +2 attack and +2 coins",
        |r| r.secret = Stats::default()),
    ("secret-without-health", "the secret room gives no health", "+2 health", |r| r.secret.health = 0),
    ("treasure-left-out", "treasure rooms give nothing", "+1 attack", |r| r.treasure = Stats::default()),
    ("sacrifice-left-out", "the sacrifice room is never entered, or does nothing", "-2 health and +3 attack",
        |r| r.sacrifice = Stats::default()),
    ("sacrifice-for-free", "the sacrifice room takes no health, or cannot kill", "-2 health, with death at 0", |r| r.sacrifice.health = 0),
    ("reward-walkable", "devil and angel rooms can be walked through", "that they cannot be entered",
        |r| r.mistakes.reward_walkable = true),
];
