//! `explain rpg` and `explain maze-tower`.

use crate::{assert_refused, common, folder, json, lab, stdout, utf_16};
use isaac_lab::report::walk;
use models::maze_tower;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::fs;

/// Its shot joins two runs of 1, whose death joins two runs of 2.
const MAZE: &str = "5 2\n0 0 0 0 0\n2 2 1 1 0\n2 3 0 3 0\n3 2 1 1 0\n0 0 0 0 0\n0 1\n1 2\n";
const QUESTS: &str = "4\n9 3 1\n1 1 1\n2 9 3\n9 9 5\n";

#[test]
fn snapshots() {
    for (problem, input) in [("maze-tower", MAZE), ("rpg", QUESTS)] {
        let output = common::run(lab("explain").arg(problem), input.as_bytes());
        insta::assert_snapshot!(problem, common::text(&output.stdout));
    }
}

/// Plays the steps by the statement, with none of the package's code.
fn replay(input: &str, report: &Value) -> Result<(), String> {
    let words = input
        .trim_start_matches('\u{FEFF}')
        .split_whitespace()
        .skip(1);
    let values: Vec<u64> = words.map(|word| word.parse().unwrap()).collect();
    let (mut held, mut earned, mut done) = ([1, 1], 0, Vec::new());
    for step in report["steps"].as_array().unwrap() {
        let [quest, strength, intelligence] =
            ["quest", "strength", "intelligence"].map(|key| step[key].as_u64().unwrap());
        let needs = &values[3 * (quest as usize - 1)..][..3];
        let is_legal = strength >= held[0]
            && intelligence >= held[1]
            && strength + intelligence - 2 <= earned
            && (strength >= needs[0] || intelligence >= needs[1])
            && !done.contains(&quest);
        if !is_legal {
            return Err(step.to_string());
        }
        held = [strength, intelligence];
        earned += needs[2];
        done.push(quest);
    }
    let shut = report["shut"].as_array().unwrap().len();
    let adds_up = report["answer"] == done.len() && done.len() + shut == values.len() / 3;
    adds_up.then_some(()).ok_or("the counts".into())
}

#[test]
fn every_case_is_walked_through_or_refused() {
    for problem in ["rpg", "maze-tower"] {
        for (name, path) in common::our_cases(problem) {
            let mut command = lab(&format!("explain {problem} --json"));
            let Some(answer) = common::answer(&path) else {
                // The lab decodes UTF-16, which the submission does not.
                if name != "bad-utf-16" {
                    assert_refused(command.arg(&path), "error: ");
                }
                continue;
            };
            let report = json(command.arg(&path), 0);
            assert_eq!(
                format!("{}\n", report["answer"]),
                answer,
                "{problem}/{name}"
            );
            if problem == "rpg" {
                assert_eq!(
                    replay(&fs::read_to_string(&path).unwrap(), &report),
                    Ok(()),
                    "{name}"
                );
            } else if let Some(last) = report["rounds"].as_array().unwrap().last() {
                assert_eq!(last["score"], report["answer"], "{name}");
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_order_of_quests_is_legal(
        quests in prop::collection::vec([0..12_u64, 0..12_u64, 0..5_u64], 0..10),
    ) {
        let mut input = format!("{}\n", quests.len());
        input.extend(quests.iter().map(|[s, i, p]| format!("{s} {i} {p}\n")));
        let report = serde_json::to_value(walk::rpg::explain(&input).unwrap()).unwrap();
        prop_assert_eq!(replay(&input, &report), Ok(()), "{}", input);
    }

    #[test]
    fn each_rounds_score_is_the_answer_of_the_game_so_far(
        line in prop::collection::vec(0..4_usize, 0..24),
        attacks in prop::collection::vec([0..4_usize, 1..3_usize], 0..5),
    ) {
        let input = |rounds: usize| maze_tower::input(5, &line, &attacks[..rounds]);
        let walk = walk::maze_tower::explain(&input(attacks.len()), None).unwrap();
        prop_assert_eq!(walk.rounds.len(), attacks.len());
        for round in walk.rounds {
            let so_far = solutions::maze_tower::run(input(round.round).as_bytes());
            prop_assert_eq!(so_far, Ok(format!("{}\n", round.score)));
        }
    }
}

#[test]
fn one_round_can_be_chosen_and_a_large_game_shows_no_other() {
    let large = maze_tower::input(101, &[1, 2, 3], &[[0, 1]; 200]);
    let files = folder(&[("small", utf_16(MAZE)), ("large", large.into_bytes())]);
    let explain = |arguments: &str| {
        let mut command = lab(&format!("explain maze-tower {arguments}"));
        command.current_dir(&files);
        command
    };
    let all = json(&mut explain("small --json"), 0);
    assert_eq!(
        json(&mut explain("small --json --round 2"), 0)["rounds"],
        json!([all["rounds"][1]])
    );
    assert_eq!(stdout(&mut explain("large"), 0).lines().count(), 202);
    assert!(stdout(&mut explain("large --round 200"), 0).lines().count() > 400);
    assert_refused(&mut explain("small --round 3"), "this game has 2");
    assert_refused(&mut explain("small --svg a.svg"), "only Isaac's seeds");
    assert_refused(&mut explain("no-such-file"), "cannot read");
    assert_refused(&mut lab("explain rpg --round 1"), "for maze-tower alone");
}
