//! A pasted file, built and judged under its problem's settings.

use crate::build::Compiler;
use crate::files::data::Data;
use crate::files::temporary;
use crate::problem::Problem;
use crate::problem::settings::Settings;
use crate::run::Run;
use crate::trial::failure::Failure;
use crate::verdict::helper::Helper;
use crate::verdict::{Checker, Judgement, Rules, Verdict};
use anyhow::{Result, bail, ensure};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Runs of a case that is over the limit by the clock, but not in processor time.
const TRIES: usize = 3;

pub struct Solution {
    pub problem: &'static Problem,
    pub source: String,
    pub compiler: Compiler,
    pub program: PathBuf,
    pub rules: Rules,
    milliseconds_lost: AtomicU64,
}

impl Solution {
    pub fn of(problem: &'static Problem) -> Result<Solution> {
        Solution::from_source(problem, problem.source()?)
    }

    pub fn from_source(problem: &'static Problem, source: String) -> Result<Solution> {
        let compiler = Compiler::new(problem.settings()?)?;
        let program = compiler.single_file(&problem.path, &source, &[])?;
        let settings = &compiler.settings;
        let helper = |role: &'static str, words: &Option<Vec<String>>| {
            Helper::new(role, words.as_deref(), problem, &compiler)
        };
        let checker = helper("checker", &settings.checker)?;
        let rules = Rules {
            limits: settings.limits(),
            comparison: settings.comparison(),
            checker: checker.map(|helper| Checker::new(helper, settings.convention)),
            interactor: helper("interactor", &settings.interactor)?,
            convention: settings.convention,
        };
        Ok(Solution {
            problem,
            source,
            compiler,
            program,
            rules,
            milliseconds_lost: AtomicU64::new(0),
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.compiler.settings
    }

    pub fn check_size(&self) -> Result<()> {
        let (path, size, judge) = (
            &self.problem.path,
            self.source.len() as u64,
            self.settings().judge_name(),
        );
        let limit = self.settings().source_limit.unwrap_or(u64::MAX);
        ensure!(
            size.div_ceil(1024) <= limit,
            "{path} has {size} bytes, and {judge} takes {limit} KB"
        );
        Ok(())
    }

    /// The time that has gone on inputs on which it, or its checker, was too slow.
    pub fn time_lost(&self) -> Duration {
        Duration::from_millis(self.milliseconds_lost.load(Ordering::Relaxed))
    }

    /// Starts a build of it in a scratch folder, where nothing leads it to the package.
    pub fn command(&self, program: &Path, folder: &Path) -> Command {
        let mut command = Command::new(program);
        // A backtrace would push a panic's message out of the end of stderr.
        command.current_dir(folder).env_remove("RUST_BACKTRACE");
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO") {
                command.env_remove(name);
            }
        }
        command.envs(&self.settings().variables);
        command
    }

    /// The verdict of its [`Rules`]. A run that was late only by the clock is tried again.
    fn judge(&self, input: &Data, answer: Option<&Data>) -> Result<Judgement> {
        let attempt = || {
            let folder = temporary::folder()?;
            self.rules
                .judge(&self.command(&self.program, folder.path()), input, answer)
        };
        let was_only_late = |judgement: &Judgement| {
            judgement.verdict == Verdict::TimeLimit
                && judgement.run.usage.cpu_time <= self.rules.limits.time
                && self.rules.interactor.is_none()
        };
        let start = Instant::now();
        let mut judgement = attempt()?;
        for _ in 1..TRIES {
            if was_only_late(&judgement) {
                judgement = attempt()?;
            }
        }
        let (verdict, time) = (judgement.verdict, start.elapsed());
        let checker_has_hung = verdict == Verdict::Undecided && time > self.rules.limits.time;
        if verdict == Verdict::TimeLimit || checker_has_hung {
            let lost = time.as_millis() as u64;
            self.milliseconds_lost.fetch_add(lost, Ordering::Relaxed);
        }
        Ok(judgement)
    }

    /// Any verdict but an accept is an error, a [`Failure`]. So it is in the functions below.
    pub(crate) fn must_pass_once(&self, input: &Data, answer: Option<&Data>) -> Result<Judgement> {
        let judgement = self.judge(input, answer)?;
        if judgement.verdict != Verdict::Accepted {
            bail!(Failure::of(&judgement, &self.rules, input, answer)?);
        }
        Ok(judgement)
    }

    /// It runs only where the judge's inputs may have CRLF.
    pub(crate) fn must_pass_with_crlf(&self, input: &Data, answer: Option<&Data>) -> Result<()> {
        if self.settings().crlf
            && self.rules.interactor.is_none()
            && let Err(error) = self.must_pass_once(&input.with_crlf()?, answer)
        {
            let mut failure = error.downcast::<Failure>()?;
            let judge = self.settings().judge_name();
            failure.reason +=
                &format!(" (only with CRLF line ends, which inputs may have on {judge})");
            bail!(failure);
        }
        Ok(())
    }

    /// In each form in which the judge may hold the input.
    pub fn must_pass(&self, input: &Data, answer: Option<&Data>) -> Result<Judgement> {
        let judgement = self.must_pass_once(input, answer)?;
        self.must_pass_with_crlf(input, answer).map(|()| judgement)
    }

    /// A run that has ended within the limits, with exit status 0 or 1.
    pub(crate) fn must_answer_or_refuse(&self, input: &Data) -> Result<Run> {
        let judgement = self.judge(input, None)?;
        if judgement.verdict != Verdict::Accepted && judgement.run.code() != Some(1) {
            bail!(Failure::of(&judgement, &self.rules, input, None)?);
        }
        Ok(judgement.run)
    }

    /// A run that has ended within the limits, with exit status 1, a message and no output.
    pub fn must_refuse(&self, input: &Data) -> Result<Run> {
        let run = self.must_answer_or_refuse(input)?;
        if run.code() != Some(1) || run.stdout.size() > 0 || run.stderr.size() == 0 {
            let wanted = "exit status 1, a message and no output";
            let reason = format!("this input must get {wanted}; it {}", run.ending());
            let failure = Failure::new(Verdict::RuntimeError, reason, input, &run)?;
            bail!(failure.with_outputs(b"", &run.stdout.bytes()?));
        }
        Ok(run)
    }
}
