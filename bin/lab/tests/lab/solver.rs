//! The submission's solver, on questions that its public interface does not ask.

use crate::common;
use isaac_lab::explore::census::Census;
use isaac_lab::explore::checkpoint::Resumable;
use isaac_lab::explore::what_if::WhatIf;
use isaac_lab::isaac::dungeon::{Dungeon, Kind};
use isaac_lab::isaac::seed::Seed;
use models::isaac::rules::{Rules, Stats};
use models::isaac::{dungeon_of, play::Game};

/// The solver's answer, once the unpruned search has given the same.
fn checked(seed: u64, [health, attack, coins, bombs]: [i8; 4], goal: i8) -> bool {
    let start = Stats {
        health,
        attack,
        coins,
        bombs,
    };
    let rules = Rules {
        start,
        ..Rules::STATEMENT
    };
    let literal = dungeon_of(seed).unwrap();
    let expected = Game::new(&literal, &rules).can_reach(|player| player.stats.attack >= goal);
    let game = WhatIf {
        start,
        goal,
        red_potions: true,
        without: None,
    };
    let found = game.wins(&Dungeon::generate(Seed(seed)).unwrap());
    assert_eq!(found, expected, "S1 = {seed}, {game:?}");
    found
}

/// Few real games are close. A poorer player and any goal put every shortcut to the test.
#[test]
fn agrees_with_the_unpruned_search_from_any_start_and_for_any_goal() {
    let count = common::rounds(2_000) as usize;
    let mut random = fastrand::Rng::with_seed(30043);
    let kinds: [&[Kind]; 4] = [
        &[],
        &[Kind::Shop, Kind::Sacrifice],
        &[Kind::Curse],
        &[Kind::Curse, Kind::Sacrifice],
    ];
    let mut wins = 0;
    // Rare dungeons take long to find, so each is played four times.
    for wanted in kinds.iter().cycle().take(count / 4) {
        let has_all = |dungeon: Dungeon| {
            wanted
                .iter()
                .all(|&kind| dungeon.rooms().any(|room| room.kind == kind))
        };
        let mut seeds = std::iter::repeat_with(|| random.u64(..1 << 31));
        let seed = seeds
            .find(|&seed| Dungeon::generate(Seed(seed)).is_ok_and(has_all))
            .unwrap();
        for _ in 0..4 {
            let start = [1..5, 0..3, 0..4, 0..3].map(|range| random.i8(range));
            wins += usize::from(checked(seed, start, random.i8(3..=11)));
        }
    }
    assert!(
        (count / 4..count * 3 / 4).contains(&wins),
        "{wins} wins are too one-sided to prove much"
    );
}

/// Opening the secret room at once would leave a bomb where the sacrifice needs health.
#[test]
fn the_secret_room_can_wait_for_the_curse_rooms_bomb() {
    assert!(checked(12_904, [1, 1, 0, 2], 10));
    assert!(checked(50_980, [2, 1, 0, 1], 5));
}

/// A shortcut that stops working changes no verdict, only the cost. The ceilings are far above what
/// any sensible order of moves needs; `cargo bench --bench compare` sees smaller changes.
#[test]
fn the_search_stays_far_from_an_unpruned_one() {
    let nodes = |range| {
        let mut census = Census::new(range);
        census.advance();
        census.tally.nodes
    };
    assert!(nodes(0..100_000) < 2_000_000);
    for seed in ["00K9-5XMH", "CP4S-XJR5"] {
        let Seed(seed) = seed.parse().unwrap();
        assert!(nodes(seed..seed + 1) < 50_000, "{seed}");
    }
}
