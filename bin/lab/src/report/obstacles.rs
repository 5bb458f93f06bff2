//! Why a game is lost, in plain words.

use crate::explore::what_if::reaches;
use crate::isaac::dungeon::{Dungeon, Kind};
use crate::isaac::player::{BOSS_ATTACK, Effect, POTION_PRICE, Player};
use itertools::Itertools;
use models::isaac::rules::Rules;

/// More health than all the rooms of any dungeon can take.
const PLENTY: i8 = 30;
const FIRST_ATTACK: i8 = Player::AT_START.attack;

fn highest_attack_with(dungeon: &Dungeon, extra_health: i8) -> i8 {
    let mut start = Rules::STATEMENT.start;
    start.health += extra_health;
    let reached = (FIRST_ATTACK..).take_while(|&attack| reaches(dungeon, start, attack));
    reached.last().unwrap_or(FIRST_ATTACK)
}

/// The highest attack that can be reached, and the sentences that say what holds it down.
pub fn obstacles(dungeon: &Dungeon) -> (i8, Vec<String>) {
    let ceiling = highest_attack_with(dungeon, PLENTY);
    let mut reasons = sources_of_attack(dungeon);
    reasons.push(if ceiling < BOSS_ATTACK {
        format!("That makes {ceiling} at best, and the boss needs {BOSS_ATTACK}.")
    } else {
        format!("That makes {ceiling}, which would beat the boss.")
    });

    let target = ceiling.min(BOSS_ATTACK);
    let is_enough = |&extra: &i8| highest_attack_with(dungeon, extra) >= target;
    if let Some(extra @ 1..) = (0..=PLENTY).find(is_enough) {
        reasons.push(format!(
            "But health and bombs run out in the fights: \
             it would take {extra} more health to reach {target}."
        ));
        reasons.extend(fights_in_the_way(dungeon));
    }
    (highest_attack_with(dungeon, 0), reasons)
}

fn sources_of_attack(dungeon: &Dungeon) -> Vec<String> {
    let count = |kind| dungeon.rooms_of(kind).len() as i8;
    let gifts = [
        (Kind::Secret, "the secret room", Effect::SECRET),
        (Kind::Treasure, "treasure", Effect::TREASURE),
        (Kind::Sacrifice, "the sacrifice room", Effect::SACRIFICE),
    ];
    let mut gifts = gifts
        .iter()
        .filter(|gift| dungeon.has(gift.0))
        .map(|&(kind, name, effect)| format!("{name} adds {}", effect.attack * count(kind)))
        .join(", ");
    if gifts.is_empty() {
        gifts = "no room adds to it".into();
    }
    let mut reasons = vec![format!("Attack starts at {FIRST_ATTACK}; {gifts}.")];

    let coins =
        count(Kind::Normal) * Effect::FREE_FIGHT.coins + count(Kind::Secret) * Effect::SECRET.coins;
    let potions = coins / POTION_PRICE;
    reasons.push(if dungeon.has(Kind::Shop) {
        format!("The rooms hold {coins} coins, which buy {potions} blue potions.")
    } else {
        "There is no shop, so coins buy nothing.".into()
    });
    if dungeon.has(Kind::Curse) {
        reasons.push(format!(
            "The curse room's {} coins at best make up for the {} attack that it takes.",
            Effect::CURSE.coins,
            -Effect::CURSE.attack
        ));
    }
    reasons
}

fn fights_in_the_way(dungeon: &Dungeon) -> Vec<String> {
    let mut reasons = Vec::new();
    for (kind, name) in [
        (Kind::Shop, "shop"),
        (Kind::Secret, "secret room"),
        (Kind::Sacrifice, "sacrifice room"),
    ] {
        let fights = dungeon
            .rooms_of(kind)
            .flat_map(|room| way_to(dungeon, room))
            .filter_map(|room| dungeon.room(room).required_attack)
            .join(", ");
        if !fights.is_empty() {
            reasons.push(format!(
                "The fights on the way to the {name} need attack {fights}."
            ));
        }
    }
    reasons
}

/// The rooms from the start to the one before this, in walking order.
fn way_to(dungeon: &Dungeon, room: usize) -> impl Iterator<Item = usize> {
    let parent = |&room: &usize| (0..room).find(|&p| dungeon.layout.children(p).contains(room));
    std::iter::successors(parent(&room), parent).sorted()
}
