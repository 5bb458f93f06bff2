//! Why a game is lost, in plain words.

use crate::isaac::dungeon::{Dungeon, Kind};
use crate::isaac::rooms::Rooms;
use crate::isaac::solver::{Player, Solver};
use itertools::Itertools;

/// More health than all the rooms of any dungeon can take.
const PLENTY: i8 = 30;

fn highest_attack_with(dungeon: &Dungeon, extra_health: i8) -> i8 {
    let reaches = |&goal: &i8| {
        let mut solver = Solver::new(dungeon);
        solver.goal = goal;
        solver.wins_from(Player {
            health: Player::START.health + extra_health,
            ..Player::START
        })
    };
    (Player::START.attack..)
        .take_while(reaches)
        .last()
        .unwrap_or(Player::START.attack)
}

/// The highest attack that can be reached, and the sentences that say what holds it down.
pub fn obstacles(dungeon: &Dungeon) -> (i8, Vec<String>) {
    let boss = Solver::new(dungeon).goal;
    let (highest, ceiling) = (
        highest_attack_with(dungeon, 0),
        highest_attack_with(dungeon, PLENTY),
    );
    let count = |kind| dungeon.rooms(kind).size();
    let gifts = [
        (Kind::Secret, "the secret room", 2),
        (Kind::Treasure, "treasure", 1),
        (Kind::Sacrifice, "the sacrifice room", 3),
    ];
    let gifts = gifts
        .iter()
        .filter(|gift| count(gift.0) > 0)
        .map(|&(kind, name, gain)| format!("{name} adds {}", gain * count(kind)));
    let gifts = Some(gifts.format(", ").to_string()).filter(|gifts| !gifts.is_empty());
    let mut reasons = vec![format!(
        "Attack starts at 1; {}.",
        gifts.as_deref().unwrap_or("no room adds to it")
    )];

    let coins = count(Kind::Normal) + 2 * count(Kind::Secret);
    reasons.push(match count(Kind::Shop) {
        0 => "There is no shop, so coins buy nothing.".to_string(),
        _ => format!(
            "The rooms hold {coins} coins, which buy {} blue potions.",
            coins / 2
        ),
    });
    if count(Kind::Curse) > 0 {
        reasons.push(
            "The curse room's 3 coins at best make up for the 2 attack that it takes.".into(),
        );
    }
    reasons.push(if ceiling < boss {
        format!("That makes {ceiling} at best, and the boss needs {boss}.")
    } else {
        format!("That makes {ceiling}, which would beat the boss.")
    });

    let target = ceiling.min(boss);
    if let Some(extra) = (0..=PLENTY)
        .find(|&extra| highest_attack_with(dungeon, extra) >= target)
        .filter(|&extra| extra > 0)
    {
        reasons.push(format!(
            "But health and bombs run out in the fights: it would take {extra} more health to reach {target}."
        ));
        for (kind, name) in [
            (Kind::Shop, "shop"),
            (Kind::Secret, "secret room"),
            (Kind::Sacrifice, "sacrifice room"),
        ] {
            let fights = dungeon
                .rooms(kind)
                .flat_map(|room| way_to(dungeon, room))
                .map(|room| dungeon.required[room])
                .join(", ");
            reasons.extend(
                (!fights.is_empty())
                    .then(|| format!("The fights on the way to the {name} need attack {fights}.")),
            );
        }
    }
    (highest, reasons)
}

/// The rooms between the start and this one, in walking order.
fn way_to(dungeon: &Dungeon, room: usize) -> Vec<usize> {
    let parent = |&room: &usize| {
        dungeon
            .layout
            .children
            .iter()
            .position(|&children| (children & Rooms::only(room)).exist())
    };
    std::iter::successors(parent(&room), parent)
        .filter(|&room| room != 0)
        .sorted()
        .collect()
}
