//! A pasted file, built and judged under its problem's settings.

use super::failure::{Failure, Note};
use crate::build::Compiler;
use crate::files::data::Data;
use crate::problem::Problem;
use crate::problem::settings::{Role, Settings};
use crate::verdict::helper::Helper;
use crate::verdict::{Case, Code, Judgement, Rules, Verdict};
use anyhow::{Result, bail, ensure};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub struct Solution {
    pub problem: &'static Problem,
    pub source: String,
    pub compiler: Compiler,
    pub program: PathBuf,
    pub rules: Rules,
    brute_force: OnceLock<Option<Helper>>,
    milliseconds_lost: AtomicU64,
}

impl Solution {
    /// For the tests, which are spared LTO.
    pub fn of(problem: &'static Problem) -> Result<Solution> {
        Solution::new(
            problem,
            problem.source()?,
            problem.settings()?.without_lto(),
        )
    }

    /// This version of its file, with all of the judge's flags.
    pub fn for_timing(problem: &'static Problem, source: String) -> Result<Solution> {
        Solution::new(problem, source, problem.settings()?)
    }

    fn new(problem: &'static Problem, source: String, settings: Settings) -> Result<Solution> {
        let compiler = Compiler::new(settings)?;
        let program = compiler.single_file(&problem.path, &source, &[])?;
        let settings = &compiler.settings;
        let rules = Rules {
            limits: settings.limits(),
            comparison: settings.comparison(),
            checker: Helper::new(Role::Checker, problem, &compiler)?,
            interactor: Helper::new(Role::Interactor, problem, &compiler)?,
            convention: settings.convention,
            needs_answer: settings.needs_answer(),
            min_score: settings.min_score,
        };
        Ok(Solution {
            problem,
            source,
            compiler,
            program,
            rules,
            brute_force: OnceLock::new(),
            milliseconds_lost: AtomicU64::new(0),
        })
    }

    pub fn settings(&self) -> &Settings {
        &self.compiler.settings
    }

    pub(super) fn helper(&self, role: Role) -> Result<Option<Helper>> {
        Helper::new(role, self.problem, &self.compiler)
    }

    /// It is built when first asked for, and kept: each case with no answer file may need it.
    pub(super) fn brute_force(&self) -> Result<Option<&Helper>> {
        if let Some(kept) = self.brute_force.get() {
            return Ok(kept.as_ref());
        }
        let built = self.helper(Role::BruteForce)?;
        Ok(self.brute_force.get_or_init(|| built).as_ref())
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

    /// The time that has gone on failures that each took longer to judge than the time limit.
    pub fn time_lost(&self) -> Duration {
        Duration::from_millis(self.milliseconds_lost.load(Ordering::Relaxed))
    }

    /// Starts a build of it in a scratch folder, where nothing leads it to the package.
    pub fn command(&self, program: &Path, folder: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(folder);
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO") {
                command.env_remove(name);
            }
        }
        command.envs(&self.settings().variables);
        command
    }

    fn judge(&self, case: &Case) -> Result<Judgement> {
        let start = Instant::now();
        let judgement = self
            .rules
            .judge(&|folder| self.command(&self.program, folder), case)?;
        let (code, time) = (judgement.verdict.code(), start.elapsed());
        if code != Code::Accepted && time > self.rules.limits.time {
            self.milliseconds_lost
                .fetch_add(time.as_millis() as u64, Ordering::Relaxed);
        }
        Ok(judgement)
    }

    /// Any verdict but an accept is an error, a [`Failure`]. So it is in the functions below.
    pub(super) fn must_pass_once(&self, case: &Case) -> Result<Judgement> {
        let judgement = self.judge(case)?;
        ensure!(
            judgement.verdict.code() == Code::Accepted,
            Failure::new(case, judgement)
        );
        Ok(judgement)
    }

    /// It runs only where the judge's inputs may have CRLF.
    pub(super) fn must_pass_with_crlf(&self, case: &Case) -> Result<()> {
        if !self.settings().crlf || self.rules.interactor.is_some() {
            return Ok(());
        }
        let stdin = case.input.with_crlf()?;
        if let Err(error) = self.must_pass_once(&Case {
            stdin,
            ..case.clone()
        }) {
            let mut failure: Failure = error.downcast()?;
            if !matches!(failure.judgement.verdict, Verdict::TooBusy(_)) {
                let judge = self.settings().judge_name().into();
                failure.notes.push(Note::OnlyWithCrlf { judge });
            }
            bail!(failure);
        }
        Ok(())
    }

    /// In each form in which the judge may hold the input.
    pub fn must_pass(&self, case: &Case) -> Result<Judgement> {
        let judgement = self.must_pass_once(case)?;
        self.must_pass_with_crlf(case).map(|()| judgement)
    }

    /// It must end within the limits, with exit status 0 or 1.
    pub(super) fn must_answer_or_refuse(&self, case: &Case) -> Result<Judgement> {
        let judgement = self.judge(case)?;
        let is_an_answer = matches!(
            judgement.verdict,
            Verdict::Accepted { .. } | Verdict::NoAnswer
        );
        ensure!(
            is_an_answer || judgement.run.code() == Some(1),
            Failure::new(case, judgement)
        );
        Ok(judgement)
    }

    /// It must end within the limits, with exit status 1, a message and no output.
    pub fn must_refuse(&self, input: &Data) -> Result<Judgement> {
        let case = Case::new(input, None);
        let mut judgement = self.must_answer_or_refuse(&case)?;
        let run = &judgement.run;
        if run.code() != Some(1) || run.stdout.size() > 0 || run.stderr.size() == 0 {
            judgement.verdict = Verdict::NotRefused(run.ending);
            bail!(Failure::new(&case, judgement));
        }
        Ok(judgement)
    }
}
