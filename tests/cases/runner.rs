//! Runs tests with the arguments and the output of Rust's own harness, but leaves the failures to
//! the caller: that harness and its imitations print every one in full.

use anyhow::{Context, Result, anyhow, bail};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Instant;
use std::{env, thread};

pub struct Test {
    pub name: String,
    pub is_ignored: bool,
    /// It fails in place of tests that could not be made, so a filter cannot tell that it is not meant.
    stands_for_others: bool,
    /// A test that passes may have a remark, which `--show-output` shows.
    work: Box<dyn Fn() -> Result<String> + Send + Sync>,
}

impl Test {
    pub fn new(name: String, work: impl Fn() -> Result<()> + Send + Sync + 'static) -> Test {
        Test::with_remark(name, move || work().map(|()| String::new()))
    }

    pub fn with_remark(
        name: String,
        work: impl Fn() -> Result<String> + Send + Sync + 'static,
    ) -> Test {
        Test {
            name,
            is_ignored: false,
            stands_for_others: false,
            work: Box::new(work),
        }
    }

    pub fn failing(name: String, message: String) -> Test {
        Test::new(name, move || bail!("{message}"))
    }

    /// For a problem whose tests cannot be listed.
    pub fn in_place_of_all(problem: &str, message: String) -> Test {
        Test {
            stands_for_others: true,
            ..Test::failing(format!("{problem}/cases"), message)
        }
    }

    fn run(&self) -> Result<String> {
        let result = panic::catch_unwind(AssertUnwindSafe(&self.work));
        result.unwrap_or_else(|_| Err(anyhow!("the harness itself has panicked")))
    }
}

#[derive(Default)]
pub struct Arguments {
    filters: Vec<String>,
    skipped: Vec<String>,
    exact: bool,
    pub list: bool,
    only_ignored: bool,
    include_ignored: bool,
    quiet: bool,
    show_output: bool,
    threads: Option<usize>,
}

impl Arguments {
    pub fn parse() -> Result<Arguments> {
        let (mut arguments, mut words) = (Arguments::default(), env::args().skip(1));
        while let Some(word) = words.next() {
            let (flag, attached) = match word.split_once('=') {
                Some((flag, value)) => (flag, Some(value.to_string())),
                None => (&*word, None),
            };
            let value = || {
                let value = attached.or_else(|| words.next());
                value.with_context(|| format!("{flag} needs a value"))
            };
            match flag {
                "--exact" => arguments.exact = true,
                "--list" => arguments.list = true,
                "--ignored" => arguments.only_ignored = true,
                "--include-ignored" => arguments.include_ignored = true,
                "--quiet" | "-q" => arguments.quiet = true,
                "--show-output" | "--nocapture" | "--no-capture" => arguments.show_output = true,
                "--skip" => arguments.skipped.push(value()?),
                "--test-threads" => {
                    arguments.threads =
                        Some(value()?.parse().context("--test-threads needs a number")?)
                }
                "--format" => arguments.quiet = value()? == "terse",
                "--color" | "-Z" => drop(value()?),
                "--test" | "--bench" => {}
                _ if flag.starts_with('-') => bail!(
                    "unknown flag {word}; try a test's name, --exact, --skip, --list or --quiet"
                ),
                _ => arguments.filters.push(word),
            }
        }
        Ok(arguments)
    }

    fn chooses(&self, test: &Test) -> bool {
        let fits = |filter: &String| match self.exact {
            true => test.name == *filter,
            false => test.name.contains(filter),
        };
        let may_mean = |filter: &String| match filter.split_once('/') {
            Some((problem, _)) => test.name.contains(&format!("{problem}/")),
            None => !self.exact,
        };
        let is_meant =
            |filter: &String| fits(filter) || (test.stands_for_others && may_mean(filter));
        (self.filters.is_empty() || self.filters.iter().any(is_meant))
            && !self.skipped.iter().any(fits)
            && (test.is_ignored || !self.only_ignored)
    }
}

/// Runs the chosen tests, shows the failures to `report`, and says whether there were none.
pub fn run(
    arguments: &Arguments,
    tests: &[Test],
    report: impl FnOnce(Vec<(&str, anyhow::Error)>),
) -> bool {
    let mut chosen = Vec::from_iter(tests.iter().filter(|test| arguments.chooses(test)));
    if arguments.list {
        for test in chosen {
            println!("{}: test", test.name);
        }
        return true;
    }
    let (start, count) = (Instant::now(), chosen.len());
    println!("\nrunning {count} tests");
    chosen.retain(|test| !test.is_ignored || arguments.only_ignored || arguments.include_ignored);

    let (next, (sender, failures)) = (AtomicUsize::new(0), mpsc::channel());
    let work = || {
        while let Some(test) = chosen.get(next.fetch_add(1, Ordering::Relaxed)) {
            match test.run() {
                // Its line comes with the report.
                Err(error) => sender.send((&*test.name, error)).expect("it is read below"),
                Ok(remark) if arguments.show_output && !remark.is_empty() => {
                    println!("test {} ... ok\n  {remark}", test.name)
                }
                Ok(_) if !arguments.quiet => println!("test {} ... ok", test.name),
                Ok(_) => {}
            }
        }
    };
    let threads = arguments.threads.unwrap_or_else(cores).max(1);
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));

    let failures = Vec::from_iter(failures.try_iter());
    let failed = failures.len();
    report(failures);
    println!(
        "\ntest result: {}. {} passed; {failed} failed; {} ignored; 0 measured; {} filtered out; finished in {:.2}s\n",
        if failed == 0 { "ok" } else { "FAILED" },
        chosen.len() - failed,
        count - chosen.len(),
        tests.len() - count,
        start.elapsed().as_secs_f64()
    );
    failed == 0
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
