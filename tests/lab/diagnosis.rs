//! The built-in cases are themselves tested: every catalogued mistake must fail on them and be named.

use isaac::judge::cases::{Case, built_in};
use isaac::judge::diagnose::{Diagnoser, Diagnosis};
use isaac::judge::{Outcome, Verdict, normal_text};
use isaac::problem::{PROBLEMS, Problem};
use isaac::reference::{Prediction, Stage};
use rayon::prelude::*;

/// A program prints the text, or crashes for `None`.
fn diagnose(problem: &Problem, program: impl Fn(&Case) -> Option<String>) -> (usize, Diagnosis) {
    let judge = |case: Case| {
        let output = program(&case).map(|output| normal_text(output.as_bytes()));
        let verdict = match &output {
            None => Verdict::RuntimeError,
            Some(output) if *output == normal_text(&case.answer) => Verdict::Accepted,
            Some(_) => Verdict::WrongAnswer,
        };
        let (status, time, stderr_tail) = Default::default();
        Outcome {
            case,
            verdict,
            status,
            time,
            peak_bytes: 0,
            output: output.unwrap_or_default(),
            stderr_tail,
        }
    };
    let outcomes: Vec<_> = built_in(problem).unwrap().into_iter().map(judge).collect();
    (
        outcomes.iter().filter(|outcome| outcome.failed()).count(),
        Diagnoser::new(problem.model, &outcomes).finish(),
    )
}

fn ids(diagnosis: &Diagnosis) -> Vec<&str> {
    diagnosis
        .mistakes
        .iter()
        .map(|mistake| mistake.id)
        .collect()
}

fn answer(case: &Case) -> String {
    String::from_utf8(case.answer.clone()).unwrap()
}

#[test]
fn every_mistake_fails_a_built_in_case_and_is_diagnosed_as_itself() {
    assert!(Problem::named("isaac").unwrap().model.mistakes().len() >= 25);
    for problem in PROBLEMS {
        problem.model.mistakes().par_iter().for_each(|mistake| {
            let (failures, diagnosis) = diagnose(problem, |case| {
                match (mistake.predict)(crate::common::text(&case.input)).unwrap() {
                    Prediction::Prints(text) | Prediction::Garbles(text) => Some(text),
                    Prediction::Fails | Prediction::Breaks => None,
                }
            });
            assert!(failures > 0, "no case catches {}", mistake.id);
            assert_eq!(ids(&diagnosis), [mistake.id]);
        });
    }
}

#[test]
fn a_mistake_is_not_named_once_one_output_contradicts_it() {
    let isaac = Problem::named("isaac").unwrap();
    let mistakes = isaac.model.mistakes();
    let shop = mistakes
        .iter()
        .find(|mistake| mistake.id == "shop-certain-below-15")
        .unwrap();
    for odd_one_out in [Some("CLEAR\n".to_string()), None] {
        let (_, diagnosis) = diagnose(isaac, |case| {
            match (shop.predict)(crate::common::text(&case.input)) {
                Some(Prediction::Prints(text)) if case.name != "n-20-clear" => Some(text),
                _ => odd_one_out.clone(),
            }
        });
        assert_eq!(ids(&diagnosis), [""; 0]);
    }
}

#[test]
fn an_overrun_is_named_when_it_only_spoils_the_answer() {
    let program = |case: &Case| {
        Some(if case.name == "stats-pass-1000" {
            "3\n".into()
        } else {
            answer(case)
        })
    };
    assert_eq!(
        ids(&diagnose(Problem::named("rpg").unwrap(), program).1),
        ["table-overrun"]
    );
}

#[test]
fn programs_that_are_right_or_hopeless_match_nothing() {
    for problem in PROBLEMS {
        let programs: [fn(&Case) -> Option<String>; 3] =
            [|case| Some(answer(case)), |_| None, |_| Some("-7\n".into())];
        for program in programs {
            assert_eq!(
                ids(&diagnose(problem, program).1),
                [""; 0],
                "{}",
                problem.name
            );
        }
    }
}

#[test]
fn an_unknown_mistake_gets_the_stage_that_first_differs() {
    type Damage = fn(&str) -> String;
    let damages: [(Damage, Stage); 9] = [
        (|text| text.replace('T', " "), Stage::Layout),
        (|text| text.replace(" 3 ", " 4 "), Stage::RoomKinds),
        (|text| text.replace("< D >", "<   >"), Stage::RoomKinds),
        (|text| text.replace('+', "*"), Stage::Drawing),
        (|text| text.replace("\n# ", "\n#"), Stage::Drawing),
        (|text| text.lines().next().unwrap().into(), Stage::Format),
        (|text| format!("Seed? A-B\n{text}"), Stage::Format),
        (
            |text| {
                text.split_once('\n')
                    .map(|(verdict, map)| map.to_string() + verdict)
                    .unwrap()
            },
            Stage::Format,
        ),
        (|text| text.replace("GAME OVER", "CLEAR"), Stage::Verdict),
    ];
    for (damage, stage) in damages {
        let (_, diagnosis) = diagnose(Problem::named("isaac").unwrap(), |case| {
            Some(damage(&answer(case)))
        });
        assert_eq!(
            (diagnosis.mistakes.len(), diagnosis.stage.unwrap().0),
            (0, stage)
        );
    }
}

#[test]
fn only_inputs_that_the_statement_allows_are_built_in() {
    for problem in PROBLEMS {
        for path in crate::common::inputs(problem) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let excluded = [
                "bad-",
                "form-",
                "beyond-",
                "stuck-",
                "write-up-example-1",
                "s1-wraps-at-exactly",
            ];
            if excluded.iter().any(|prefix| name.starts_with(prefix)) {
                assert!(
                    built_in(problem)
                        .unwrap()
                        .iter()
                        .all(|case| case.name != name),
                    "{name}"
                );
            }
        }
    }
}
