//! `census` and its checkpoints.

use crate::{assert_refused, common, json, lab, stdout};
use isaac_lab::explore::census::Census;
use isaac_lab::explore::checkpoint::{self, Resumable};
use isaac_lab::isaac::seed::Seed;
use models::Model;
use models::isaac::{Isaac, spell};
use serde_json::{Value, json};
use std::fs;

const AROUND_A_JAM: &str = "census --range 47664000..47664500";

/// A census in JSON, without what depends on how the search goes.
fn answers_of(mut census: Value) -> Value {
    for key in [
        "nodes",
        "largest_searches",
        "mixes_searches",
        "of_another_source",
    ] {
        census.as_object_mut().unwrap().remove(key).expect(key);
    }
    census
}

#[test]
fn snapshots() {
    let text = stdout(&mut lab(AROUND_A_JAM), 0);
    let parts = text.split("\n\n");
    let answers: Vec<_> = parts.filter(|part| !part.starts_with("largest")).collect();
    insta::assert_snapshot!("census", answers.join("\n\n"));
    let census = json(lab(AROUND_A_JAM).arg("--json"), 0);
    insta::assert_snapshot!("census-json", answers_of(census));
}

#[test]
fn the_largest_searches_are_listed_in_order_with_their_own_figures() {
    let census = json(lab(AROUND_A_JAM).arg("--json"), 0);
    let largest = census["largest_searches"].as_array().unwrap();
    let nodes = largest.iter().map(|one| one["nodes"].as_u64().unwrap());
    assert!(largest.len() == 10 && nodes.rev().is_sorted(), "{census}");
    let Seed(s1) = largest[0]["seed"].as_str().unwrap().parse().unwrap();
    let alone = json(
        &mut lab(&format!("census --json --range {s1}..{}", s1 + 1)),
        0,
    );
    assert_eq!(alone["largest_searches"], json!([largest[0]]));
}

#[test]
fn a_checkpoint_of_another_search_resumes_and_says_so_from_then_on() {
    let folder = tempfile::tempdir().unwrap();
    for (file, is_mixed) in [("same", false), ("other", true)] {
        let mut saved = Census::new(0..60);
        saved.sign();
        saved.advance();
        saved.end = 100;
        saved.searches[0] += u64::from(is_mixed);
        let path = folder.path().join(file);
        checkpoint::save(&path, &saved).unwrap();
        let text = stdout(lab("census --range 0..100 --checkpoint").arg(&path), 0);
        assert_eq!(text.contains("node figures mix two searches"), is_mixed);
        let again = json(
            lab("census --range 0..100 --json --checkpoint").arg(&path),
            0,
        );
        assert_eq!(again["mixes_searches"], is_mixed);
    }
}

#[test]
fn counts_agree_with_the_models_output() {
    let outputs: Vec<_> = (47_664_000..47_664_500)
        .filter_map(|s1| Some((s1, Isaac.answer(&spell(s1))?)))
        .collect();
    let count = |test: &dyn Fn(u64, &str) -> bool| {
        let chosen = || outputs.iter().filter(|(s1, output)| test(*s1, output));
        json!([
            chosen().count(),
            chosen()
                .filter(|(_, output)| output.starts_with("CLEAR"))
                .count()
        ])
    };
    let census = json(lab(AROUND_A_JAM).arg("--json"), 0);
    let row = |table: &str, index: usize| {
        json!([
            census[table][index]["dungeons"],
            census[table][index]["clear"]
        ])
    };
    assert_eq!(
        json!([
            census["clear"].as_u64().unwrap() + census["game_over"].as_u64().unwrap(),
            census["clear"]
        ]),
        count(&|_, _| true)
    );
    assert_eq!(
        (&census["stuck"], &census["stuck_seeds"]),
        (&json!(1), &json!(["000S-DLXF"]))
    );
    for index in 0..11 {
        assert_eq!(row("by_n", index), count(&|s1, _| s1 % 11 == index as u64));
    }
    for (index, letter) in "XTTMDASC".chars().enumerate() {
        assert_eq!(
            row("by_kind", index),
            count(&|_, output| output.matches(&format!(" {letter} ")).count()
                > usize::from(index == 2))
        );
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let census = |threads| {
        stdout(
            &mut lab(&format!(
                "census --range 3..100000 --json --threads {threads}"
            )),
            0,
        )
    };
    assert_eq!(census(1), census(7));
}

/// The figure for this range was found by an independent program.
#[test]
fn a_stopped_run_resumes_and_reaches_the_known_count() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let mut census = Census::new(0..1 << 24);
    let stopped = checkpoint::finish(&mut census, Some(&path), |_, _| anyhow::bail!("stop"));
    let saved = checkpoint::open(Some(&path), Census::new(0..1 << 24)).unwrap();
    assert!(stopped.is_err() && saved.next > 0 && saved.remaining() > 0);
    let resumed = json(
        lab("census --range 0..2^24 --json --checkpoint").arg(&path),
        0,
    );
    assert_eq!(
        [&resumed["clear"], &resumed["game_over"], &resumed["stuck"]],
        [8_673_856, 8_103_360, 0]
    );
}

