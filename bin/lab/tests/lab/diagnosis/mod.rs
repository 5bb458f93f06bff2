//! The diagnosis, on programs that are functions in this process.

mod isaac;
mod maze_tower;
mod outside;
mod rpg;

use casebook::text::normal_text;
use isaac_lab::diagnosis::program::{Ending, Program, Reply};
use isaac_lab::faults::Fault;
use isaac_lab::judge::cases::built_in;
use isaac_lab::problem::{PROBLEMS, problem_named};
use isaac_lab::report::diagnosis::Diagnosis;
use rayon::prelude::*;

fn ending(ending: Ending, output: &str) -> Reply {
    Reply {
        ending,
        output: normal_text(output),
        ..Reply::default()
    }
}

/// The program is given an input and its answer. Every input that is shown must be allowed.
fn diagnose_replies(name: &str, mut program: impl FnMut(&str, &str) -> Reply) -> Diagnosis {
    let problem = problem_named(name).unwrap();
    let mut run = |input: &str, answer: &str, _: bool| Ok(program(input, answer));
    let found = isaac_lab::diagnosis::diagnose(&mut Program::new(problem, &mut run)).unwrap();
    let diagnosis = Diagnosis::new(name, &found, "./a.out").unwrap();
    for finding in diagnosis.findings() {
        assert_eq!(
            problem.model.answer(&finding.input).as_ref(),
            Some(&finding.expected)
        );
        assert!(
            finding
                .like_input
                .iter()
                .chain([&finding.input])
                .all(|input| problem.model.allows(input))
        );
        assert!(finding.reproduce.ends_with("' | ./a.out"));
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
    let ids: Vec<String> = diagnosis
        .findings()
        .map(|finding| finding.id.to_string())
        .collect();
    ids.join(", ")
}

#[track_caller]
fn assert_told(diagnosis: &Diagnosis, expected: &str, words: &str) {
    assert_eq!(ids(diagnosis), expected, "{}", diagnosis.text);
    assert!(diagnosis.text.contains(words), "{}", diagnosis.text);
}

#[test]
fn a_program_without_a_fault_breaks_no_rule() {
    for problem in PROBLEMS {
        assert_told(
            &diagnose(problem.name, |_, answer| Some(answer.into())),
            "",
            "no failure came again",
        );
    }
}

/// The snapshot lists what each is told.
#[test]
fn every_known_mistake_fails_a_built_in_case_and_gets_one_finding() {
    let mut table = String::new();
    for problem in PROBLEMS {
        let cases = built_in(problem).unwrap();
        let row = |fault: Fault| {
            let output = |input: &[u8]| {
                fault
                    .output(crate::common::text(input))
                    .map(String::into_bytes)
            };
            assert!(
                cases
                    .iter()
                    .any(|case| output(&case.input).as_ref() != Some(&case.answer)),
                "no case catches {fault:?}"
            );
            let diagnosis = diagnose(problem.name, |input, _| fault.output(input));
            assert_eq!(
                diagnosis.findings().count(),
                1,
                "{fault:?}: {}",
                diagnosis.text
            );
            let matches: Vec<&str> = diagnosis.matches.iter().map(|found| &*found.id).collect();
            assert!(!matches.is_empty(), "{fault:?}: {}", diagnosis.text);
            format!(
                "{} {}: {}\n",
                problem.name,
                matches.join(" or "),
                ids(&diagnosis)
            )
        };
        table += &Fault::known(problem.name)
            .into_par_iter()
            .map(row)
            .collect::<String>();
    }
    insta::assert_snapshot!("known-mistakes", table);
}

#[test]
fn only_inputs_that_the_statement_allows_are_built_in() {
    let excluded = [
        "bad-",
        "form-",
        "beyond-",
        "stuck-",
        "write-up-example-1",
        "s1-wraps-at-exactly",
    ];
    for problem in PROBLEMS {
        for case in built_in(problem).unwrap() {
            assert!(
                !excluded.iter().any(|prefix| case.name.starts_with(prefix)),
                "{}",
                case.name
            );
            assert!(
                problem.model.allows(crate::common::text(&case.input)),
                "{}",
                case.name
            );
        }
    }
}
