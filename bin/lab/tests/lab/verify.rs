//! `verify`: its arguments, its counts and its checkpoints. `planted` shows that it can fail.

use crate::{assert_refused, common, json, lab, stdout};
use isaac_lab::explore::checkpoint;
use isaac_lab::explore::verify::{Check, Depth, Verification};
use isaac_lab::isaac::seed::Seed;
use serde_json::json;
use std::fs;

#[test]
fn snapshots() {
    insta::assert_snapshot!(
        "verify",
        stdout(&mut lab("verify --range 47664190..47664200"), 0)
    );
}

#[test]
fn the_arguments_add_up_to_the_census() {
    let range = "--json --range 47650000..47670000";
    let tally = json(&mut lab(&format!("verify --skip-maps {range}")), 0);
    let census = json(&mut lab(&format!("census {range}")), 0);
    let count = |key: &str| tally[key].as_u64().filter(|&count| count > 0).expect(key);
    assert_eq!(
        census["clear"],
        count("clear_by_greedy_route") + count("clear_by_search")
    );
    assert_eq!(
        census["game_over"],
        count("game_over_by_sum") + count("game_over_by_search")
    );
    assert_eq!(
        (count("stuck"), count("compared"), &tally["differ"]),
        (1, 20_000, &json!(0))
    );
}

#[test]
fn a_list_and_a_spread_range_are_checked_alike() {
    let list: String = (0..10)
        .map(|i| format!("{}\n", Seed(5 + i * 1001)))
        .collect();
    let listed = common::run(&mut lab("verify --skip-maps --seeds -"), list.as_bytes());
    let spread = stdout(
        &mut lab("verify --skip-maps --range 5..9015 --every 1001"),
        0,
    );
    assert_eq!(common::text(&listed.stdout), spread);
    assert!(
        spread.ends_with("\n10 seeds compared with the reference model, 0 differ\n"),
        "{spread}"
    );
}

/// The saved counts are not the true ones, so they would change if their seeds were checked again.
#[test]
fn finished_work_is_skipped_and_its_failures_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let mut saved = Verification::new(0..100, 1, Depth::SkipMaps);
    for s1 in 0..60 {
        saved.tally.count(
            Seed(s1),
            if s1 == 7 {
                Check::Differs
            } else {
                Check::Stuck
            },
        );
    }
    checkpoint::save(&path, &saved).unwrap();
    let resumed = stdout(
        lab("verify --skip-maps --range 0..100 --checkpoint").arg(&path),
        1,
    );
    assert!(
        resumed.starts_with("0000-0007 differs\n") && resumed.contains(" 59  stuck"),
        "{resumed}"
    );
    let resumed = json(
        lab("verify --skip-maps --range 0..100 --json --checkpoint").arg(&path),
        1,
    );
    let rest = json(&mut lab("verify --skip-maps --range 60..100 --json"), 0);
    assert_eq!(
        resumed["clear_by_greedy_route"],
        rest["clear_by_greedy_route"]
    );
}

#[test]
fn a_checkpoint_of_other_work_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    stdout(
        lab("verify --skip-maps --range 0..100 --checkpoint").arg(&path),
        0,
    );
    for (arguments, cause) in [
        (
            "verify --range 0..100",
            "it is for `--range 0..100 --every 1 --skip-maps`",
        ),
        ("verify --skip-maps --range 0..99", "not `--range 0..99"),
        ("census --range 0..100", "not a checkpoint file of `census`"),
    ] {
        assert_refused(lab(arguments).arg("--checkpoint").arg(&path), cause);
    }
    assert_refused(&mut lab("verify --range 5..5"), "no seed");
}

/// The first fixture is a released version's own file, and is never regenerated.
#[test]
fn a_checkpoint_of_another_source_is_shown_left_whole_and_not_credited() {
    let folder = tempfile::tempdir().unwrap();
    let [finished, untouched] = ["finished", "untouched"].map(|name| folder.path().join(name));
    fs::copy(
        common::root().join("bin/lab/tests/lab/verify-v1.json"),
        &finished,
    )
    .unwrap();
    let mut work = json!(Verification::new(0..100, 1, Depth::SkipMaps));
    work["source_crc32"] = 1.into();
    let work: Verification = serde_json::from_value(work).unwrap();
    checkpoint::save(&untouched, &work).unwrap();

    for (path, compared) in [(finished, 100), (untouched, 0)] {
        let before = fs::read(&path).unwrap();
        let text = stdout(
            lab("verify --skip-maps --range 0..100 --checkpoint").arg(&path),
            2,
        );
        assert!(text.starts_with("For another src/main.rs:\n"), "{text}");
        assert!(
            text.contains(&format!("\n{compared} seeds compared")),
            "{text}"
        );
        let tally = json(
            lab("verify --skip-maps --range 0..100 --json --checkpoint").arg(&path),
            2,
        );
        assert_eq!(
            [&tally["compared"], &tally["of_another_source"]],
            [&json!(compared), &json!(true)]
        );
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

#[test]
fn beside_an_edited_source_verify_refuses_and_census_warns() {
    let ours = fs::read_to_string(common::root().join("src/main.rs")).unwrap();
    for (source, differs) in [
        (ours.replace('\n', "\r\n"), false),
        ("fn main() {}".into(), false),
        (ours + "fn f() {}", true),
    ] {
        let package = crate::folder(&[("src/main.rs", source)]);
        for (command, status) in [
            ("verify --range 0..5", 2 * i32::from(differs)),
            ("census --range 0..5", 0),
        ] {
            let output = crate::output(lab(command).current_dir(package.path().join("src")));
            let tells = common::text(&output.stderr).contains("rebuild with `cargo install");
            assert_eq!(
                (output.status.code(), tells),
                (Some(status), differs),
                "{command}"
            );
        }
    }
}
