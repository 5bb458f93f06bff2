//! Each file, copied alone to an empty folder and built with bare rustc, as a judge does.
//!
//! `PASTE_RUSTC` names another compiler, and `PASTE_EDITIONS` other editions than 2021.

use crate::{SUBMISSIONS, Submission, common};
use std::{env, fs, thread};

fn paste(submission: &Submission, source: &str, edition: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.rs"), source).unwrap();
    let mut rustc = common::command(env::var_os("PASTE_RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", edition, "-O", "Main.rs"]);
    let build = common::run(rustc.current_dir(&folder), b"");
    let outcome = (build.status.code(), common::text(&build.stderr));
    assert_eq!(outcome, (Some(0), ""), "{} in {edition}", submission.source);

    for (name, path) in common::our_cases(submission.name) {
        let case = format!("{}/{name} in {edition}", submission.name);
        let mut program = common::command(folder.path().join("Main"));
        let output = common::run(&mut program, &fs::read(&path).unwrap());
        match common::answer(&path) {
            Some(answer) => assert_eq!(common::text(&output.stdout), answer, "{case}"),
            None => _ = common::refusal(&output, &case),
        }
    }
}

#[test]
fn each_file_builds_alone_without_a_warning_and_passes_its_cases() {
    let editions = &env::var("PASTE_EDITIONS").unwrap_or("2021".into());
    thread::scope(|scope| {
        for submission in SUBMISSIONS {
            scope.spawn(move || {
                let source = fs::read_to_string(common::root().join(submission.source)).unwrap();
                editions
                    .split_whitespace()
                    .for_each(|edition| paste(submission, &source, edition))
            });
        }
    });
}

/// A pasted file can import nothing, so the scanner stands twice. The copies must not drift apart.
#[test]
fn the_two_scanners_are_the_same() {
    let scanner = |path| {
        let source = fs::read_to_string(common::root().join(path)).unwrap();
        source[source.find("mod scanner {").unwrap()..].to_string()
    };
    assert_eq!(scanner("bin/rpg.rs"), scanner("bin/maze_tower.rs"));
}

/// What the README's `grep -v '^ *//'` leaves.
#[test]
fn without_its_comment_lines_isaac_fits_a_judge_that_takes_50_kb() {
    let source = fs::read_to_string(common::root().join("src/main.rs")).unwrap();
    let lines = source.split_inclusive('\n');
    let code: String = lines
        .filter(|line| !line.trim_start_matches(' ').starts_with("//"))
        .collect();
    assert!(code.len() < 50_000, "{} bytes", code.len());
    paste(&SUBMISSIONS[0], &code, "2021");
}
