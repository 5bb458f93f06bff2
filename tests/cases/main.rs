//! One test for each file in `cases`, named `PROBLEM/CASE`, and a few for the stored answers.

mod answers;
mod arguments;
mod case;
mod snapshot;

use answers::{claim, slices, stored};
use case::{Case, shown};
use casebook::{folder, testing as common, text};
use libtest_mimic::Trial;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

/// Any slice would do. This one holds a stuck seed, 000S-DLXF.
const SLICE: u64 = 47_664_195 % answers::digest::SLICES;

fn failing(name: String, message: String) -> Trial {
    Trial::test(name, move || Err(message.into()))
}

fn trials_of(path: &Path) -> Vec<Trial> {
    let problem = path.file_name().unwrap().display().to_string();
    let found = match folder::scan(path) {
        Ok(found) => found,
        Err(error) => return vec![failing(problem, format!("{error:#}"))],
    };
    let mut trials = Vec::new();
    for files in found.cases {
        let name = format!("{problem}/{}", files.name);
        let problem = problem.clone();
        let case = Case { problem, files };
        let test = move || case.check().map_err(|error| case.report(&error));
        trials.push(Trial::test(name, test));
    }
    for stray in found.strays {
        let name = format!("{problem}/{}", stray.file_name().unwrap().display());
        let message = format!("{} is {}", shown(&stray), folder::why_not_run(&stray));
        trials.push(failing(name, message));
    }
    trials
}

fn trials_of_stored_answers() -> Vec<Trial> {
    let slice = || Ok(slices::check(SLICE, &slices::stored()?)?);
    let mut trials = vec![
        Trial::test("isaac/a-slice-of-every-answer", slice),
        Trial::test("isaac/listed-seeds", || Ok(stored::check_listed_seeds()?)),
    ];
    for problem in &stored::PROBLEMS {
        let name = format!("{}/generated-inputs", problem.name);
        trials.push(Trial::test(name, || Ok(problem.check_all()?)));
    }
    trials
}

fn main() -> ExitCode {
    // SAFETY: no other thread has been started.
    unsafe {
        env::set_var("INSTA_OUTPUT", "none");
        // Where CI is set, insta would write nothing for `cargo insta review` to show.
        if env::var("INSTA_UPDATE")
            .ok()
            .is_none_or(|mode| mode == "auto")
        {
            env::set_var("INSTA_UPDATE", "new");
        }
    }
    // A panic's message comes in its test's report.
    std::panic::set_hook(Box::new(|_| {}));

    let mut problems: Vec<_> = fs::read_dir(common::root().join("cases"))
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect();
    problems.sort();
    let mut trials: Vec<_> = problems.iter().flat_map(|path| trials_of(path)).collect();
    if trials.is_empty() {
        trials.push(failing("cases".into(), "no case was found".into()));
    }
    trials.extend(trials_of_stored_answers());
    let arguments = arguments::for_trials(&trials);
    let conclusion = libtest_mimic::run(&arguments, trials);
    if !arguments.list && !claim::holds() {
        println!("{}\n", claim::NOTICE);
    }
    conclusion.exit_code()
}
