//! The answers that `tests/cases` relies on are the reference models'. `REWRITE=1` writes them anew.

use crate::answers::stored::{self, PROBLEMS};
use crate::common;
use isaac::reference::isaac::{dungeon_of, inputs::is_close_call, spell};
use isaac::reference::problem_named;
use isaac::reference::rpg::{inputs::Quests, plan};
use itertools::Itertools;
use rayon::prelude::*;
use std::{env, fs};

const GENERATED_INPUTS: usize = 4000;
const UNIFORM_SEEDS: u64 = 5000;
/// About 5,000 of so many seeds are close calls, on which a faulty search is likeliest to show.
const SIFTED_SEEDS: u64 = 5_700_000;

fn seeds() -> Vec<String> {
    let nth = |index| crate::answers::digest::scrambled(index) % 36_u64.pow(8);
    let is_close = |&seed: &u64| dungeon_of(seed).is_some_and(|dungeon| is_close_call(&dungeon));
    let sifted = (UNIFORM_SEEDS..SIFTED_SEEDS).into_par_iter().map(nth);
    let close_calls: Vec<u64> = sifted.filter(is_close).collect();
    let seeds = (0..UNIFORM_SEEDS).map(nth).chain(close_calls).map(spell);
    seeds.chain(stored::listed_seeds().unwrap()).collect()
}

fn answer(problem: &str, input: &str) -> Option<String> {
    // RPG's model spends one point at a time, so large values are left to its table of thresholds.
    let quests = Quests::parse(input).filter(|_| problem == "rpg");
    match quests.filter(|quests| quests.0.iter().flatten().any(|&value| value > 300)) {
        Some(Quests(quests)) => {
            let order = plan::best_order(&quests, &plan::table(&quests));
            Some(format!("{}\n", order.len()))
        }
        None => problem_named(problem).unwrap().model.answer(input),
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_generated_answers_are_the_models() {
    for problem in &PROBLEMS {
        let keys = match problem.name {
            "isaac" => seeds(),
            _ => (0..GENERATED_INPUTS).map(|n| n.to_string()).collect_vec(),
        };
        let line = |key: &String| {
            let answer = answer(problem.name, &(problem.input)(key).unwrap());
            format!("{key} {}\n", stored::summary(answer.as_deref()))
        };
        let text: String = keys.par_iter().map(line).collect();
        let path = common::root().join(problem.file());
        if env::var_os("REWRITE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == text, "{path:?}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn verify_completes_a_file_of_digests_with_the_stored_ones() {
    let whole = fs::read_to_string(common::root().join("cases/isaac/digests.txt")).unwrap();
    let all_but_one = &whole[..whole.trim_end().rfind('\n').unwrap() + 1];
    let folder = crate::folder(&[("digests", all_but_one), ("notes", "mine")]);
    let verify = |file| {
        let mut command = crate::lab("verify --skip-maps --json --digests");
        command.arg(folder.path().join(file));
        command
    };
    assert_eq!(
        crate::json(&mut verify("digests"), 0)["compared"],
        1_053_204
    );
    assert!(fs::read_to_string(folder.path().join("digests")).unwrap() == whole);
    crate::assert_refused(&mut verify("notes"), "line 1 is not the digest of slice 0");
}
