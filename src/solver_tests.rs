//! The submission's solver, on questions that its public interface does not ask.

use crate::isaac::dungeon::{Dungeon, Kind};
use crate::isaac::seed::Seed;
use crate::isaac::solver::{Player, Solver};
use crate::reference::isaac::rules::{Rules, Stats};
use crate::reference::isaac::{dungeon_of, play::Game};
use rand::{Rng, SeedableRng};

/// The solver's answer, once the unpruned search has given the same.
fn checked(
    seed: u64,
    [health, attack, coins, bombs]: [i8; 4],
    goal: i8,
    red_potions: bool,
) -> bool {
    let dungeon = Dungeon::generate(Seed(seed)).unwrap();
    let mut solver = Solver::new(&dungeon);
    (solver.goal, solver.red_potions) = (goal, red_potions);
    let mut rules = Rules {
        start: Stats {
            health,
            attack,
            coins,
            bombs,
        },
        ..Rules::default()
    };
    rules.slips.no_red_potions = !red_potions;
    let expected = Game::new(&dungeon_of(seed).unwrap(), &rules)
        .can_reach(|player| player.stats.attack >= goal);
    let found = solver.wins_from(Player {
        health,
        attack,
        coins,
        bombs,
        ..Player::START
    });
    assert_eq!(
        found, expected,
        "S1 = {seed} from {:?} to attack {goal}, red potions {red_potions}",
        rules.start
    );
    found
}

/// Few real games are close. A poorer player and any goal put every shortcut to the test.
fn random_games(count: usize) {
    let mut random = crate::reference::Random::seed_from_u64(30043);
    let kinds: [&[Kind]; 4] = [
        &[],
        &[Kind::Shop, Kind::Sacrifice],
        &[Kind::Curse],
        &[Kind::Curse, Kind::Sacrifice],
    ];
    let mut wins = 0;
    // Rare dungeons take long to find, so each is played four times.
    for wanted in kinds.iter().cycle().take(count / 4) {
        let suits = |&seed: &u64| {
            Dungeon::generate(Seed(seed))
                .is_ok_and(|d| wanted.iter().all(|&kind| d.rooms(kind).exist()))
        };
        let seed = std::iter::repeat_with(|| random.random_range(0..1 << 31))
            .find(suits)
            .unwrap();
        for _ in 0..4 {
            let start = [1..5, 0..3, 0..4, 0..3].map(|range| random.random_range(range));
            wins += usize::from(checked(
                seed,
                start,
                random.random_range(3..=11),
                random.random_ratio(3, 4),
            ));
        }
    }
    assert!(
        (count / 4..count * 3 / 4).contains(&wins),
        "{wins} wins are too one-sided to prove much"
    );
}

#[test]
fn agrees_with_the_unpruned_search_from_any_start_and_for_any_goal() {
    random_games(10_000);
}

#[test]
#[ignore = "takes minutes"]
fn agrees_on_two_million_games() {
    random_games(2_000_000);
}

/// Opening the secret room at once would leave a bomb where the sacrifice needs health.
#[test]
fn the_secret_room_can_wait_for_the_curse_rooms_bomb() {
    assert!(checked(12_904, [1, 1, 0, 2], 10, true));
    assert!(checked(50_980, [2, 1, 0, 1], 5, true));
}

/// A shortcut that stops working changes no verdict, only this count.
#[test]
fn the_search_stays_small() {
    let nodes = |seed| {
        let dungeon = Dungeon::generate(Seed(seed)).unwrap();
        let mut solver = Solver::new(&dungeon);
        solver.wins_from(Player::START);
        solver.nodes
    };
    let total: u32 = (0..100_000).map(nodes).sum();
    assert!(
        (100_000..=218_000).contains(&total),
        "{total} positions for 100,000 seeds"
    );
    let hardest = Seed::parse(include_bytes!("../cases/isaac/hard-largest-search.in")).unwrap();
    assert!(nodes(hardest.0) <= 1_500, "{} positions", nodes(hardest.0));
}
