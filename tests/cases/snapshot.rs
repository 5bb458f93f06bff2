//! A case's insta snapshot: its exit status, its output, and the message of a refusal.

use anyhow::{Result, bail, ensure};
use casebook::failure::{Failure, Fault};
use casebook::folder::Files;
use casebook::package::{Problem, root, shown};
use casebook::run::Run;
use casebook::solution::Solution;
use casebook::text::shell_word;
use casebook::tolerance;
use std::path::{Path, PathBuf};
use std::{env, fs, io, panic};

const FOLDER: &str = "tests/cases/snapshots";
const STDOUT: &str = "----- stdout -----\n";
const STDERR: &str = "\n----- stderr -----";

/// Keeps insta quiet, as it would print the whole of both texts, and tells it where the package is.
///
/// # Safety
/// No other thread is running.
pub unsafe fn set_up() {
    unsafe {
        env::set_var("INSTA_OUTPUT", "none");
        env::set_var("INSTA_WORKSPACE_ROOT", root());
        // Where CI is set, insta would write nothing for `cargo insta review` to show.
        if !env::var("INSTA_UPDATE").is_ok_and(|mode| mode != "auto") {
            env::set_var("INSTA_UPDATE", "new");
        }
    }
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        if !message.starts_with("snapshot assertion") {
            usual_hook(panic);
        }
    }));
}

pub fn path(problem: &str, case: &str) -> PathBuf {
    let case = case.replace(['/', '\\'], "__");
    root().join(FOLDER).join(format!("{problem}__{case}.snap"))
}

pub fn is_of(snapshot: &Path, problem: &Problem) -> bool {
    shown(snapshot).contains(&format!("{}__", problem.name))
}

pub fn all() -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(root().join(FOLDER)).into_iter().flatten();
    let paths: io::Result<Vec<PathBuf>> = entries.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths?;
    paths.retain(|path| path.extension().unwrap_or_default() == "snap");
    paths.sort();
    Ok(paths)
}

pub fn check_for_orphans(owned: &[PathBuf]) -> Result<()> {
    let orphans = all()?.into_iter().filter(|path| !owned.contains(path));
    let orphans: Vec<String> = orphans.map(|path| shown(&path)).collect();
    ensure!(
        orphans.is_empty(),
        "these snapshots have no case; delete them, or bring their cases back:\n  {}",
        orphans.join("\n  ")
    );
    Ok(())
}

/// A judge ignores stderr. So it is left out, but for the last line of a refusal, which is its message.
fn record(run: &Run) -> String {
    let [stdout, stderr] = [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let (success, code) = (run.code() == Some(0), run.code().unwrap_or(-1));
    let message = stderr.lines().last().filter(|_| !success).unwrap_or("");
    format!("success: {success}\nexit_code: {code}\n{STDOUT}{stdout}{STDERR}\n{message}")
}

/// The output in a record, or else the message of its refusal.
fn gist(record: &str) -> &str {
    let (_, streams) = record.split_once(STDOUT).unwrap_or_default();
    match streams.rsplit_once(STDERR).unwrap_or((streams, "")) {
        ("", message) => message.trim(),
        (stdout, _) => stdout,
    }
}

pub fn check(solution: &Solution, case: &Files, input: &[u8], run: &Run) -> Result<()> {
    let problem = &solution.problem;
    let (path, record) = (path(&problem.name, &case.name), record(run));
    if let (Some(tolerance), Ok(saved)) = (solution.settings.tolerance, fs::read_to_string(&path))
        && run.code() == Some(0)
        && tolerance::first_difference(gist(&saved), gist(&record), tolerance).is_none()
    {
        return Ok(());
    }
    let name = path.file_stem().unwrap_or_default().display().to_string();
    let assertion = || {
        insta::with_settings!({
            snapshot_path => root().join(FOLDER),
            prepend_module_to_snapshot => false,
            omit_expression => true,
            input_file => &case.input,
        }, {
            insta::assert_snapshot!(name, record);
        });
    };
    if panic::catch_unwind(assertion).is_ok() {
        return Ok(());
    }

    let failure = |reason: String| Failure::new(Fault::WrongAnswer, reason, input, run);
    let mut failure = match fs::read_to_string(&path) {
        Err(_) => failure("it has no answer file, and no snapshot yet".into())
            .with_outputs(b"", &run.stdout),
        Ok(saved) => {
            let failure = failure(format!("the run differs from {}", shown(&path)));
            let [saved, found] = [&saved, &record].map(|record| gist(record).as_bytes());
            failure.with_difference(saved, found)
        }
    };
    if case.answer.is_some() {
        failure.reason += ", which you may delete: the answer file accepts this output";
    }
    failure.details += &format!(
        "\nif this output is right, accept it with `cargo insta review`, or with nothing installed:\n  \
         INSTA_UPDATE=always cargo test --test cases -- --exact {}",
        shell_word(format!("{}/{}", problem.name, case.name))
    );
    bail!(failure)
}
