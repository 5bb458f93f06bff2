//! `find`, and the lists of seeds that it reads.

use crate::{assert_refused, common, lab, stdout, utf_16};
use isaac_lab::explore::Choice;
use isaac_lab::explore::filter::{Fact, Filter, Need};
use isaac_lab::faults::isaac::play::{self, Act, Mistake};
use isaac_lab::isaac::seed::Seed;
use models::Model;
use models::isaac::dungeon::Kind;
use models::isaac::{Isaac, spell};
use models::isaac::{can_clear, dungeon_of, play::Potion};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use strum::IntoEnumIterator;

#[test]
fn snapshots() {
    insta::assert_snapshot!(
        "find-json",
        stdout(
            &mut lab("find --verdict game-over --rooms 20 --with shop,curse --limit 3 --json"),
            0
        )
    );
    insta::assert_snapshot!(
        "find-stuck",
        stdout(
            &mut lab("find --verdict stuck --range 47660000..47670000 --json"),
            0
        )
    );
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
        "\u{FEFF}zzzz-zzzz\r\n\n 000SDLXF\nZZZZ-ZZZZ\nnope\n0000-0000".as_bytes(),
    );
    assert_eq!(
        (output.status.code(), common::text(&output.stdout)),
        (Some(2), "ZZZZ-ZZZZ\n000S-DLXF\nZZZZ-ZZZZ\n")
    );
    assert!(common::text(&output.stderr).contains("stdin, line 5: wrong length"));
}

#[test]
fn a_list_may_hold_comments_and_json_lines_in_any_encoding() {
    let found = stdout(&mut lab("find --range 5..7 --json"), 0);
    let list = format!("# seed list\n{found}  #\nABCD-1234 # mine\n");
    let with_cr = list.replace('\n', "\r").into_bytes();
    for bytes in [utf_16(&list), with_cr, list.into_bytes()] {
        let output = common::run(&mut lab("find --seeds -"), &bytes);
        let printed = [&output.stdout, &output.stderr].map(|bytes| common::text(bytes));
        assert_eq!(printed, ["0000-0005\n0000-0006\nABCD-1234\n", ""]);
    }
}

#[test]
fn a_line_that_may_be_a_heading_is_refused_by_name() {
    for heading in [
        "Examples",
        "EXAMPLES",
        "Seed 2024",
        "seed list",
        "Example1",
        "Test-Data",
        "My seeds",
    ] {
        let list = crate::folder(&[("list", format!("0000-0001\n{heading}\n"))]);
        let mut command = lab("verify --seeds list");
        assert_refused(command.current_dir(&list), "line 2: ");
    }
    let output = common::run(
        &mut lab("find --seeds -"),
        b"SEED-LIST\nabcd-1234\nr1cs q2bt\n",
    );
    assert_eq!(
        common::text(&output.stdout),
        "SEED-LIST\nABCD-1234\nR1CS-Q2BT\n"
    );
}

#[test]
fn results_arrive_while_the_list_is_still_open() {
    let mut child = lab("find --seeds - --limit 2")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    let _still_open = common::in_time("an answer to each line", move || {
        for seed in ["0000-0001", "0000-0002"] {
            writeln!(input, "{seed}").unwrap();
            assert_eq!(output.next().unwrap().unwrap(), seed);
        }
        (input, output)
    });
    assert!(common::finish(child).status.success());
}

#[test]
fn a_reader_that_leaves_ends_the_search_quietly() {
    let mut child = lab("find").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let first = common::in_time("the first seed", move || lines.next().unwrap().unwrap());
    let output = common::finish(child);
    assert_eq!(
        (&*first, output.status.code(), common::text(&output.stderr)),
        ("0000-0000", Some(0), "")
    );
}

#[test]
fn the_facts_behind_the_refusals_hold_for_real_seeds() {
    let stuck = fs::read_to_string(common::root().join("cases/isaac/stuck.txt")).unwrap();
    let stuck = stuck.lines().map(|line| line.parse::<Seed>().unwrap());
    let first = (0..u64::from(common::rounds(20_000))).map(Seed);
    for seed in first.chain(stuck) {
        let found = Filter::default().apply(seed).unwrap();
        for fact in Fact::iter() {
            assert!(fact.holds(&found), "{seed}: {fact:?}");
        }
    }
}

#[test]
fn needs_agree_with_the_model_played_without_the_thing() {
    let rare = [
        include_bytes!("../../../../cases/isaac/won-only-through-the-curse.in"),
        include_bytes!("../../../../cases/isaac/won-only-with-a-red-potion.in"),
    ];
    for need in Need::all() {
        let without = Mistake::Never(match need {
            Need::Secret => Act::Enter(Kind::Secret),
            Need::Treasure => Act::Enter(Kind::Treasure),
            Need::Shop => Act::Enter(Kind::Shop),
            Need::Sacrifice => Act::Enter(Kind::Sacrifice),
            Need::Curse => Act::Enter(Kind::Curse),
            Need::RedPotion => Act::Buy(Potion::Red),
        });
        let (filter, mut found) = (
            Filter {
                needs: vec![need],
                ..Filter::default()
            },
            0,
        );
        for seed in (0..60)
            .map(Seed)
            .chain(rare.map(|input| Seed::parse(input).unwrap()))
        {
            let dungeon = dungeon_of(seed.0).unwrap();
            let is_needed = can_clear(&dungeon) && !play::can_clear(&dungeon, without);
            assert_eq!(filter.apply(seed).is_some(), is_needed, "{need:?} {seed}");
            found += usize::from(is_needed);
        }
        assert!(found > 0, "{need:?}");
    }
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
        assert_refused(&mut lab(&format!("find {flags}")), cause);
    }
}
