//! The stored answers, the public samples and the solver's shortcuts, against the models.

use crate::{our_pairs, pairs_in};
use isaac_lab::explore::what_if::reaches;
use isaac_lab::isaac::dungeon::{Dungeon, Kind};
use isaac_lab::isaac::seed::Seed;
use isaac_lab::problem::PROBLEMS;
use judge::problem;
use models::isaac::rules::{Rules, Stats};
use models::isaac::{self, can_clear, dungeon_of, play::Game, value};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::{env, fs, path::PathBuf};
use testkit::{Check, binary, command, rounds};

#[test]
fn the_models_give_every_stored_answer() {
    for problem in PROBLEMS {
        for (input, answer) in our_pairs(problem.name) {
            assert_eq!(problem.model.answer(&input), Some(answer), "{input}");
        }
    }
    let close_calls = problem::read("cases/isaac/close-calls.txt").unwrap();
    close_calls.par_lines().for_each(|line| {
        let (seed, verdict) = line.split_once(' ').unwrap();
        let is_clear = can_clear(&dungeon_of(value(seed).unwrap()).unwrap());
        assert_eq!(isaac::verdict(is_clear), verdict, "{seed}");
    });
}

/// Public test data is not ours to ship. The folder holds pairs for each problem, and
/// `isaac-verdicts.tsv`, whose lines begin with a seed and its verdict.
#[test]
#[ignore = "needs SAMPLES"]
fn public_samples() {
    let samples = PathBuf::from(env::var_os("SAMPLES").expect("SAMPLES names no folder"));
    let verdicts = fs::read_to_string(samples.join("isaac-verdicts.tsv")).unwrap();
    assert!(!verdicts.is_empty());
    for problem in PROBLEMS {
        let output = |input: &str| {
            let ran = command(binary(problem.name), "").input(input).exits(0);
            assert_eq!(problem.model.answer(input).unwrap(), ran.stdout, "{input}");
            ran.stdout
        };
        for (input, answer) in pairs_in(&samples.join(problem.name)) {
            assert_eq!(output(&input), answer, "{input}");
        }
        for line in verdicts.lines().filter(|_| problem.name == "isaac") {
            let fields: Vec<_> = line.split('\t').collect();
            assert_eq!(output(fields[0]).lines().next(), Some(fields[1]), "{line}");
        }
    }
}

#[test]
fn the_cheap_proofs_agree_with_the_full_search() {
    for (name, input) in PROBLEMS[0].listed_inputs() {
        let dungeon = dungeon_of(value(&input).unwrap()).unwrap();
        let game = Game::new(&dungeon, &Rules::STATEMENT);
        assert_eq!(can_clear(&dungeon), game.can_clear(), "{name}");
    }
}

/// The solver's answer, once the unpruned search has given the same.
fn solved(seed: u64, [health, attack, coins, bombs]: [i8; 4], goal: i8) -> bool {
    let mut rules = Rules::STATEMENT;
    rules.start = Stats {
        health,
        attack,
        coins,
        bombs,
    };
    let literal = dungeon_of(seed).unwrap();
    let expected = Game::new(&literal, &rules).can_reach(|player| player.stats.attack >= goal);
    let found = reaches(&Dungeon::generate(Seed(seed)).unwrap(), rules.start, goal);
    assert_eq!(found, expected, "S1 = {seed}, {goal} from {rules:?}");
    found
}

/// Few real games are close. A poorer player and any goal put every shortcut to the test.
#[test]
fn the_solver_agrees_with_the_full_search_from_any_start_and_for_any_goal() {
    use Kind::{Curse, Sacrifice, Shop};
    let kinds: [&[Kind]; 4] = [&[], &[Shop, Sacrifice], &[Curse], &[Curse, Sacrifice]];
    let mut random = models::Random::seed_from_u64(30043);
    let (count, mut wins) = (rounds(2_000) as usize, 0);
    // Rare dungeons take long to find, so each is played four times.
    for wanted in kinds.iter().cycle().take(count / 4) {
        let has = |dungeon: &Dungeon, kind| dungeon.rooms().any(|room| room.kind == kind);
        let has_all = |dungeon: Dungeon| wanted.iter().all(|&kind| has(&dungeon, kind));
        let suits = |&seed: &u64| Dungeon::generate(Seed(seed)).is_ok_and(has_all);
        let seed = (random.random_range(0..1 << 31)..).find(suits).unwrap();
        for _ in 0..4 {
            let start = [1..5, 0..3, 0..4, 0..3].map(|range| random.random_range(range));
            wins += usize::from(solved(seed, start, random.random_range(3..=11)));
        }
    }
    let is_mixed = (count / 4..count * 3 / 4).contains(&wins);
    assert!(is_mixed, "{wins} wins are too one-sided to prove much");
}

/// Opening the secret room at once would leave a bomb where the sacrifice needs health.
#[test]
fn the_secret_room_can_wait_for_the_curse_rooms_bomb() {
    assert!(solved(12_904, [1, 1, 0, 2], 10));
    assert!(solved(50_980, [2, 1, 0, 1], 5));
}
