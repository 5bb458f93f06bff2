//! A fault that is in no rule of the game is told once, under its own id, for every problem.

use super::{assert_told, diagnose, diagnose_replies, ending};
use isaac_lab::diagnosis::program::{Ending::*, Program, Reply};
use isaac_lab::problem::{PROBLEMS, problem_named};

#[test]
fn each_is_told_alone() {
    type Behaviour = fn(&str) -> Reply;
    let programs: [(&str, &str, Behaviour); 8] = [
        ("output", "another form", |answer| {
            ending(Exited, &format!("\x1b[1m{}\x1b[0m", answer.trim_end()))
        }),
        ("output", "another form", |answer| {
            ending(Exited, &("debug 77\n".repeat(50) + answer))
        }),
        ("output", "far too much", |answer| ending(Flooded, answer)),
        ("output", "cannot be made out", |_| ending(Exited, "")),
        ("crash", "", |_| ending(Crashed, "")),
        ("crash", "right answer first", |answer| {
            ending(Crashed, answer)
        }),
        ("time", "", |_| ending(TimedOut, "")),
        ("memory", "", |_| ending(OutOfMemory, "")),
    ];
    for problem in PROBLEMS {
        for (id, words, program) in programs {
            assert_told(
                &diagnose_replies(problem.name, |_, answer| program(answer)),
                id,
                words,
            );
        }
    }
}

#[test]
fn a_program_that_always_prints_one_number_is_told_just_that() {
    for number in ["0", "1"] {
        assert_told(
            &diagnose("rpg", |_, _| Some(number.into())),
            "undecided",
            "the same for every input",
        );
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

#[test]
fn slowness_is_told_from_an_endless_loop() {
    let slow = diagnose_replies("rpg", |input, answer| {
        ending(
            if input.lines().count() > 25 {
                TimedOut
            } else {
                Exited
            },
            answer,
        )
    });
    assert_told(&slow, "time", "No small input hung");
    let endless = diagnose_replies("rpg", |_, answer| {
        ending(if answer == "2\n" { TimedOut } else { Exited }, answer)
    });
    assert_told(&endless, "time", "endless loop");
}

#[test]
fn a_run_that_only_missed_a_shortened_limit_is_no_failure() {
    let mut run = |input: &str, answer: &str, real_limit: bool| {
        Ok(ending(
            if !real_limit && input.starts_with("3\n") {
                TimedOut
            } else {
                Exited
            },
            answer,
        ))
    };
    let found =
        isaac_lab::diagnosis::diagnose(&mut Program::new(problem_named("rpg").unwrap(), &mut run));
    assert_eq!(found.unwrap().findings.len(), 0);
}
