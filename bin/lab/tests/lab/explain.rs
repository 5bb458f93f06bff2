//! `explain` and `trace`.

use crate::{assert_refused, common, json, lab, stdout};
use isaac_lab::isaac::seed::Seed;
use isaac_lab::report::seed::explain;
use models::isaac::dungeon::Kind;
use models::isaac::{dungeon_of, play::Game, rules::Rules};
use serde_json::{Value, json};
use std::fs;

#[test]
fn snapshots() {
    insta::assert_snapshot!("explain-clear", stdout(&mut lab("explain MYI2-PGN4"), 0));
    insta::assert_snapshot!(
        "explain-clear-json",
        stdout(&mut lab("explain Z11E-QP0M --json"), 0)
    );
    insta::assert_snapshot!(
        "explain-short-of-health",
        stdout(&mut lab("explain AN9W-3EUZ"), 0)
    );
    insta::assert_snapshot!("explain-no-shop", stdout(&mut lab("explain ZV4M-P7SD"), 0));
    insta::assert_snapshot!("explain-stuck", stdout(&mut lab("explain 000S-DLXF"), 0));
    insta::assert_snapshot!("trace", stdout(&mut lab("trace Z11E-QP0M"), 0));
}

/// Plays the JSON route by the statement's table, with none of the package's code.
fn replay(report: &Value) {
    let (mut health, mut attack, mut coins, mut bombs) = (6, 1, 0, 3);
    let (mut visited, mut last, mut shop) = (vec![(4, 4)], "start", false);
    for (step, shown) in report["route"]
        .as_array()
        .unwrap()
        .iter()
        .zip(report["stats"].as_array().unwrap())
    {
        if let Some(potion) = step["buy"].as_str() {
            assert!(shop);
            (coins, health, attack) = (
                coins - 2,
                health + i64::from(potion == "red"),
                attack + i64::from(potion == "blue"),
            );
        } else {
            let at = (
                step["enter"][0].as_i64().unwrap(),
                step["enter"][1].as_i64().unwrap(),
            );
            assert!(
                !visited.contains(&at)
                    && visited
                        .iter()
                        .any(|v| (v.0 - at.0).abs() + (v.1 - at.1).abs() == 1)
            );
            visited.push(at);
            let room = report["rooms"]
                .as_array()
                .unwrap()
                .iter()
                .find(|room| room["at"] == step["enter"])
                .unwrap();
            assert_eq!(
                step["pay"].is_string(),
                room["required_attack"].as_i64() > Some(attack)
            );
            last = room["kind"].as_str().unwrap();
            match last {
                "normal" => {
                    (health, bombs, coins) = (
                        health - i64::from(step["pay"] == "health"),
                        bombs - i64::from(step["pay"] == "bomb"),
                        coins + 1,
                    )
                }
                "secret" => {
                    (health, attack, coins, bombs) = (health + 2, attack + 2, coins + 2, bombs - 1)
                }
                "treasure" => attack += 1,
                "shop" => shop = true,
                "sacrifice" => (health, attack) = (health - 2, attack + 3),
                "curse" => (attack, coins, bombs) = (attack - 2, coins + 3, bombs + 1),
                other => assert!(other == "boss" && attack >= 10),
            }
        }
        assert!(health > 0 && coins >= 0 && bombs >= 0);
        assert_eq!(
            *shown,
            json!({"health": health, "attack": attack, "coins": coins, "bombs": bombs})
        );
    }
    assert_eq!(last, "boss");
}

#[test]
fn every_case_is_explained_with_its_own_answer_and_a_legal_route() {
    for (name, path) in common::our_cases("isaac") {
        let Some(answer) = common::answer(&path) else {
            continue;
        };
        let report = json(
            lab("explain --json").arg(fs::read_to_string(&path).unwrap()),
            0,
        );
        assert_eq!(
            format!(
                "{}\n{}",
                report["verdict"].as_str().unwrap(),
                report["map"].as_str().unwrap()
            ),
            answer,
            "{name}"
        );
        if report["verdict"] == "CLEAR" {
            let is_legal = std::panic::catch_unwind(|| replay(&report)).is_ok();
            assert!(is_legal, "the route of {name}");
        } else {
            assert!(
                report["route"] == json!([]) && report["highest_attack"].as_i64().unwrap() < 10,
                "{name}"
            );
        }
    }
}

#[test]
fn a_trace_follows_the_generator_and_adds_up() {
    for (seed, mut state, stuck) in [
        ("0000-0000", 0, false),
        ("ZZZZ-ZZZZ", (36_u64.pow(8) - 1) % (1 << 31), false),
        ("000S-DLXF", 47_664_195, true),
    ] {
        let trace = json(&mut lab(&format!("trace {seed} --json")), 0);
        let draws = trace["draws"].as_array().unwrap();
        for draw in draws {
            assert_eq!(draw["value"], state, "{seed}");
            state = (state * 1_103_515_245 + 12_345) % (1 << 31);
        }
        let counts: Vec<_> = trace["counts"]
            .as_array()
            .unwrap()
            .iter()
            .map(|count| count.as_u64().unwrap())
            .collect();
        assert_eq!(
            (counts.len(), counts.iter().sum(), &trace["stuck"]),
            (12, draws.len() as u64, &json!(stuck))
        );
    }
}

