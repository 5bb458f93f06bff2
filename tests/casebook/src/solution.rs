//! A pasted file, built and judged under its problem's settings.

use crate::digest::Digest;
use crate::driver::{self, Driver};
use crate::failure::{Failure, Fault, block};
use crate::helper::Helper;
use crate::package::Problem;
use crate::run::{self, Ending, Run};
use crate::settings::Settings;
use crate::{build, text, tolerance};
use anyhow::{Result, bail, ensure};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A run may go on for this long past the limit, so that its time, or its crash, can be shown.
const OVERTIME: Duration = Duration::from_secs(2);
/// Runs of a case that is over the limit by the clock, but not in processor time.
const TRIES: usize = 3;
/// Of many inputs that go wrong in one process, so many get a process each.
const SUSPECTS: usize = 500;

pub struct Solution {
    pub problem: Problem,
    pub settings: Settings,
    pub source: String,
    pub program: PathBuf,
    checker: Option<Helper>,
    milliseconds_lost: AtomicU64,
}

/// A run that was accepted.
pub struct Pass {
    pub run: Run,
    /// The checker's.
    pub message: String,
}

/// Each `Err` below is a `Failure` if the solution is at fault.
impl Solution {
    pub fn of(problem: &Problem) -> Result<Solution> {
        Solution::from_source(problem, problem.source()?)
    }

    pub fn from_source(problem: &Problem, source: String) -> Result<Solution> {
        let settings = problem.settings()?;
        Ok(Solution {
            program: build::alone(&problem.path, &source)?,
            checker: Helper::new("checker", settings.checker.as_deref(), problem)?,
            problem: problem.clone(),
            settings,
            source,
            milliseconds_lost: AtomicU64::new(0),
        })
    }

    pub fn is_a_library(&self) -> bool {
        is_a_library(&self.source)
    }

    /// The time that has gone on runs of it, or of its checker, that were too slow.
    pub fn time_lost(&self) -> Duration {
        Duration::from_millis(self.milliseconds_lost.load(Ordering::Relaxed))
    }

    fn lose(&self, run: &Run) {
        if run.time > self.settings.time_limit() {
            let lost = run.time.as_millis() as u64;
            self.milliseconds_lost.fetch_add(lost, Ordering::Relaxed);
        }
    }

    /// A run that has ended within the time limit, with whatever status.
    pub fn run(&self, input: &[u8]) -> Result<Run> {
        let limit = self.settings.time_limit();
        let attempt = || {
            run::within(Command::new(&self.program), input, limit + OVERTIME)
                .inspect(|run| self.lose(run))
        };
        let mut run = attempt()?;
        for _ in 1..TRIES {
            if run.time > limit && run.cpu_time <= limit {
                run = attempt()?;
            }
        }
        let what = match run.ending {
            Ending::StoppedByTheClock => run.outcome(),
            Ending::Ended(status) if status.success() && run.time > limit => {
                let [time, cpu_time] = [run.time, run.cpu_time].map(|time| time.as_secs_f64());
                format!("took {time:.2} s, {cpu_time:.2} s of it on the processor")
            }
            Ending::Ended(_) => return Ok(run),
            _ => {
                let reason = format!("it {}", run.outcome());
                bail!(Failure::unfinished(Fault::Crash, reason, input, &run))
            }
        };
        let reason = format!(
            "too slow: it {what}; the limit is {} s",
            limit.as_secs_f64()
        );
        bail!(Failure::unfinished(Fault::TooSlow, reason, input, &run))
    }

    /// A run that has ended in time, with exit status 0.
    pub fn finish(&self, input: &[u8]) -> Result<Run> {
        let run = self.run(input)?;
        if run.code() != Some(0) {
            bail!(Failure::crash(input, &run));
        }
        Ok(run)
    }

    /// A run that has ended in time with exit status 1, a message and no output.
    pub fn refuse(&self, input: &[u8]) -> Result<Run> {
        let run = self.run(input)?;
        if run.code() != Some(1) || !run.stdout.is_empty() || run.stderr.is_empty() {
            let wanted = "exit status 1, a message and no output";
            let reason = format!("this input must get {wanted}; it {}", run.outcome());
            bail!(Failure::new(Fault::Crash, reason, input, &run).with_outputs(b"", &run.stdout));
        }
        Ok(run)
    }

