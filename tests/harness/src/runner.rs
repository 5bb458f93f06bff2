//! Runs tests side by side, with the output of Rust's own harness.
//!
//! libtest-mimic does not do for this. It has no way to put a case's time and memory on its line, and
//! it prints its own list of failures and its result before the caller's report could come.

use crate::arguments::Arguments;
use crate::report;
use anyhow::{Error, Result, anyhow, bail};
use judge::run::Usage;
use judge::run::signals::{self, Interrupted};
use judge::say;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

#[derive(Clone, Default)]
pub struct Pass {
    /// Of a case.
    pub usage: Option<Usage>,
    pub score: Option<f64>,
    /// The checker's or the interactor's. `--show-output` shows them.
    pub words: String,
}

pub struct Test<'a> {
    pub name: String,
    pub is_ignored: bool,
    /// It fails in place of tests that could not be listed. Any filter that might fit those chooses it.
    pub stands_for_others: bool,
    work: Box<dyn Fn() -> Result<Pass> + Sync + 'a>,
}

impl<'a> Test<'a> {
    pub fn new(name: String, work: impl Fn() -> Result<()> + Sync + 'a) -> Test<'a> {
        Test::of_a_case(name, move || work().map(|()| Pass::default()))
    }

    pub fn of_a_case(name: String, work: impl Fn() -> Result<Pass> + Sync + 'a) -> Test<'a> {
        Test {
            name,
            is_ignored: false,
            stands_for_others: false,
            work: Box::new(work),
        }
    }

    pub fn failing(name: String, message: String) -> Test<'a> {
        Test::new(name, move || bail!("{message}"))
    }

    /// For a problem whose tests cannot be listed.
    pub fn in_place_of_all(problem: &str, message: String) -> Test<'a> {
        Test {
            stands_for_others: true,
            ..Test::failing(format!("{problem}/cases"), message)
        }
    }

    /// A pass is shown at once, and a failure with the report.
    fn run(&self, arguments: &Arguments) -> Result<()> {
        let result = panic::catch_unwind(AssertUnwindSafe(&self.work));
        let pass = result.unwrap_or_else(|_| Err(anyhow!("the harness itself has panicked")))?;
        let margin = pass.usage.map(|usage| report::margin(usage, pass.score));
        let line = format!("test {} ... ok{}", self.name, margin.unwrap_or_default());
        if arguments.show_output && !pass.words.is_empty() {
            say!("{line}\n  {}", pass.words);
        } else if !arguments.quiet {
            say!("{line}");
        }
        Ok(())
    }
}

/// Runs the chosen tests, shows the failures to `report`, and says whether all have passed.
pub fn run(
    arguments: &Arguments,
    tests: &[Test],
    report: impl FnOnce(Vec<(&str, Error)>),
) -> Result<bool> {
    let mut chosen: Vec<_> = tests
        .iter()
        .filter(|test| arguments.chooses(test))
        .collect();
    if arguments.list {
        for test in chosen {
            say!("{}: test", test.name);
        }
        return Ok(true);
    }
    if let Some(filter) = arguments.mistyped_filter(tests) {
        bail!(
            "no test is named like {filter:?}; `cargo test --test cases -- --list` names them all"
        );
    }
    let (start, count) = (Instant::now(), chosen.len());
    say!("\nrunning {count} tests");
    chosen.retain(|test| arguments.runs(test));

    let (passed, failures) = run_all(arguments, &chosen);
    let failed = failures.len();
    report(failures);
    if let unfinished @ 1.. = chosen.len() - passed - failed {
        say!("\ninterrupted: {unfinished} tests have not finished");
    }
    say!(
        "\ntest result: {}. {passed} passed; {failed} failed; {} ignored; 0 measured; \
         {} filtered out; finished in {:.2}s\n",
        if passed == chosen.len() {
            "ok"
        } else {
            "FAILED"
        },
        count - chosen.len(),
        tests.len() - count,
        start.elapsed().as_secs_f64()
    );
    Ok(passed == chosen.len())
}

/// The number of passes, and the failures. A test that is interrupted is neither.
fn run_all<'a>(arguments: &Arguments, tests: &[&'a Test]) -> (usize, Vec<(&'a str, Error)>) {
    let (next, passed) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let (sender, failures) = mpsc::channel();
    let work = || {
        while let Some(test) = tests.get(next.fetch_add(1, Ordering::Relaxed))
            && signals::check_for_end().is_ok()
        {
            match test.run(arguments) {
                Ok(()) => _ = passed.fetch_add(1, Ordering::Relaxed),
                Err(error) if error.is::<Interrupted>() => {}
                Err(error) => sender
                    .send((&*test.name, report::in_words(error)))
                    .expect("it is read below"),
            }
        }
    };
    let threads = arguments.threads.unwrap_or_else(cores).max(1);
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    (passed.into_inner(), failures.try_iter().collect())
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
