//! The benchmarks time only a program that works, and see the whole of it.

use crate::copy::{Copy, SUM};

/// Unoptimised, the benchmarks are quicker to build, and do the same.
const SPEED: &str = "test --bench speed --";
const COMPARE: &str = "test --bench compare";

#[test]
fn a_program_that_crashes_or_is_wrong_is_not_timed() {
    let line = "let mut quests = Vec::new();";
    let copy = Copy::with_edit(
        "bin/rpg.rs",
        line,
        &format!("{line} if true {{ panic!(\"oops\") }}"),
    );
    for name in ["rpg/cases", "rpg/N=50"] {
        copy.cargo(&format!("{SPEED} {name}"))
            .fails(&["rpg is not timed", "oops"]);
    }
    let copy = Copy::with_edit(
        "src/main.rs",
        "BOSS_ATTACK: i8 = 10",
        "BOSS_ATTACK: i8 = 99",
    );
    copy.cargo(&format!("{SPEED} mix/solve"))
        .fails(&["isaac is not timed", "wrong answer"]);
}

#[test]
fn a_dozen_run_by_default_and_the_rest_by_name() {
    let copy = Copy::with_problem(SUM, &[]);
    let report = copy
        .cargo(&format!("{SPEED} --test"))
        .passes(&["empty-program/cases", "sum/cases"]);
    assert!(
        report.text.matches("Testing ").count() <= 13,
        "{}",
        report.text
    );
    assert!(
        report
            .text
            .split("Testing ")
            .nth(1)
            .unwrap()
            .starts_with("mix/generate+solve")
    );
    copy.cargo(&format!("{SPEED} mix/parse"))
        .passes(&["Testing mix/parse"]);
}

#[test]
fn compare_sees_the_whole_run_and_every_problem() {
    let copy = Copy::new();
    copy.commit();
    copy.append(
        "Cargo.toml",
        "\n[[bin]]\nname = \"sum\"\npath = \"bin/sum.rs\"\n",
    );
    copy.write("bin/sum.rs", SUM);
    let sleep = "std::thread::sleep(std::time::Duration::from_millis(20));";
    let line = "let mut quests = Vec::new();";
    copy.edit("bin/rpg.rs", line, &format!("{line} {sleep}"));
    copy.edit(
        "bin/maze_tower.rs",
        "DEADLY_LENGTH: u16 = 4",
        "DEADLY_LENGTH: u16 = 5",
    );
    let report = copy.cargo(COMPARE).fails(&[
        "new since HEAD",
        "not timed: maze-tower\n",
        "generate+solve",
    ]);
    let rpg = report
        .text
        .split("\nrpg\n")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    for stage in ["  whole process", "  run"] {
        let line = rpg.lines().find(|line| line.starts_with(stage)).expect(rpg);
        assert!(line.contains("s -> ") && line.ends_with("slower"), "{line}");
    }
}

#[test]
fn compare_passes_on_what_git_says() {
    let copy = Copy::new();
    copy.cargo(COMPARE).fails(&["not a git repository"]);
    copy.commit();
    let as_a_stranger = [
        ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"),
        ("GIT_CONFIG_GLOBAL", "/dev/null"),
        ("GIT_CONFIG_NOSYSTEM", "1"),
    ];
    copy.cargo_with(COMPARE, &as_a_stranger)
        .fails(&["dubious ownership"]);
}
