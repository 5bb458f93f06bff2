//! `census`.

use crate::{json_of, list, printed};
use models::Model;
use models::isaac::{Isaac, spell, value};
use serde_json::{Value, json};

/// One of these seeds is stuck.
pub const CENSUS: &str = "census --range 47664000..47664500";

/// A census in JSON, without what depends on how the search goes.
pub fn answers_of(mut census: Value) -> Value {
    for key in "nodes largest_searches mixes_searches of_another_source".split(' ') {
        census.as_object_mut().unwrap().remove(key).expect(key);
    }
    census.sort_all_objects();
    census
}

#[test]
fn snapshots() {
    let text = printed(CENSUS);
    let parts = text.split("\n\n");
    let answers: Vec<_> = parts.filter(|part| !part.starts_with("largest")).collect();
    insta::assert_snapshot!("census", answers.join("\n\n"));
    insta::assert_snapshot!("census-json", answers_of(json_of(CENSUS)));
}

#[test]
fn the_largest_searches_are_listed_in_order_with_their_own_figures() {
    let census = json_of(CENSUS);
    let largest = list(&census["largest_searches"]);
    let nodes = largest.iter().map(|one| one["nodes"].as_u64().unwrap());
    assert!(largest.len() == 10 && nodes.rev().is_sorted(), "{census}");
    let s1 = value(largest[0]["seed"].as_str().unwrap()).unwrap();
    let alone = json_of(&format!("census --range {s1}..{}", s1 + 1));
    assert_eq!(alone["largest_searches"], json!([largest[0]]));
}

#[test]
fn counts_agree_with_the_models_output() {
    let answered = |s1| Some((s1, Isaac.answer(&spell(s1))?));
    let outputs: Vec<_> = (47_664_000..47_664_500).filter_map(answered).collect();
    let count = |test: &dyn Fn(u64, &str) -> bool| {
        let chosen = outputs.iter().filter(|(s1, output)| test(*s1, output));
        let clear = chosen.clone().filter(|one| one.1.starts_with("CLEAR"));
        [chosen.count(), clear.count()]
    };
    let census = json_of(CENSUS);
    let [all, clear] = count(&|_, _| true);
    assert_eq!(
        [&census["clear"], &census["game_over"]],
        [clear, all - clear]
    );
    assert_eq!(census["stuck"], 1);
    assert_eq!(census["stuck_seeds"], json!(["000S-DLXF"]));
    for index in 0..11 {
        let row = &census["by_n"][index];
        let expected = count(&|s1, _| s1 as usize % 11 == index);
        assert_eq!([&row["dungeons"], &row["clear"]], expected);
    }
    for (index, letter) in "XTTMDASC".chars().enumerate() {
        let row = &census["by_kind"][index];
        let expected =
            count(&|_, map| map.matches(&format!(" {letter} ")).count() > usize::from(index == 2));
        assert_eq!([&row["dungeons"], &row["clear"]], expected);
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let census = |threads| json_of(&format!("census --range 3..100000 --threads {threads}"));
    assert_eq!(census(1), census(7));
}

/// A shortcut that stops working changes no verdict, only the cost. The ceiling is far above what
/// any sensible order of moves needs; `cargo bench --bench compare` sees smaller changes.
#[test]
fn the_search_stays_far_from_an_unpruned_one() {
    let nodes = json_of("census --range 0..100000")["nodes"].as_u64();
    assert!(nodes.unwrap() < 2_000_000, "{nodes:?}");
}