    pub fn judge(&self, input: &[u8], answer: &[u8]) -> Result<Pass> {
        let run = self.finish(input)?;
        let wrong = |why: &str| {
            let reason = format!("wrong answer: {why}");
            Failure::new(Fault::WrongAnswer, reason, input, &run)
        };
        let [expected, found] = [answer, &run.stdout].map(text::normal_text);
        if let Some(checker) = &self.checker {
            let (accepts, message) = self.ask(checker, [input, &run.stdout, answer])?;
            if accepts {
                return Ok(Pass { run, message });
            }
            // A script with a syntax error ends as one that rejects does, but says the same of any output.
            let says_the_same = || {
                let verdict = self.ask(checker, [input, answer, answer]);
                verdict.is_ok_and(|(accepts, other)| !accepts && other == message)
            };
            let words = block("checker", message.as_bytes());
            if !message.is_empty() && says_the_same() {
                bail!(
                    "the checker is at fault: it rejects the answer too, in the same words{words}"
                );
            }
            let first_line = text::printable(message.lines().next().unwrap_or("no"));
            let mut failure = wrong(&format!("the checker says: {first_line}"));
            if message.lines().count() > 1 {
                failure.details += &words;
            }
            bail!(failure.with_outputs(answer, &run.stdout));
        } else if let Some(tolerance) = self.settings.tolerance {
            if let Some(difference) = tolerance::first_difference(&expected, &found, tolerance) {
                bail!(wrong(&difference).with_outputs(answer, &run.stdout));
            }
        } else if text::normal(answer) != text::normal(&run.stdout) {
            let why = text::where_they_differ(&expected, &found);
            bail!(wrong(&why).with_difference(answer, &run.stdout));
        }
        let message = String::new();
        Ok(Pass { run, message })
    }

    /// Whether the checker accepts, and its message. The texts are in testlib's order.
    fn ask(&self, checker: &Helper, texts: [&[u8]; 3]) -> Result<(bool, String)> {
        /// Testlib's status for a fault of the checker's own, and that of a panic in Rust.
        const OWN_FAULTS: [i32; 2] = [3, 101];

        let folder = tempfile::tempdir()?;
        let paths = ["input", "output", "answer"].map(|name| folder.path().join(name));
        for (path, text) in paths.iter().zip(texts) {
            fs::write(path, text)?;
        }
        let run = checker.run(&paths.each_ref().map(|path| path.as_os_str()), b"")?;
        self.lose(&run);
        let printed = [&run.stdout[..], &run.stderr].concat();
        let message = String::from_utf8_lossy(&printed).trim().to_string();
        // Python dies with status 1, which is also testlib's for a wrong answer.
        let has_died = |code: i32| {
            OWN_FAULTS.contains(&code) || message.contains("Traceback (most recent call last)")
        };
        match run.code() {
            Some(code) if !has_died(code) => Ok((code == 0, message)),
            _ => {
                let shown = block("input", texts[0]) + &block("the solution's output", texts[1]);
                bail!("{}{shown}", checker.fault(&run))
            }
        }
    }

    /// Judges many pairs of an input and its answer, and fails with a small one of those that fail.
    ///
    /// A process for each would take seconds, so a file that has a `run` gets them all in one. The
    /// pairs on which that goes wrong are then judged as any case is.
    pub fn judge_all(&self, pairs: &[(String, String)]) -> Result<()> {
        let judge = |(input, answer): &(String, String)| {
            self.judge(input.as_bytes(), answer.as_bytes()).map(drop)
        };
        let mut pairs: Vec<&(String, String)> = pairs.iter().collect();
        pairs.sort_by_key(|(input, answer)| input.len() + answer.len());
        let each_alone = |why: &str| {
            let (path, count) = (&self.problem.path, pairs.len());
            eprintln!("note: {path} {why}, so its {count} inputs get a process each");
            pairs.iter().try_for_each(|pair| judge(pair))
        };
        let build = || Driver::build(&self.source, driver::OUTPUTS, 3);
        let Some(Ok(driver)) = self.is_a_library().then(build) else {
            return each_alone("has no `run` like ours");
        };
        let inputs: String = pairs.iter().flat_map(|(input, _)| [input, "\0"]).collect();
        let start = Instant::now();
        let mut digests = driver.results(&inputs)?.into_iter();
        let was_in_time = start.elapsed() < driver::DEADLINE;
        let mut suspects = pairs.clone();
        suspects.retain(|(_, answer)| digests.next() != Some(Digest::of_output(answer).0));
        if suspects.is_empty() {
            return Ok(());
        }
        suspects.into_iter().take(SUSPECTS).try_for_each(judge)?;
        ensure!(
            was_in_time,
            "not checked: `run` in {} does not get through these {} inputs within {} s. Those at which it was \
             stopped pass when run alone. Is it far slower than it was?",
            self.problem.path,
            pairs.len(),
            driver::DEADLINE.as_secs()
        );
        each_alone("fails when `run` is called on one input after another")
    }
}

/// Whether a file has the `run` of our own three, through which it can be called as a library.
pub fn is_a_library(source: &str) -> bool {
    source.contains("\npub fn run(input: &[u8]) -> Result<String, String>")
}
