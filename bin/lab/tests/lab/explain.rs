//! `explain` and `trace`, on Isaac's seeds.

use crate::{Lab, json_of, lab, lab_in, list, our_pairs, printed};
use models::isaac::play::Game;
use models::isaac::{dungeon_of, rules::Rules, spell, value};
use serde_json::{Value, json};
use testkit::{Check, Scratch};

#[test]
fn snapshots() {
    insta::assert_snapshot!("explain-clear", printed("explain MYI2-PGN4"));
    insta::assert_snapshot!("explain-clear-json", printed("explain Z11E-QP0M --json"));
    insta::assert_snapshot!("explain-short-of-health", printed("explain AN9W-3EUZ"));
    insta::assert_snapshot!("explain-no-shop", printed("explain ZV4M-P7SD"));
    insta::assert_snapshot!("explain-stuck", printed("explain 000S-DLXF"));
    insta::assert_snapshot!("trace", printed("trace Z11E-QP0M"));
}

/// Plays a report's route by the statement's table, with none of the package's code.
fn replay(report: &Value) {
    let (mut stats, mut entered) = ([6, 1, 0, 3], vec![&report["rooms"][0]]);
    for (number, step) in list(&report["route"]).iter().enumerate() {
        let mut rooms = list(&report["rooms"]).iter();
        let room = rooms.find(|room| room["at"] == step["enter"]);
        if let Some(room) = room {
            let at = |room: &Value, axis: usize| room["at"][axis].as_i64().unwrap();
            let distance = |other| [0, 1].map(|axis| at(room, axis).abs_diff(at(other, axis)));
            let distances = entered
                .iter()
                .map(|&other| distance(other).iter().sum::<u64>());
            assert_eq!(distances.min(), Some(1), "{step}");
            let is_too_hard = room["required_attack"].as_i64() > Some(stats[1]);
            assert_eq!(step["pay"].is_string(), is_too_hard, "{step}");
            entered.push(room);
        }
        let has_shop = entered.iter().any(|room| room["kind"] == "shop");
        let what = room.map_or(&step["buy"], |room| &room["kind"]);
        let change = match step["pay"].as_str().or(what.as_str()).unwrap() {
            "normal" => [0, 0, 1, 0],
            "health" => [-1, 0, 1, 0],
            "bomb" => [0, 0, 1, -1],
            "secret" => [2, 2, 2, -1],
            "treasure" => [0, 1, 0, 0],
            "sacrifice" => [-2, 3, 0, 0],
            "curse" => [0, -2, 3, 1],
            "red" if has_shop => [1, 0, -2, 0],
            "blue" if has_shop => [0, 1, -2, 0],
            "shop" | "boss" => [0; 4],
            _ => panic!("{step} is not allowed"),
        };
        stats = [0, 1, 2, 3].map(|stat| stats[stat] + change[stat]);
        assert!(stats[0] > 0 && stats[2] >= 0 && stats[3] >= 0, "{step}");
        let shown = ["health", "attack", "coins", "bombs"].map(|key| &report["stats"][number][key]);
        assert_eq!(shown, stats);
    }
    let has_won = entered.last().unwrap()["kind"] == "boss" && stats[1] >= 10;
    assert_eq!(has_won, report["verdict"] == "CLEAR", "{report}");
}

#[test]
fn every_case_is_explained_with_its_own_answer_and_a_legal_route() {
    for (seed, answer) in our_pairs("isaac") {
        let report = lab("explain --json").arg(&seed).json(0);
        let [verdict, map] = ["verdict", "map"].map(|key| report[key].as_str().unwrap());
        assert_eq!(format!("{verdict}\n{map}"), answer, "{seed}");
        replay(&report);
    }
}

#[test]
fn the_highest_attack_is_that_of_the_unpruned_search() {
    for seed in (0..100).map(|i| i * 7_158_271) {
        let dungeon = dungeon_of(seed).unwrap();
        let game = Game::new(&dungeon, &Rules::STATEMENT);
        let reaches = |&attack: &i8| game.can_reach(|player| player.stats.attack >= attack);
        let highest = (1..=10).take_while(reaches).last().filter(|&one| one < 10);
        let report = json_of(&format!("explain {}", spell(seed)));
        assert_eq!(report["highest_attack"], json!(highest), "{report}");
        assert_eq!(list(&report["route"]).is_empty(), highest.is_some());
    }
}

#[test]
fn a_trace_follows_the_generator_and_adds_up() {
    for seed in ["0000-0000", "ZZZZ-ZZZZ", "000S-DLXF"] {
        let trace = json_of(&format!("trace {seed}"));
        let mut state = value(seed).unwrap() % (1 << 31);
        for draw in list(&trace["draws"]) {
            assert_eq!(draw["value"], state, "{seed}");
            state = (state * 1_103_515_245 + 12_345) % (1 << 31);
        }
        let counts: [usize; 12] = serde_json::from_value(trace["counts"].clone()).unwrap();
        assert_eq!(list(&trace["draws"]).len(), counts.iter().sum::<usize>());
        assert_eq!(trace["stuck"], seed == "000S-DLXF");
    }
}

#[test]
fn the_readme_shows_todays_picture_and_every_verdict_has_one() {
    let picture = |seed| printed(&format!("explain {seed} --svg -"));
    assert!(picture("ITJ8-XJLW") == include_str!("../../../../docs/dungeon.svg"));
    assert!(picture("AN9W-3EUZ").contains("Highest attack: 7"));
    assert!(picture("000S-DLXF").contains("No dungeon"));
}

#[test]
fn bad_seeds_and_paths_are_refused() {
    lab("explain ABCD-123").refuses("wrong length");
    lab("trace AB!D-1234").refuses("wrong character");
    lab("explain ABCD-1234 EFGH-5678").refuses("second seed");
    lab("explain isaac R1CS").refuses("wrong length");
    lab("explain isaac nope.in").refuses("no such file");
    lab("explain ABCD-1234 --svg no/such/folder.svg").refuses("cannot write");
    lab("explain ABCD-1234 --svg - --json").refuses("cannot share stdout");
}

#[test]
fn a_seed_may_be_two_words_or_come_from_a_file_or_from_stdin() {
    let expected = printed("explain R1CS-Q2BT");
    let path = "cases/isaac/won-only-by-saving-a-bomb.in";
    assert_eq!(printed("explain r1cs q2bt"), expected);
    assert_eq!(printed(&format!("explain isaac {path}")), expected);
    let from_stdin = lab("explain isaac").input("r1cs-q2bt\r\n").exits(0);
    assert_eq!(from_stdin.stdout, expected);
}

#[test]
fn a_file_wins_over_a_seed_of_its_name_and_the_choice_is_told() {
    let folder = Scratch::with(&[("testcase", "ZZZZ-ZZZZ\n")]);
    for (word, seed, warning) in [
        ("testcase", "ZZZZ-ZZZZ", "as a file"),
        ("testfile", "TEST-FILE", "for the seed"),
    ] {
        let ran = lab_in(&folder, "explain isaac").arg(word).exits(0);
        ran.check(
            ran.stdout.starts_with(seed) && ran.stderr.contains(warning),
            word,
        );
    }
}
