//! Public test data, which is not ours to ship. `SAMPLES` names a folder that holds
//! `<problem>/NAME.in` with `NAME.out`, and `isaac-verdicts.tsv` (seed, verdict, remark).

use crate::common;
use isaac_lab::problem::PROBLEMS;
use isaac_lab::problem::Problem;
use isaac_lab::problem::problem_named;
use std::path::PathBuf;
use std::{env, fs};

fn samples() -> PathBuf {
    env::var_os("SAMPLES")
        .expect("set SAMPLES to the folder of public samples")
        .into()
}

/// What the real binary prints, once the model is seen to say the same.
fn output(problem: &Problem, input: &str) -> String {
    let output = common::run(
        &mut common::command(common::binary(problem.name)),
        input.as_bytes(),
    );
    assert_eq!(
        problem.model.answer(input).unwrap(),
        common::text(&output.stdout),
        "{input}"
    );
    common::text(&output.stdout).to_string()
}

#[test]
#[ignore = "needs SAMPLES"]
fn public_samples() {
    for problem in PROBLEMS {
        for path in common::inputs_in(&samples().join(problem.name)) {
            assert_eq!(
                Some(output(problem, &fs::read_to_string(&path).unwrap())),
                common::answer(&path),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
#[ignore = "needs SAMPLES"]
fn listed_verdicts() {
    let list = fs::read_to_string(samples().join("isaac-verdicts.tsv")).unwrap();
    assert!(!list.is_empty());
    for line in list.lines() {
        let fields: Vec<_> = line.split('\t').collect();
        assert_eq!(
            output(problem_named("isaac").unwrap(), fields[0])
                .lines()
                .next(),
            Some(fields[1]),
            "{line}"
        );
    }
}
