//! A fault that is in no rule of the game is told once, under its own id, for every problem.

use crate::diagnosis::{assert_rules, diagnose_replies, ending};
use isaac_lab::diagnosis::examinee::{Ending::*, Examinee, Pace, Reply};
use isaac_lab::problem::PROBLEMS;
use isaac_lab::problem::problem_named;

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_is_told_alone() {
    type Program = fn(&str) -> Reply;
    let programs: [(&str, &str, Program); 7] = [
        ("output", "another form", |answer| {
            ending(Exited, &format!("\x1b[1m{}\x1b[0m", answer.trim_end()))
        }),
        ("output", "another form", |answer| {
            ending(Exited, &format!("{}{answer}", "debug 77\n".repeat(50)))
        }),
        ("output", "far more", |answer| ending(Flooded, answer)),
        ("output", "or nothing", |_| ending(Exited, "")),
        ("crash", "It crashes on", |_| ending(Crashed, "")),
        ("crash", "right answer first", |answer| {
            ending(Crashed, answer)
        }),
        ("time", "endless loop", |_| ending(TimedOut, "")),
    ];
    for problem in PROBLEMS {
        for (id, words, program) in programs {
            let diagnosis = diagnose_replies(problem.name, |_, answer| program(answer));
            assert_rules(&diagnosis, &[id], (problem.name, words));
            assert!(diagnosis.text.contains(words), "{}", diagnosis.text);
        }
    }
}

#[test]
fn a_padded_number_is_a_fault_of_the_output() {
    let padded = |_: &str, answer: &str| ending(Exited, &format!("{answer:0>3}"));
    assert_rules(&diagnose_replies("rpg", padded), &["output"], "%02d");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_right_program_that_errs_at_random_breaks_no_rule_of_the_game() {
    for problem in PROBLEMS {
        for one_in in [2, 5, 30] {
            let mut dice = fastrand::Rng::with_seed(one_in);
            let diagnosis = diagnose_replies(problem.name, |_, answer| match dice.u64(..one_in) {
                0 if problem.name == "isaac" => ending(Exited, &answer.replace(" B ", " 0 ")),
                0 => ending(Exited, &format!("1{answer}")),
                _ => ending(Exited, answer),
            });
            assert_rules(&diagnosis, &["varies"], (problem.name, one_in));
        }
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn slowness_is_told_from_an_endless_loop() {
    let diagnosis = diagnose_replies("rpg", |input, answer| {
        let is_large = input.lines().count() > 25;
        ending(if is_large { TimedOut } else { Exited }, answer)
    });
    assert_rules(&diagnosis, &["time"], "slow from 25 quests on");
    assert!(diagnosis.text.contains("slowness"), "{}", diagnosis.text);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_hang_whenever_anything_scores_is_not_blamed_on_the_first_rule() {
    for problem in ["rpg", "maze-tower"] {
        let diagnosis = diagnose_replies(problem, |_, answer| {
            ending(if answer == "0\n" { Exited } else { TimedOut }, answer)
        });
        assert_rules(&diagnosis, &["time"], problem);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_run_that_only_missed_a_shortened_limit_is_no_failure() {
    let mut run = |input: &str, answer: &str, pace: Pace| {
        let was_hurried = pace == Pace::Brief && input.starts_with("3\n");
        let reply = ending(if was_hurried { TimedOut } else { Exited }, answer);
        Ok(Some(Reply {
            was_hurried,
            ..reply
        }))
    };
    let mut program = Examinee::new(problem_named("rpg").unwrap(), &mut run);
    let diagnosis = isaac_lab::diagnosis::examine(&mut program, "./a.out").unwrap();
    assert!(program.trials().iter().any(|trial| trial.reply.was_hurried));
    assert_eq!(diagnosis.findings().count(), 0, "{}", diagnosis.text);
}
