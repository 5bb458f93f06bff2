//! `find`, and the lists of seeds that it reads.

use crate::{Lab, lab, lab_in, printed, utf_16};
use isaac_lab::explore::filter::{Fact, Filter};
use isaac_lab::faults::isaac::play::{self, Act, Mistake};
use isaac_lab::isaac::seed::Seed;
use models::Model;
use models::isaac::dungeon::Kind;
use models::isaac::{Isaac, can_clear, dungeon_of, play::Potion, spell, value};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use strum::IntoEnumIterator;
use testkit::{Check, Scratch, finish, in_time, rounds};

#[test]
fn snapshots() {
    let lost = printed("find --verdict game-over --rooms 20 --with shop,curse --limit 3 --json");
    insta::assert_snapshot!("find-json", lost);
    let stuck = printed("find --verdict stuck --range 47660000..47670000 --json");
    insta::assert_snapshot!("find-stuck", stuck);
}

/// Of these seeds, `find` lists just those that pass the test, and some do.
fn assert_finds(seeds: &[u64], flags: &str, test: impl Fn(u64) -> bool) {
    let line = |&seed: &u64| spell(seed) + "\n";
    let expected: String = seeds.iter().filter(|&&seed| test(seed)).map(line).collect();
    let list: String = seeds.iter().map(line).collect();
    let found = lab(&format!("find --seeds - {flags}")).input(list).exits(0);
    assert!(!expected.is_empty(), "{flags}");
    assert_eq!(found.stdout, expected, "{flags}");
}

#[test]
fn filters_agree_with_the_models_output() {
    let seeds = &Vec::from_iter(0..400);
    let shows = |seed, part| Isaac.answer(&spell(seed)).unwrap().matches(part).count();
    assert_finds(seeds, "--verdict CLEAR", |seed| shows(seed, "CLEAR") > 0);
    assert_finds(seeds, "--verdict game-over --with shop", |seed| {
        shows(seed, "GAME") > 0 && shows(seed, " M ") > 0
    });
    assert_finds(seeds, "--rooms 14..16 --without sacrifice", |seed| {
        [4, 5].contains(&(seed % 11)) && shows(seed, " S ") == 0
    });
    assert_finds(seeds, "--with second-treasure", |s1| shows(s1, " T ") == 2);
    assert_finds(seeds, "--with devil --with curse", |s1| shows(s1, "C ") > 0);
}

#[test]
fn needs_agree_with_the_model_played_without_the_thing() {
    let rare = [
        include_str!("../../../../cases/isaac/won-only-through-the-curse.in"),
        include_str!("../../../../cases/isaac/won-only-with-a-red-potion.in"),
    ];
    let seeds = Vec::from_iter((0..60).chain(rare.into_iter().flat_map(value)));
    for (need, act) in [
        ("secret", Act::Enter(Kind::Secret)),
        ("treasure", Act::Enter(Kind::Treasure)),
        ("shop", Act::Enter(Kind::Shop)),
        ("sacrifice", Act::Enter(Kind::Sacrifice)),
        ("curse", Act::Enter(Kind::Curse)),
        ("red-potion", Act::Buy(Potion::Red)),
    ] {
        assert_finds(&seeds, &format!("--needs {need}"), |seed| {
            let dungeon = dungeon_of(seed).unwrap();
            can_clear(&dungeon) && !play::can_clear(&dungeon, Mistake::Never(act))
        });
    }
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let find = |flags| printed(&format!("find --with curse --range 5..150_000 {flags}"));
    let all = find("--threads 1");
    assert_eq!(find("--threads 5"), all);
    assert_eq!(find("--limit 7"), all[..70]);
    assert_eq!(find("--limit 0"), "");
}

#[test]
fn a_list_is_read_in_every_form_and_stops_at_a_bad_line() {
    let list = "\u{FEFF}zzzz-zzzz\r\n\n 000SDLXF\nSEED-LIST\nr1cs q2bt\nnope\n0000-0000";
    let ran = lab("find --seeds -").input(list).exits(2);
    assert_eq!(ran.stdout, "ZZZZ-ZZZZ\n000S-DLXF\nSEED-LIST\nR1CS-Q2BT\n");
    ran.says("stdin, line 6: wrong length");
}

#[test]
fn a_list_may_hold_comments_and_json_lines_in_any_encoding() {
    let (folder, found) = (Scratch::with(&[]), printed("find --range 5..7 --json"));
    let list = format!("# seed list\n{found}  #\nabcd-1234 # mine\n");
    for bytes in [utf_16(&list), list.replace('\n', "\r").into(), list.into()] {
        folder.write("list", bytes);
        let ran = lab_in(&folder, "find --seeds list").exits(0);
        assert_eq!(ran.text(), "0000-0005\n0000-0006\nABCD-1234\n");
    }
}

#[test]
fn a_line_that_may_be_a_heading_is_refused_by_name() {
    for heading in "Examples,EXAMPLES,Seed 2024,seed list,Example1,Test-Data,My seeds".split(',') {
        let list = format!("0000-0001\n{heading}\n");
        lab("verify --seeds -").input(list).refuses("line 2: ");
    }
}

#[test]
fn results_arrive_while_the_list_is_still_open() {
    let mut find = lab("find --seeds - --limit 2");
    let mut child = find.stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let _still_open = in_time("an answer to each line", move || {
        for seed in ["0000-0001", "0000-0002"] {
            writeln!(input, "{seed}").unwrap();
            assert_eq!(output.next().unwrap().unwrap(), seed);
        }
        (input, output)
    });
    finish(child).exited(0);
}

#[test]
fn a_reader_that_leaves_ends_the_search_quietly() {
    let mut child = lab("find").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let first = in_time("the first seed", move || lines.next().unwrap().unwrap());
    assert_eq!(first, "0000-0000");
    assert_eq!(finish(child).exited(0).stderr, "");
}

#[test]
fn the_facts_behind_the_refusals_hold_for_real_seeds() {
    let stuck = include_str!("../../../../cases/isaac/stuck.txt").lines();
    for seed in (0..rounds(20_000).into()).chain(stuck.map(|line| value(line).unwrap())) {
        let found = Filter(Vec::new()).apply(Seed(seed)).unwrap();
        for fact in Fact::iter() {
            assert!(fact.holds(&found), "{seed}: {fact:?}");
        }
    }
}

#[test]
fn contradictions_and_bad_arguments_are_refused() {
    for (flags, cause) in [
        ("--with shop --without shop", "contradict"),
        ("--verdict game-over --needs curse", "contradict"),
        ("--verdict stuck --with secret", "contradict"),
        ("--needs red-potion --without shop", "contradict"),
        ("--verdict clear --without shop", "won without a shop"),
        ("--with devil,angel", "never both"),
        ("--needs curse --without devil", "only with a devil room"),
        ("--with second-treasure --rooms 10..15", "N >= 15"),
        ("--verdict stuck --rooms 10..17", "N >= 17"),
        ("--rooms 21", "from 10 to 20"),
        ("--with dragon", "possible values"),
        ("--range 5", "expected A..B"),
        ("--range 9..5", "ends before it starts"),
        ("--range -1..5", "not a number"),
        ("--range 0..2147483649", "not a number from 0 to 2^31"),
        ("--range 0..5 --seeds -", "cannot be used with"),
        ("--seeds no-such-file", "cannot read"),
        ("--threads 0", "invalid value"),
    ] {
        lab(&format!("find {flags}")).refuses(cause);
    }
}
