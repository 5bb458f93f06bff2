//! Stress tests of programs that are right, and of programs with a planted fault.

use super::edited;
use crate::{Lab, lab, lab_in};
use isaac_lab::problem::PROBLEMS;
use models::{Model, maze_tower::MazeTower, nth_input};
use testkit::{Check, Scratch, binary, rounds};

#[test]
fn our_submissions_pass_and_leave_nothing_behind() {
    let (folder, runs) = (Scratch::with(&[]), rounds(100));
    for name in PROBLEMS.iter().map(|problem| problem.name) {
        let arguments = format!("stress {name} --runs {runs} --rng-seed 9 --time-limit 30 --");
        let report = lab_in(&folder, &arguments).arg(binary(name)).exits(0);
        report.says(&format!("\nAC: all {runs} runs passed (--rng-seed 9)\n"));
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn a_failure_is_shrunk_and_saved_without_overwriting() {
    let folder = Scratch::with(&[("failures/rpg/stress-1.out", "mine")]);
    let report = edited(&folder, "stress rpg --no-diagnosis", "s/^0$/1/").stdout;
    insta::assert_snapshot!(report);
    let read = |name| folder.read(&format!("failures/rpg/stress-{name}"));
    let saved = ["1.out", "2.in", "2.out"].map(read);
    assert_eq!(saved, ["mine", "1\n2 2 1\n", "0\n"]);
}

#[test]
fn a_maze_shrinks_until_no_step_is_left() {
    let folder = Scratch::with(&[]);
    edited(&folder, "stress maze-tower --no-diagnosis", "s/^..$/0/");
    let input = folder.read("failures/maze-tower/stress-1.in");
    let fails = |input: &String| MazeTower.answer(input).unwrap().trim().len() == 2;
    assert!(MazeTower.allows(&input) && fails(&input), "{input}");
    assert!(!MazeTower.smaller_inputs(&input).iter().any(fails));
}

#[test]
fn isaac_shrinks_to_the_smallest_dungeon() {
    let folder = Scratch::with(&[]);
    let report = edited(&folder, "stress isaac --save here", "s/< D >/< A >/");
    report.says("broken rules: devil-angel\n");
    let explanation = lab_in(&folder, "explain isaac here/stress-1.in --json").json(0);
    assert_eq!(explanation["n"], 10);
}

#[test]
fn random_inputs_are_allowed_and_so_are_smaller_ones() {
    for model in PROBLEMS.iter().map(|problem| problem.model) {
        for run in 0..rounds(100).into() {
            assert!(model.allows(&nth_input(model, 3, run)), "{run}");
        }
        for input in (0..8).map(|run| nth_input(model, 3, run)) {
            for smaller in model.smaller_inputs(&input) {
                assert!(smaller != input && model.allows(&smaller), "{input}");
            }
        }
    }
}

#[test]
fn bad_arguments_are_refused_before_any_run() {
    lab("stress rpg --save Cargo.toml/cases -- true").refuses("a file is in the way");
    lab("stress rpg --runs 0 -- true").refuses("invalid value");
}