#[test]
fn the_readme_shows_todays_picture() {
    let folder = tempfile::tempdir().unwrap();
    stdout(lab("explain ITJ8-XJLW --svg a.svg").current_dir(&folder), 0);
    assert_eq!(
        fs::read(folder.path().join("a.svg")).unwrap(),
        fs::read(common::root().join("docs/dungeon.svg")).unwrap()
    );
    for (seed, words) in [
        ("AN9W-3EUZ", "Highest attack: 7"),
        ("000S-DLXF", "No dungeon"),
    ] {
        stdout(
            lab(&format!("explain {seed} --svg a.svg")).current_dir(&folder),
            0,
        );
        assert!(
            fs::read_to_string(folder.path().join("a.svg"))
                .unwrap()
                .contains(words)
        );
    }
}

#[test]
fn an_unquoted_space_will_do_for_the_dash() {
    assert_eq!(
        json(&mut lab("explain zzzz zzzz --json"), 0)["seed"],
        "ZZZZ-ZZZZ"
    );
}

#[test]
fn bad_seeds_and_paths_are_refused() {
    assert_refused(&mut lab("explain ABCD-123"), "wrong length");
    assert_refused(&mut lab("trace AB!D-1234"), "wrong character");
    assert_refused(&mut lab("explain ABCD-1234 EFGH-5678"), "second seed");
    assert_refused(
        &mut lab("explain ABCD-1234 --svg no/such/folder.svg"),
        "cannot write",
    );
}

#[test]
fn every_seed_gets_evidence_that_the_unpruned_search_confirms() {
    for seed in (0..100).map(|i| Seed(i * 7_158_271)) {
        let (explanation, rules) = (explain(seed).unwrap(), Rules::STATEMENT);
        let dungeon = dungeon_of(seed.0).unwrap();
        let reaches =
            |attack| Game::new(&dungeon, &rules).can_reach(|player| player.stats.attack >= attack);
        match explanation.highest_attack {
            Some(highest) => assert!(
                highest < 10 && reaches(highest) && !reaches(highest + 1),
                "{seed}"
            ),
            None => assert_eq!(
                explanation.route.last().unwrap().room.kind,
                Kind::Boss,
                "{seed}"
            ),
        }
    }
}

#[test]
fn only_a_file_that_is_named_as_an_svg_is_replaced() {
    let picture = stdout(&mut lab("explain ITJ8-XJLW --svg -"), 0);
    for (name, old, is_replaced) in [
        ("a.svg", "<svg/>", true),
        ("A.SVG", "", true),
        ("index.php", "<?php echo 1; ?>", false),
        ("page.html", "<svg></svg><p>mine</p>", false),
        ("notes", "<!-- mine -->", false),
    ] {
        let folder = crate::folder(&[(name, old)]);
        stdout(
            lab("explain ITJ8-XJLW --svg")
                .arg(name)
                .current_dir(&folder),
            if is_replaced { 0 } else { 2 },
        );
        let now = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(now == if is_replaced { &picture } else { old }, "{name}");
    }
    assert_refused(
        &mut lab("explain ITJ8-XJLW --svg - --json"),
        "cannot share stdout",
    );
}

#[test]
fn a_seed_may_come_from_a_file_or_from_stdin() {
    let expected = stdout(&mut lab("explain R1CS-Q2BT"), 0);
    let from_file = &mut lab("explain isaac cases/isaac/won-only-by-saving-a-bomb.in");
    assert_eq!(stdout(from_file, 0), expected);
    let from_stdin = common::run(&mut lab("explain isaac"), b"r1cs-q2bt\r\n");
    assert_eq!(common::text(&from_stdin.stdout), expected);
    assert_refused(&mut lab("explain isaac R1CS"), "wrong length");
    assert_refused(&mut lab("explain isaac nope.in"), "no such file");
}

#[test]
fn a_file_wins_over_a_seed_of_its_name_and_the_choice_is_told() {
    let folder = crate::folder(&[("testcase", "ZZZZ-ZZZZ\n")]);
    for (word, seed, told) in [
        ("testcase", "ZZZZ-ZZZZ", "is read as a file"),
        ("testfile", "TEST-FILE", "is taken for the seed"),
    ] {
        let output = crate::output(lab("explain isaac").arg(word).current_dir(&folder));
        assert!(common::text(&output.stdout).starts_with(seed), "{word}");
        assert!(common::text(&output.stderr).contains(told), "{word}");
    }
}
