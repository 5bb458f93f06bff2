//! Each file, copied alone to an empty folder and built with bare rustc, as a judge does.
//!
//! `PASTE_RUSTC` names another compiler, and `PASTE_EDITIONS` the editions that it knows.

use crate::common;
use isaac::problem::{PROBLEMS, Problem};
use std::process::Command;
use std::{env, fs, thread};

fn paste(problem: &Problem, edition: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(
        common::root().join(problem.source),
        folder.path().join("Main.rs"),
    )
    .unwrap();
    let mut rustc = Command::new(env::var_os("PASTE_RUSTC").unwrap_or("rustc".into()));
    let build = rustc
        .args(["--edition", edition, "-O", "Main.rs"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(
        (build.status.code(), common::text(&build.stderr)),
        (Some(0), ""),
        "{} in {edition}",
        problem.source
    );
    for path in common::inputs(problem) {
        let input = fs::read(&path).unwrap();
        let output = common::run(&mut Command::new(folder.path().join("Main")), &input);
        match common::answer(&path).or_else(|| (problem.run)(&input).ok()) {
            Some(answer) => assert_eq!(common::text(&output.stdout), answer, "{}", path.display()),
            None => _ = common::refusal(&output),
        }
    }
}

#[test]
fn each_file_builds_alone_without_a_warning_and_passes_its_cases() {
    // 2015 is what rustc assumes when it is given no edition.
    let editions = env::var("PASTE_EDITIONS").unwrap_or("2015 2018 2021 2024".into());
    thread::scope(|scope| {
        for problem in PROBLEMS {
            scope.spawn(|| {
                editions
                    .split_whitespace()
                    .for_each(|edition| paste(problem, edition))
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
