//! `verify`. `planted` shows that it can fail.

use crate::{Lab, json_of, lab, printed};
use models::isaac::spell;
use testkit::{Check, Scratch};

#[test]
fn snapshots() {
    insta::assert_snapshot!("verify", printed("verify --range 47664190..47664200"));
}

#[test]
fn the_proofs_add_up_to_the_census() {
    let tally = json_of("verify --skip-maps --range 47650000..47670000");
    let census = json_of("census --range 47650000..47670000");
    let count = |key: &str| tally[key].as_u64().filter(|&count| count > 0).expect(key);
    let clear = count("clear_by_greedy_route") + count("clear_by_search");
    let lost = count("game_over_by_sum") + count("game_over_by_search");
    assert_eq!([&census["clear"], &census["game_over"]], [clear, lost]);
    let others = ["stuck", "compared", "differ"].map(|key| &tally[key]);
    assert_eq!(others, [1, 20_000, 0]);
}

#[test]
fn a_list_and_a_spread_range_are_checked_alike() {
    let list: String = (0..10).map(|i| spell(5 + i * 1001) + "\n").collect();
    let listed = lab("verify --skip-maps --seeds -").input(list).exits(0);
    let spread = printed("verify --skip-maps --range 5..9015 --every 1001");
    assert_eq!(listed.says("\n10 seeds compared").stdout, spread);
    lab("verify --range 5..5").refuses("no seed");
}

#[test]
fn beside_an_edited_source_verify_refuses_and_census_warns() {
    let ours = judge::problem::read("src/main.rs").unwrap();
    for (source, differs) in [
        (ours.replace('\n', "\r\n"), false),
        ("fn main() {}".into(), false),
        (ours + "fn f() {}", true),
    ] {
        let package = Scratch::with(&[("src/main.rs", &source)]);
        for (name, status) in [("verify", 2 * i32::from(differs)), ("census", 0)] {
            let mut command = lab(&format!("{name} --range 0..5"));
            let ran = command.current_dir(package.path("src")).exits(status);
            assert_eq!(ran.stderr.contains("`cargo install"), differs, "{name}");
        }
    }
}
