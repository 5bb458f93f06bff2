//! The submissions against their reference models.

use crate::common;
use isaac_lab::problem::PROBLEMS;
use models::Model;
use models::isaac::play::Game;
use models::isaac::proof::prove;
use models::isaac::{dungeon_of, rules::Rules, spell, value};
use models::maze_tower::{self, MazeTower};
use models::nth_input;
use models::rpg::Rpg;
use proptest::prelude::*;
use std::fs;

#[test]
fn the_models_agree_on_every_case() {
    for problem in PROBLEMS {
        let files = common::our_cases(problem.name).into_iter();
        let files = files.filter(|(name, _)| !name.starts_with("bad-"));
        let files = files.map(|(name, path)| (name, fs::read_to_string(path).unwrap()));
        for (name, input) in files.chain(problem.listed_inputs()) {
            let ours = (problem.run)(input.as_bytes()).ok();
            assert_eq!(
                problem.model.answer(&input),
                ours,
                "{}/{name}",
                problem.name
            );
        }
    }
}

#[test]
fn the_cheap_arguments_agree_with_the_full_search() {
    let rules = Rules::STATEMENT;
    for (name, input) in PROBLEMS[0].listed_inputs() {
        let dungeon = dungeon_of(value(&input).unwrap()).unwrap();
        assert_eq!(
            prove(&dungeon, &rules).is_a_win(),
            Game::new(&dungeon, &rules).can_clear(),
            "{name}"
        );
    }
}

#[test]
fn the_longest_chain_reaction_scores_every_monster() {
    let half: Vec<_> = (0..16_255).flat_map(|link| [1 + link % 3; 2]).collect();
    let line: Vec<_> = [3]
        .iter()
        .chain(&half)
        .chain(half.iter().rev())
        .copied()
        .collect();
    let output = solutions::maze_tower::run(maze_tower::input(255, &line, &[[2, 1]]).as_bytes());
    assert_eq!(output, Ok(format!("{}\n", line.iter().sum::<usize>())));
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn random_inputs_are_allowed_and_agree(seed: u64, run in 0..100_u64) {
        for problem in PROBLEMS {
            let input = nth_input(problem.model, seed, run);
            prop_assert!(problem.model.allows(&input), "{}: {input}", problem.name);
            let ours = (problem.run)(input.as_bytes()).ok();
            prop_assert_eq!(ours, problem.model.answer(&input), "{}: {}", problem.name, input);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    /// A damaged input is refused or, if it is still valid, answered as the model answers it.
    #[test]
    fn damaged_inputs_are_never_misread(
        seed in 0..36_u64.pow(8),
        at: prop::sample::Index,
        cut in 0..3_usize,
        patch in "[-0-9 \nx\u{e9}]{0,2}",
    ) {
        for problem in PROBLEMS {
            let mut input = match problem.name {
                "isaac" => spell(seed) + "\n",
                _ => nth_input(problem.model, seed, 5),
            };
            let at = at.index(input.len());
            input.replace_range(at..input.len().min(at + cut), &patch);
            let case = format!("{}: {input:?}", problem.name);
            match ((problem.run)(input.as_bytes()), problem.model.answer(&input)) {
                (Ok(output), Some(answer)) => prop_assert_eq!(output, answer, "{}", case),
                (Ok(_), None) => prop_assert!(false, "{case}"),
                (Err(message), _) => {
                    prop_assert!(!problem.model.allows(&input), "{case}");
                    prop_assert_eq!(message.lines().count(), 1, "{}", case);
                }
            }
        }
    }

    #[test]
    fn rpg_agrees_on_zeros_and_ties(
        quests in prop::collection::vec([0..12_u64, 0..12_u64, 0..4_u64], 0..10),
    ) {
        let mut input = format!("{}\n", quests.len());
        input.extend(quests.iter().map(|[s, i, p]| format!("{s} {i} {p}\n")));
        prop_assert_eq!(solutions::rpg::run(input.as_bytes()).ok(), Rpg.answer(&input), "{}", input);
    }

    #[test]
    fn the_maze_agrees_on_gaps_and_long_runs(
        half in 1..5_usize,
        runs in prop::collection::vec((0..4_usize, 1..6_usize), 0..30),
        attacks in prop::collection::vec([0..4_usize, 1..5_usize], 0..5),
    ) {
        let line: Vec<_> = runs.iter().flat_map(|&(value, length)| vec![value; length]).collect();
        let input = maze_tower::input(2 * half + 1, &line, &attacks);
        let ours = solutions::maze_tower::run(input.as_bytes()).ok();
        prop_assert_eq!(ours, MazeTower.answer(&input), "{}", input);
    }
}
