//! Every file in `cases`, through the real binary.

use crate::common;
use isaac::problem::PROBLEMS;
use std::fs;
use std::process::Command;

#[test]
fn snapshots() {
    insta::glob!("../../cases", "*/*.in", |path| {
        let problem = path
            .parent()
            .unwrap()
            .file_name()
            .unwrap()
            .to_str()
            .unwrap();
        let mut command = Command::new(common::binary(problem));
        insta_cmd::assert_cmd_snapshot!(command.stdin(fs::File::open(path).unwrap()));
    });
}

/// So a snapshot that was accepted by mistake still fails.
#[test]
fn outputs_equal_the_answer_files_and_bad_input_is_refused() {
    for problem in PROBLEMS {
        for path in common::inputs(problem) {
            let output = common::run(
                &mut Command::new(common::binary(problem.name)),
                &fs::read(&path).unwrap(),
            );
            let name = path.file_name().unwrap().to_str().unwrap();
            if name.starts_with("bad-") || name.starts_with("stuck-") {
                common::refusal(&output);
            } else if let Some(answer) = common::answer(&path) {
                assert_eq!(common::text(&output.stdout), answer, "{}", path.display());
                assert!(
                    output.status.success() && output.stderr.is_empty(),
                    "{}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn the_reference_models_agree_on_every_case() {
    for problem in PROBLEMS {
        for path in common::inputs(problem) {
            let name = path.file_name().unwrap().to_str().unwrap();
            if !name.starts_with("bad-") && !name.starts_with("beyond-huge") {
                let input = fs::read_to_string(&path).unwrap();
                assert_eq!(
                    problem.model.answer(&input),
                    (problem.run)(input.as_bytes()).ok(),
                    "{}",
                    path.display()
                );
            }
        }
    }
}
