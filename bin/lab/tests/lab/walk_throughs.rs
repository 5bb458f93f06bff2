//! `explain rpg` and `explain maze-tower`.

use crate::{Lab, lab, lab_in, list, utf_16};
use judge::problem::{folder, root};
use models::maze_tower::maze::Maze;
use models::numbered;
use serde_json::{Value, json};
use testkit::{Check, Scratch, rounds};

/// Its shot joins two runs of 1, whose death joins two runs of 2.
const MAZE: &str = "5 2\n0 0 0 0 0\n2 2 1 1 0\n2 3 0 3 0\n3 2 1 1 0\n0 0 0 0 0\n0 1\n1 2\n";
const QUESTS: &str = "4\n9 3 1\n1 1 1\n2 9 3\n9 9 5\n";

fn explain(problem: &str, input: &str) -> Value {
    lab("explain --json").arg(problem).input(input).json(0)
}

#[test]
fn snapshots() {
    for (problem, input) in [("maze-tower", MAZE), ("rpg", QUESTS)] {
        let ran = lab("explain").arg(problem).input(input).exits(0);
        insta::assert_snapshot!(problem, ran.stdout);
    }
}

#[test]
fn every_case_is_walked_through_or_refused() {
    for problem in ["rpg", "maze-tower"] {
        let cases = folder::scan(&root().join("cases").join(problem), &Default::default()).unwrap();
        assert!(cases.cases.len() > 30);
        for case in cases.cases {
            let mut explain = lab(&format!("explain {problem} --json"));
            explain.arg(&case.input);
            match case.answer {
                Some(path) => {
                    let answer = format!("{}\n", explain.json(0)["answer"]);
                    assert_eq!(answer.as_bytes(), folder::read(&path).unwrap(), "{path:?}");
                }
                None => explain.refuses("error: "),
            }
        }
    }
}

/// The steps are played by the statement, with none of the package's code.
#[test]
fn the_order_of_quests_is_legal() {
    for input in (0..rounds(300).into()).map(numbered::rpg) {
        let report = explain("rpg", &input);
        let values: Vec<u64> = input.split_whitespace().flat_map(str::parse).collect();
        let (mut held, mut earned, mut done) = ([1, 1], 0, Vec::new());
        for step in list(&report["steps"]) {
            let [quest, strength, intelligence] =
                ["quest", "strength", "intelligence"].map(|key| step[key].as_u64().unwrap());
            let needs = &values[3 * quest as usize - 2..];
            assert!(strength >= held[0] && intelligence >= held[1], "{input}");
            assert!(strength + intelligence - 2 <= earned, "{input}");
            assert!(strength >= needs[0] || intelligence >= needs[1], "{input}");
            assert!(!done.contains(&quest), "{input}");
            held = [strength, intelligence];
            earned += needs[2];
            done.push(quest);
        }
        assert_eq!(report["answer"], done.len(), "{input}");
        assert_eq!(done.len() + list(&report["shut"]).len(), values.len() / 3);
    }
}

#[test]
fn each_rounds_score_is_the_answer_of_the_game_so_far() {
    let inputs = (0..).map(numbered::maze).filter(|input| input.len() < 200);
    for input in inputs.take(rounds(300) as usize) {
        let report = explain("maze-tower", &input);
        let mut maze = Maze::parse(&input).unwrap();
        assert_eq!(list(&report["rounds"]).len(), maze.attacks.len());
        for round in list(&report["rounds"]).iter().rev() {
            let so_far = solutions::maze_tower::run(maze.to_string().as_bytes());
            assert_eq!(so_far, Ok(format!("{}\n", round["score"])), "{input}");
            maze.attacks.pop();
        }
    }
}

#[test]
fn one_round_can_be_chosen_and_a_large_game_shows_no_other() {
    let large = Maze::new(101, &[1, 2, 3], &[[0, 1]; 200]).to_string();
    let files = Scratch::with(&[("large", &large)]);
    files.write("small", utf_16(MAZE));
    let explain = |arguments| lab_in(&files, &format!("explain maze-tower {arguments}"));
    let all = explain("small --json").json(0);
    let second = explain("small --json --round 2").json(0);
    assert_eq!(second["rounds"], json!([all["rounds"][1]]));
    let lines = |arguments| explain(arguments).exits(0).stdout.lines().count();
    assert!(lines("large") == 202 && lines("large --round 200") > 400);
    explain("small --round 3").refuses("this game has 2");
    explain("small --svg a.svg").refuses("only Isaac's seeds");
    explain("no-such-file").refuses("cannot read");
    lab("explain rpg --round 1").refuses("for maze-tower alone");
}
