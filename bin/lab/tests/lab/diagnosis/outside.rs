//! A fault that is in no rule of the game is told once, under its own id, for every problem.

use super::{assert_told, diagnose, diagnose_replies, ending};
use isaac_lab::diagnosis::subject::{Ending::*, Reply, Subject};
use isaac_lab::problem::{PROBLEMS, problem_named};

#[test]
fn each_is_told_alone() {
    let chatty = "debug 77\n".repeat(50) + "ANSWER\n";
    for (id, words, how, output) in [
        ("output", "another form", Exited, "\x1b[1mANSWER\x1b[0m"),
        ("output", "another form", Exited, &chatty),
        ("output", "far too much", Flooded, "ANSWER"),
        ("output", "cannot be made out", Exited, ""),
        ("crash", "", Crashed, ""),
        ("crash", "right answer first", Crashed, "ANSWER"),
        ("time", "", TimedOut, ""),
        ("memory", "", OutOfMemory, ""),
    ] {
        let program = |_: &str, answer: &str| ending(how, &output.replace("ANSWER", answer.trim()));
        for problem in PROBLEMS {
            assert_told(&diagnose_replies(problem.name, program), id, words);
        }
    }
}

#[test]
fn a_program_that_always_prints_one_number_is_told_just_that() {
    for number in ["0", "1"] {
        let diagnosis = diagnose("rpg", |_, _| Some(number.into()));
        assert_told(&diagnosis, "undecided", "the same for every input");
    }
}

#[test]
fn a_right_program_that_errs_at_random_breaks_no_rule_of_the_game() {
    for problem in PROBLEMS {
        for one_in in [2, 5, 30] {
            let mut dice = fastrand::Rng::with_seed(one_in);
            let diagnosis = diagnose_replies(problem.name, |_, answer| match dice.u64(..one_in) {
                0 if problem.name == "isaac" => ending(Exited, &answer.replace(" B ", " 0 ")),
                0 => ending(Exited, &format!("1{answer}")),
                _ => ending(Exited, answer),
            });
            assert_told(&diagnosis, "varies", "");
        }
    }
}

fn late_if(is_late: bool, answer: &str) -> Reply {
    ending(if is_late { TimedOut } else { Exited }, answer)
}

#[test]
fn slowness_is_told_from_an_endless_loop() {
    let slow = |input: &str, answer: &str| late_if(input.lines().count() > 25, answer);
    assert_told(
        &diagnose_replies("rpg", slow),
        "time",
        "No small input hung",
    );
    let endless = diagnose_replies("rpg", |_, answer| late_if(answer == "2\n", answer));
    assert_told(&endless, "time", "endless loop");
}

#[test]
fn a_run_that_only_missed_a_shortened_limit_is_no_failure() {
    let mut run = |input: &str, answer: &str, real_limit: bool| {
        Ok(late_if(!real_limit && input.starts_with("3\n"), answer))
    };
    let program = &mut Subject::new(problem_named("rpg").unwrap(), &mut run);
    let found = isaac_lab::diagnosis::diagnose(program).unwrap();
    assert_eq!(found.findings.len(), 0);
}
