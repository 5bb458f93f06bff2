//! Stress tests of programs that are right, and of programs with a planted fault.

use crate::{assert_refused, common, lab, stdout};
use isaac_lab::problem::PROBLEMS;
use isaac_lab::problem::problem_named;
use std::fs;
use std::path::Path;

/// Stresses our submission with its output passed through `sed`, and returns the report.
fn stress(problem: &str, flags: &str, edit: &str, folder: &Path) -> String {
    let mut command = lab(&format!(
        "stress {problem} --time-limit 30 {flags} -- sh -c"
    ));
    stdout(
        command
            .arg(format!(r#""$0" | sed '{edit}'"#))
            .arg(common::binary(problem))
            .current_dir(folder),
        1,
    )
}

#[test]
fn our_submissions_pass_and_leave_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    for problem in PROBLEMS {
        let mut command = lab(&format!(
            "stress {} --runs 30 --rng-seed 9 --time-limit 30 --",
            problem.name
        ));
        let report = stdout(
            command
                .arg(common::binary(problem.name))
                .current_dir(&folder),
            0,
        );
        assert!(
            report.ends_with("\nAC: all 30 runs passed (--rng-seed 9)\n"),
            "{report}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_failure_is_shrunk_and_saved_without_overwriting() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("failures/rpg");
    fs::create_dir_all(&saved).unwrap();
    fs::write(saved.join("stress-1.out"), "mine").unwrap();
    let report = stress("rpg", "--no-diagnosis", "s/^0$/1/", folder.path());
    insta::assert_snapshot!(report);
    let read = |name| fs::read_to_string(saved.join(name)).unwrap();
    assert_eq!(
        ["stress-1.out", "stress-2.in", "stress-2.out"].map(read),
        ["mine", "1\n2 2 1\n", "0\n"]
    );
}

#[test]
fn a_maze_shrinks_until_no_step_is_left() {
    let folder = tempfile::tempdir().unwrap();
    stress("maze-tower", "--no-diagnosis", "s/^..$/0/", folder.path());
    let input = fs::read_to_string(folder.path().join("failures/maze-tower/stress-1.in")).unwrap();
    let model = problem_named("maze-tower").unwrap().model;
    let fails = |input: &String| model.answer(input).unwrap().trim().len() == 2;
    assert!(
        model.allows(&input) && fails(&input) && !model.smaller_inputs(&input).iter().any(fails),
        "{input}"
    );
}

#[test]
fn isaac_shrinks_to_the_smallest_dungeon() {
    let folder = tempfile::tempdir().unwrap();
    let report = stress("isaac", "", "s/< D >/< A >/", folder.path());
    assert!(report.contains("broken rules: devil-angel\n"), "{report}");
    let seed = fs::read_to_string(folder.path().join("failures/isaac/stress-1.in")).unwrap();
    assert_eq!(crate::json(lab("explain --json").arg(seed), 0)["n"], 10);
}

#[test]
fn smaller_inputs_stay_allowed() {
    for problem in PROBLEMS {
        for input in (0..8).map(|run| models::nth_input(problem.model, 3, run)) {
            let smaller = problem.model.smaller_inputs(&input);
            assert!(
                smaller
                    .iter()
                    .all(|smaller| *smaller != input && problem.model.allows(smaller)),
                "{input}"
            );
        }
    }
}

#[test]
fn bad_arguments_are_refused_before_any_run() {
    assert_refused(
        &mut lab("stress rpg --save Cargo.toml/cases -- true"),
        "a file is in the way",
    );
    assert_refused(&mut lab("stress rpg --runs 0 -- true"), "invalid value");
}
