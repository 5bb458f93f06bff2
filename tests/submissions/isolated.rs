//! These tests call the pasted files as a library, and such code may exit, crash or hang. So each
//! test runs in a process of its own, against a clock, and passes only if it reaches its end.

use judge::files::data::Data;
use judge::run::{self, Limits};
use judge::text::excerpt::Screen;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};
use std::fs::{self, File};
use std::io::Write;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

/// It names the file to which the test's own process writes how far it has come.
const LOG: &str = "ISOLATED_TEST_LOG";
const END: &str = "the end of the test";
const TIME_FOR_A_STEP: Duration = Duration::from_secs(20);

fn note(step: &str) {
    let log = File::options().append(true).open(env::var(LOG).unwrap());
    writeln!(log.unwrap(), "{step}").unwrap();
}

pub fn in_its_own_process(test: impl FnOnce()) {
    if env::var_os(LOG).is_some() {
        note("its start");
        test();
        return note(END);
    }
    let log = Data::of("").unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--exact", thread::current().name().unwrap()])
        .env(LOG, log.path());
    let (input, limits) = (Data::of("").unwrap(), Limits::of_time(30 * TIME_FOR_A_STEP));
    let run = run::run_while_it_writes(&command, &input, limits, &log, TIME_FOR_A_STEP).unwrap();
    let log = fs::read_to_string(log.path()).unwrap();
    let last = log.lines().last().unwrap_or("nothing");
    let printed = [&run.stdout, &run.stderr].map(|stream| stream.bytes().unwrap().to_vec());
    let printed = Screen {
        rows: 15,
        ..Screen::WIDE
    }
    .end_of("stderr", &printed.concat())
    .join("\n");
    assert!(
        last == END && run.code() == Some(0),
        "the test {}; its last step was {last}\n{printed}",
        run.ending
    );
}

/// A property on so many random values, the same on every run.
pub fn for_all<S: Strategy>(count: u32, values: S, property: impl Fn(S::Value) -> TestCaseResult) {
    in_its_own_process(|| {
        let mut runner = TestRunner::new(Config {
            cases: testkit::rounds(count),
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
