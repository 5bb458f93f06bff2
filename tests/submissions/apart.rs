//! These tests call the pasted files as a library, and such code may exit, crash or hang. So each
//! test runs in a process of its own, against a clock, and passes only if it reaches its end.

use casebook::run;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};
use std::fs::{self, File};
use std::io::Write;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

/// It names the file to which the test's own process writes how far it has come.
const LOG: &str = "APART_LOG";
const END: &str = "the end of the test";
/// For one step of a test.
const PATIENCE: Duration = Duration::from_secs(20);

fn note(step: &str) {
    let log = File::options().append(true).open(env::var(LOG).unwrap());
    writeln!(log.unwrap(), "{step}").unwrap();
}

pub fn apart(test: impl FnOnce()) {
    if env::var_os(LOG).is_some() {
        note("its start");
        test();
        return note(END);
    }
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--exact", thread::current().name().unwrap()])
        .env(LOG, log.path());
    let run = run::while_it_writes(command, b"", log.as_file(), [PATIENCE, 30 * PATIENCE]).unwrap();
    let log = fs::read_to_string(log.path()).unwrap();
    let last = log.lines().last().unwrap_or("nothing");
    let printed = casebook::failure::end_of("stderr", &[&run.stdout[..], &run.stderr].concat());
    assert!(
        last == END && run.code() == Some(0),
        "the test {}; its last step was {last}{printed}",
        run.outcome()
    );
}

/// A property on so many random values, the same on every run.
pub fn for_all<S: Strategy>(count: u32, values: S, property: impl Fn(S::Value) -> TestCaseResult) {
    apart(|| {
        let mut runner = TestRunner::new(Config {
            cases: casebook::testing::rounds(count),
            rng_seed: RngSeed::Fixed(30043),
            failure_persistence: None,
            ..Config::default()
        });
        let result = runner.run(&values, |value| {
            note(&format!("the value {value:?}"));
            property(value)
        });
        result.unwrap_or_else(|error| panic!("{error}"));
    });
}
