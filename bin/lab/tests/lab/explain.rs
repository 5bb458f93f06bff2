//! `explain` and `trace`, on Isaac's seeds.

use crate::{Lab, json_of, lab, lab_in, list, our_pairs, printed};
use casebook::testing::{Check, Scratch};
use models::isaac::play::{Game, Move, Payment, Potion};
use models::isaac::{dungeon_of, rules::Rules, spell, value};
use serde_json::{Value, json};

#[test]
fn snapshots() {
    insta::assert_snapshot!("explain-clear", printed("explain MYI2-PGN4"));
    insta::assert_snapshot!("explain-clear-json", printed("explain Z11E-QP0M --json"));
    insta::assert_snapshot!("explain-short-of-health", printed("explain AN9W-3EUZ"));
    insta::assert_snapshot!("explain-no-shop", printed("explain ZV4M-P7SD"));
    insta::assert_snapshot!("explain-stuck", printed("explain 000S-DLXF"));
    insta::assert_snapshot!("trace", printed("trace Z11E-QP0M"));
}

/// Plays a report's route by the model's rules, and returns the player's numbers after each step.
fn replay(game: &Game, report: &Value) -> Option<Value> {
    let step = |step: &Value| {
        let room = |room: &Value| room["at"] == step["enter"];
        let room = list(&report["rooms"]).iter().position(room);
        Some(match step["pay"].as_str().or(step["buy"].as_str()) {
            Some("red") => Move::Buy(Potion::Red),
            Some("blue") => Move::Buy(Potion::Blue),
            Some("health") => Move::Enter(room?, Some(Payment::Health)),
            Some("bomb") => Move::Enter(room?, Some(Payment::Bomb)),
            _ => Move::Enter(room?, None),
        })
    };
    let route: Option<Vec<Move>> = list(&report["route"]).iter().map(step).collect();
    let players = game.replay_win(&route?)?;
    Some(players.iter().map(|player| json!(player.stats)).collect())
}

#[test]
fn every_case_is_explained_with_its_own_answer_and_a_legal_route() {
    for (seed, answer) in our_pairs("isaac") {
        let report = lab("explain --json").arg(&seed).json(0);
        let [verdict, map] = ["verdict", "map"].map(|key| report[key].as_str().unwrap());
        assert_eq!(format!("{verdict}\n{map}"), answer, "{seed}");
        let dungeon = dungeon_of(value(&seed).unwrap()).unwrap();
        let stats = replay(&Game::new(&dungeon, &Rules::STATEMENT), &report);
        let expected = (verdict == "CLEAR").then_some(&report["stats"]);
        assert_eq!(stats.as_ref(), expected, "{seed}");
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
    let explain = |word| lab_in(&folder, "explain isaac").arg(word).exits(0);
    explain("testcase").says("ZZZZ-ZZZZ (").says("as a file");
    explain("testfile").says("TEST-FILE (").says("for the seed");
}