/// The fixture stops just after a stuck seed. It is never regenerated: users have files like it.
#[test]
fn a_version_1_checkpoint_gives_the_same_result_as_an_unbroken_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(
        common::root().join("bin/lab/tests/lab/checkpoint-v1.json"),
        folder.path().join("saved"),
    )
    .unwrap();
    let resumed = json(
        lab(AROUND_A_JAM)
            .args(["--json", "--checkpoint", "saved"])
            .current_dir(&folder),
        0,
    );
    let unbroken = json(lab(AROUND_A_JAM).arg("--json"), 0);
    assert_eq!(
        [
            &resumed["of_another_source"],
            &unbroken["of_another_source"]
        ],
        [true, false]
    );
    assert_eq!(answers_of(resumed), answers_of(unbroken));
}

/// The saved counts are not the true ones, so they would change if their seeds were counted again.
#[test]
fn finished_work_is_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let mut saved = Census {
        next: 60,
        ..Census::new(0..100)
    };
    saved.tally.by_n[0].dungeons = 60;
    checkpoint::save(&folder.path().join("saved"), &saved).unwrap();
    let resumed = json(
        lab("census --range 0..100 --json --checkpoint saved").current_dir(&folder),
        0,
    );
    let [rest, all] =
        ["60..100", "0..100"].map(|range| json(lab("census --json --range").arg(range), 0));
    assert_eq!(
        [&resumed["clear"], &resumed["nodes"]],
        [&rest["clear"], &rest["nodes"]]
    );
    assert_ne!(resumed["clear"], all["clear"]);
}

#[cfg(unix)]
#[test]
fn saving_keeps_the_mode_and_follows_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = crate::folder(&[("store/plain", "")]);
    let (link, target) = (
        folder.path().join("link"),
        folder.path().join("store/saved"),
    );
    let mode = |path: &std::path::Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("store/saved", &link).unwrap();
    checkpoint::save(&link, &Census::new(0..100)).unwrap();
    assert_eq!(mode(&target), mode(&folder.path().join("store/plain")));

    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    stdout(lab("census --range 0..100 --checkpoint").arg(&link), 0);
    assert!(
        link.is_symlink()
            && fs::read_to_string(&target)
                .unwrap()
                .contains(r#""next":100"#)
    );
    assert_eq!(mode(&target), 0o640);
}

/// So it can be shown from a read-only folder.
#[test]
fn a_finished_checkpoint_is_not_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let first = stdout(lab("census --range 0..100 --checkpoint").arg(&path), 0);
    let marked = fs::read_to_string(&path).unwrap() + "\n\n";
    fs::write(&path, &marked).unwrap();
    assert_eq!(
        stdout(lab("census --range 0..100 --checkpoint").arg(&path), 0),
        first
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), marked);
}

#[test]
fn a_bad_checkpoint_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let saved = |census: Census| {
        checkpoint::save(&path, &census)
            .map(|()| fs::read_to_string(&path).unwrap())
            .unwrap()
    };
    let good = saved(Census::new(0..100));
    for (text, cause) in [
        (
            saved(Census::new(0..99)),
            "is for the range 0..99, not 0..100",
        ),
        (
            saved(Census {
                next: 5,
                ..Census::new(0..100)
            }),
            "do not add up",
        ),
        (good.replace("\"nodes\":0", "\"nodes\":1"), "checksum"),
        (
            good.replace("\"version\":1", "\"version\":2"),
            "format version 2",
        ),
        (good[..good.len() / 2].to_string(), "damaged"),
        (String::new(), "damaged"),
        (
            r#"{"format": "notes", "version": 1}"#.to_string(),
            "not a checkpoint",
        ),
    ] {
        fs::write(&path, &text).unwrap();
        assert_refused(lab("census --range 0..100 --checkpoint").arg(&path), cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert_refused(
        lab("census --checkpoint").arg(folder.path()),
        "not a checkpoint",
    );
    assert_refused(
        &mut lab("census --checkpoint no/such/folder/saved"),
        "cannot write",
    );
}

#[test]
fn a_finished_checkpoint_that_other_code_counted_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut saved) = (folder.path().join("saved"), Census::new(0..100));
    saved.advance();
    for is_other in [false, true] {
        saved.source_crc32 = saved
            .source_crc32
            .map(|checksum| checksum ^ u32::from(is_other));
        checkpoint::save(&path, &saved).unwrap();
        let text = stdout(lab("census --range 0..100 --checkpoint").arg(&path), 0);
        assert_eq!(
            text.contains("not all by this src/main.rs"),
            is_other,
            "{text}"
        );
    }
}
