//! `find` and `verify`.

use crate::{assert_refused, common, lab, stdout};
use insta_cmd::assert_cmd_snapshot;
use isaac::reference::Model;
use isaac::reference::isaac::{Isaac, spell};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn snapshots() {
    assert_cmd_snapshot!(
        "find-json",
        lab("find --verdict game-over --rooms 20 --with shop,curse --limit 3 --json")
    );
    assert_cmd_snapshot!(
        "find-stuck",
        lab("find --verdict stuck --range 47660000..47670000 --json")
    );
    assert_cmd_snapshot!("verify", lab("verify --range 47664190..47664200"));
}

#[test]
fn filters_agree_with_the_models_output() {
    let outputs: Vec<_> = (0..400)
        .map(|s1| (s1, Isaac.answer(&spell(s1)).unwrap()))
        .collect();
    type Test = fn(u64, &str) -> bool;
    let filters: [(&str, Test); 5] = [
        ("--verdict CLEAR", |_, output| output.starts_with("CLEAR")),
        ("--verdict game-over --with shop", |_, output| {
            output.starts_with("GAME") && output.contains(" M ")
        }),
        ("--rooms 14..16 --without sacrifice", |s1, output| {
            [4, 5].contains(&(s1 % 11)) && !output.contains(" S ")
        }),
        ("--with second-treasure", |_, output| {
            output.matches(" T ").count() == 2
        }),
        ("--with devil --with curse", |_, output| {
            output.contains(" C ")
        }),
    ];
    for (flags, test) in filters {
        let expected: String = outputs
            .iter()
            .filter(|(s1, output)| test(*s1, output))
            .map(|(s1, _)| spell(*s1) + "\n")
            .collect();
        assert!(!expected.is_empty());
        assert_eq!(
            stdout(&mut lab(&format!("find --range 0..400 {flags}")), 0),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let find = |flags: &str| {
        stdout(
            &mut lab(&format!("find --with curse --range 5..150_000 {flags}")),
            0,
        )
    };
    let all = find("--threads 1");
    assert_eq!(find("--threads 5"), all);
    assert_eq!(find("--limit 7"), all[..70]);
    assert_eq!(find("--limit 0"), "");
}

#[test]
fn a_list_is_read_in_every_form_and_stops_at_a_bad_line() {
    let output = common::run(
        &mut lab("find --seeds -"),
        "\u{FEFF}zzzz zzzz\r\n\n 000SDLXF\nZZZZ-ZZZZ\nnope\n0000-0000".as_bytes(),
    );
    assert_eq!(
        (output.status.code(), common::text(&output.stdout)),
        (Some(2), "ZZZZ-ZZZZ\n000S-DLXF\nZZZZ-ZZZZ\n")
    );
    assert!(common::text(&output.stderr).contains("stdin, line 5: wrong length"));
}

#[test]
fn results_arrive_while_the_list_is_still_open() {
    let mut child = lab("find --seeds - --limit 2")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) = (
        child.stdin.take().unwrap(),
        BufReader::new(child.stdout.take().unwrap()).lines(),
    );
    for seed in ["0000-0001", "0000-0002"] {
        writeln!(input, "{seed}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), seed);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_reader_that_leaves_ends_the_search_quietly() {
    let mut child = lab("find")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap(),
        "0000-0000"
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), common::text(&output.stderr)),
        (Some(0), "")
    );
}

#[test]
fn contradictions_and_bad_arguments_are_refused() {
    for (flags, cause) in [
        ("--with shop --without shop", "contradict"),
        ("--verdict game-over --needs curse", "contradict"),
        ("--verdict stuck --with secret", "contradict"),
        ("--needs red-potion --without shop", "contradict"),
        (
            "--verdict clear --without shop",
            "no game is won without a shop",
        ),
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
        assert_refused(lab(&format!("find {flags}")).output(), cause);
    }
    assert_refused(lab("verify --range 5..5").output(), "no seed");
}
