//! The diagnosis, on programs that are functions in this process.

mod isaac;
mod maze_tower;
mod outside;
mod rpg;

use isaac_lab::diagnosis::subject::{Ending, Reply, Subject};
use isaac_lab::faults::Fault;
use isaac_lab::judging::cases::{Case, built_in};
use isaac_lab::problem::{PROBLEMS, problem_named};
use isaac_lab::report::diagnosis::Diagnosis;
use itertools::Itertools;
use judge::text::normal_text;
use rayon::prelude::*;

fn ending(ending: Ending, output: &str) -> Reply {
    Reply {
        ending,
        output: normal_text(output.as_bytes()),
        ..Reply::default()
    }
}

/// The program is given an input and its answer. Every input that is shown must be allowed.
fn diagnose_replies(name: &str, mut program: impl FnMut(&str, &str) -> Reply) -> Diagnosis {
    let problem = problem_named(name).unwrap();
    let mut run = |input: &str, answer: &str, _: bool| Ok(program(input, answer));
    let found = isaac_lab::diagnosis::diagnose(&mut Subject::new(problem, &mut run)).unwrap();
    let diagnosis = Diagnosis::new(name, &found, "./a.out").unwrap();
    for finding in diagnosis.findings() {
        let mut inputs = finding.like_input.iter().chain([&finding.input]);
        assert!(inputs.all(|input| problem.model.allows(input)));
        assert_eq!(
            problem.model.answer(&finding.input).unwrap(),
            finding.expected
        );
    }
    diagnosis
}

/// The program prints a text, or crashes for `None`.
fn diagnose(problem: &str, program: impl Fn(&str, &str) -> Option<String>) -> Diagnosis {
    diagnose_replies(problem, |input, answer| match program(input, answer) {
        Some(output) => ending(Ending::Exited, &output),
        None => ending(Ending::Crashed, ""),
    })
}

fn ids(diagnosis: &Diagnosis) -> String {
    diagnosis.findings().map(|finding| finding.id).join(", ")
}

#[track_caller]
fn assert_told(diagnosis: &Diagnosis, expected: &str, words: &str) {
    assert_eq!(ids(diagnosis), expected, "{}", diagnosis.text);
    assert!(diagnosis.text.contains(words), "{}", diagnosis.text);
}

#[test]
fn a_program_without_a_fault_breaks_no_rule() {
    for problem in PROBLEMS {
        let diagnosis = diagnose(problem.name, |_, answer| Some(answer.into()));
        assert_told(&diagnosis, "", "no failure came again");
    }
}

fn input_of(case: &Case) -> &str {
    str::from_utf8(&case.input).unwrap()
}

/// The snapshot lists what each is told.
#[test]
fn every_known_mistake_fails_a_built_in_case_and_gets_one_finding() {
    let mut table = String::new();
    for problem in PROBLEMS {
        let cases = built_in(problem).unwrap();
        let row = |fault: Fault| {
            let output = |case: &Case| fault.output(input_of(case)).unwrap_or_default();
            let catches = |case: &Case| output(case).as_bytes() != case.answer;
            assert!(cases.iter().any(catches), "no case catches {fault:?}");
            let diagnosis = diagnose(problem.name, |input, _| fault.output(input));
            let matches = diagnosis.matches.iter().map(|one| &one.id).join(" or ");
            let is_told_once = diagnosis.findings().count() == 1 && !matches.is_empty();
            assert!(is_told_once, "{fault:?}: {}", diagnosis.text);
            format!("{} {matches}: {}\n", problem.name, ids(&diagnosis))
        };
        table.par_extend(Fault::known(problem.name).into_par_iter().map(row));
    }
    insta::assert_snapshot!("known-mistakes", table);
}

#[test]
fn only_inputs_that_the_statement_allows_are_built_in() {
    let excluded = "bad- form- beyond- stuck- write-up-example-1 s1-wraps-at-exactly";
    for problem in PROBLEMS {
        for case @ Case { name, .. } in &built_in(problem).unwrap() {
            let is_excluded = excluded.split(' ').any(|start| name.starts_with(start));
            assert!(
                !is_excluded && problem.model.allows(input_of(case)),
                "{name}"
            );
        }
    }
}
