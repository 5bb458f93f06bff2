//! Someone's program before the judge: in its language, with that language's allowance, on the cases
//! of one of our problems.

pub mod cases;
mod executable;
pub(crate) mod language;
pub(crate) mod session;
pub(crate) mod stress;
pub(crate) mod suite;

use crate::problem::Problem;
use anyhow::{Result, ensure};
use cases::Case;
use executable::Executable;
use judge::files::data::Data;
use judge::report::shell;
use judge::run::{self, Limits, MB, Usage};
use judge::text;
use judge::verdict::{self, Code, Judgement, Rules, Verdict};
use language::{Language, LimitsInForce};
use std::ffi::OsString;
use std::time::Duration;

/// Enough for the 1,024 frames that Java prints after the name of an error.
const STDERR_KEPT: usize = 128 << 10;
/// An output is cut off this many bytes past the length of its answer.
pub(crate) const OUTPUT_KEPT: usize = 16 << 10;
/// A program may run on for this share of its limit, so that one that computes is seen to be over it.
const OVERTIME: f64 = 0.2;

/// Why a case has failed.
#[derive(Clone, Debug)]
pub struct Cause {
    pub verdict: Verdict,
    pub hint: Option<Hint>,
}

/// What the lab knows besides about a limit that was broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    MayBeBuilding,
    /// It is a script, which may start a language that has an allowance.
    MayHideALanguage,
    JavasHeapIsFull,
}

/// A judged case.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub case: Case,
    pub verdict: Code,
    pub usage: Usage,
    /// Normalised, and cut off well past the answer's length.
    pub output: String,
    /// Its end, if the case failed.
    pub stderr: String,
    pub cause: Cause,
    /// Runs before this one that were late.
    pub late_tries: usize,
}

impl Outcome {
    pub fn failed(&self) -> bool {
        self.verdict != Code::Accepted
    }

    /// Each is taken to have lasted as long as this one.
    pub fn time_of_all_tries(&self) -> Duration {
        self.usage.time * (1 + self.late_tries as u32)
    }
}

/// What the user has said about a program. The rest follows from its command.
pub(crate) struct Options<'a> {
    pub command: &'a [OsString],
    pub language: Option<Language>,
    pub seconds: Option<f64>,
    pub megabytes: Option<u64>,
}

/// A command that is judged on one case at a time. It makes the process adopt all orphans.
pub(crate) struct Submission {
    executable: Executable,
    pub problem: &'static Problem,
    pub limits: LimitsInForce,
    /// The command, as the user's shell takes it.
    pub command_line: String,
    hint: Option<Hint>,
}

impl Submission {
    /// `warn` hears what this system cannot watch.
    pub fn new(problem: &'static Problem, program: &Options, warn: fn(&str)) -> Result<Submission> {
        let executable = Executable::locate(program.command)?;
        let language = program.language.unwrap_or(Language::of(&executable));
        let mut limits = language.allowance(problem.limits()?);
        limits.seconds = program.seconds.unwrap_or(limits.seconds);
        limits.megabytes = program.megabytes.unwrap_or(limits.megabytes);
        let is_guessed_native = program.language.is_none() && language == Language::Native;
        let may_hide = is_guessed_native && executable.is_script();
        let hint = if executable.builds_first() {
            Some(Hint::MayBeBuilding)
        } else {
            may_hide.then_some(Hint::MayHideALanguage)
        };
        run::adopt_orphans(warn);
        Ok(Submission {
            problem,
            limits,
            command_line: shell::command(program.command),
            hint,
            executable,
        })
    }

    pub fn may_be_building(&self) -> bool {
        self.hint == Some(Hint::MayBeBuilding)
    }

    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.limits.seconds)
    }

    /// It is an error if the machine is too busy to tell.
    pub fn judge(&self, case: Case) -> Result<Outcome> {
        let start = |_: &_| self.limits.command(&self.executable);
        let judgement = self
            .rules(&case, self.time_limit())
            .judge(&start, &on_disk(&case)?)?;
        let verdict = &judgement.verdict;
        ensure!(
            verdict.code() != Code::Undecided,
            "{}: {verdict}",
            case.name
        );
        self.outcome(case, judgement)
    }

    /// One run, for the diagnosis.
    pub fn try_within(&self, case: Case, time_limit: Duration) -> Result<Outcome> {
        let start = |_: &_| self.limits.command(&self.executable);
        let judgement = self
            .rules(&case, time_limit)
            .judge_once(&start, &on_disk(&case)?)?;
        self.outcome(case, judgement)
    }

    fn rules(&self, case: &Case, time: Duration) -> Rules {
        let memory = self.limits.megabytes * MB;
        Rules::plain(Limits {
            time,
            overtime: time.mul_f64(OVERTIME),
            memory,
            stack: Some(memory),
            stdout: MB + 2 * case.answer.len() as u64,
            stderr: 64 * MB,
        })
    }

    fn outcome(&self, case: Case, judgement: Judgement) -> Result<Outcome> {
        let Judgement {
            verdict,
            run,
            late_tries,
            ..
        } = judgement;
        let (mut code, mut stderr) = (verdict.code(), String::new());
        if code != Code::Accepted {
            let all = run.stderr.bytes()?;
            stderr = language::programs_own(&all[all.len().saturating_sub(STDERR_KEPT)..]);
        }
        let mut hint = self
            .hint
            .filter(|_| matches!(code, Code::TimeLimit | Code::MemoryLimit));
        if run.ending.exceeded.is_none() && stderr.contains("java.lang.OutOfMemoryError") {
            (code, hint) = (Code::MemoryLimit, Some(Hint::JavasHeapIsFull));
        }
        let mut output = text::normal(&run.stdout.bytes()?);
        output.truncate(OUTPUT_KEPT + case.answer.len());
        Ok(Outcome {
            case,
            verdict: code,
            usage: run.ending.usage,
            output: String::from_utf8_lossy(&output).into(),
            stderr,
            cause: Cause { verdict, hint },
            late_tries,
        })
    }
}

fn on_disk(case: &Case) -> Result<verdict::Case> {
    Ok(verdict::Case::new(
        &Data::of(&case.input)?,
        Some(&Data::of(&case.answer)?),
    ))
}
