//! The benchmarks time only a program that works, and see the whole of it.

use crate::copy::{Copy, Report, SUM};

/// Unoptimised, the benchmarks are quicker to build, and do the same.
const COMPARE: &str = "test --bench compare";

fn speed(copy: &Copy, name: &str) -> casebook::testing::Ran {
    copy.cargo(&format!("test --bench speed -- {name}"))
}

#[test]
fn a_program_that_crashes_or_is_wrong_is_not_timed() {
    let line = "let mut quests = Vec::new();";
    let panics = format!("{line} if true {{ panic!(\"oops\") }}");
    let copy = Copy::with_edit("bin/rpg.rs", line, &panics);
    for name in ["rpg/cases", "rpg/N=50"] {
        speed(&copy, name).fails(&["rpg is not timed", "oops"]);
    }
    let copy = Copy::with_isaac_doing("let seed = Seed(s1 + 1);");
    speed(&copy, "mix/solve").fails(&["isaac is not timed", "wrong answer"]);
}

#[test]
fn a_dozen_run_by_default_and_the_rest_by_name() {
    let copy = Copy::with_problem(SUM, &[]);
    let report = speed(&copy, "--test").passes(&["empty-program/cases", "sum/cases"]);
    let names: Vec<&str> = report.stdout.split("Testing ").skip(1).collect();
    assert!(names.len() <= 13, "{names:?}");
    assert!(names[0].starts_with("mix/generate+solve"), "{names:?}");
    speed(&copy, "mix/parse").passes(&["Testing mix/parse"]);
}

#[test]
fn compare_sees_the_whole_run_and_every_problem() {
    let copy = Copy::new();
    copy.commit();
    copy.add_problem(SUM);
    let sleep = "std::thread::sleep(std::time::Duration::from_millis(20));";
    let line = "let mut quests = Vec::new();";
    copy.edit("bin/rpg.rs", line, &format!("{line} {sleep}"));
    copy.edit("bin/maze_tower.rs", "LENGTH: u16 = 4", "LENGTH: u16 = 5");
    let report = copy.cargo(COMPARE).says("generate+solve");
    let report = report.fails(&["new since HEAD", "not timed: maze-tower\n"]);
    let mut problems = report.stdout.split("\n\n");
    let rpg = problems.find(|part| part.starts_with("rpg\n")).unwrap();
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
