//! One problem's tests, and what they share: its cases, and one build of its file.

use crate::runner::{Pass, Test};
use crate::summary::Summary;
use crate::{ours, report, snapshot};
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use judge::problem::folder::{self, Files, Folder, WhyNotRun};
use judge::problem::settings::Settings;
use judge::problem::{self, Problem, shown};
use judge::report::failure::Report;
use judge::run::Usage;
use judge::run::signals::Interrupted;
use judge::trial::solution::Solution;
use judge::trial::{case, checker, stress};
use judge::verdict::Said;
use std::env;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

/// Once slow failures have taken this long, a problem's other cases fail without being run.
const TIME_FOR_SLOW_RUNS: Duration = Duration::from_secs(30);
const USUAL_STRESS_RUNS: u64 = 100;

struct Case {
    /// Of its test.
    name: String,
    files: Files,
    /// Its own test and the paste test both ask for it.
    result: OnceLock<Result<Pass>>,
}

impl Case {
    /// Its usage and its score, if it has run, whether or not it has passed.
    fn figures(&self) -> Option<(Usage, Option<f64>)> {
        match self.result.get()? {
            Ok(pass) => Some((pass.usage?, pass.score)),
            Err(error) => error
                .downcast_ref()
                .map(|report: &Report| (report.usage, report.verdict.score())),
        }
    }
}

pub struct Suite {
    pub problem: &'static Problem,
    settings: Settings,
    cases: Vec<Case>,
    strays: Vec<PathBuf>,
    solution: OnceLock<Result<Solution>>,
    summary: Mutex<Summary>,
}

/// An error for one more test that meets it.
fn copy_of(error: &Error) -> Error {
    if let Some(report) = error.downcast_ref::<Report>() {
        report.clone().into()
    } else if let Some(&interruption) = error.downcast_ref::<Interrupted>() {
        interruption.into()
    } else {
        anyhow!("{error:#}")
    }
}

fn stress_runs() -> Result<u64> {
    let Ok(text) = env::var("STRESS_RUNS") else {
        return Ok(USUAL_STRESS_RUNS);
    };
    let runs = text.parse().ok().filter(|&runs| runs > 0);
    runs.with_context(|| format!("STRESS_RUNS is {text:?}, and must be a number from 1 up"))
}

impl Suite {
    pub fn open(problem: &'static Problem) -> Result<Suite> {
        let (folder, settings) = (problem.folder(), problem.settings()?);
        let found = if folder.exists() {
            folder::scan(&folder, &settings)?
        } else {
            Folder::default()
        };
        let Folder {
            cases,
            strays,
            left_out,
        } = found;
        let mut summary = Summary::default();
        summary.notes.extend(left_out.first().map(|first| {
            let (count, why) = (left_out.len(), WhyNotRun::OutsideTestData);
            format!(
                "not run, being {why}: {count} files, such as {}",
                shown(first)
            )
        }));
        let mut suite = Suite {
            problem,
            settings,
            cases: Vec::new(),
            strays: strays.into_iter().collect(),
            solution: OnceLock::new(),
            summary: Mutex::new(summary),
        };
        let mut taken: Vec<_> = suite
            .long_tests()
            .into_iter()
            .map(|test| test.name)
            .collect();
        taken.push(suite.name("paste"));
        for files in cases {
            let mut name = suite.name(&files.name);
            if taken.contains(&name) {
                name += ".in";
            }
            let result = OnceLock::new();
            suite.cases.push(Case {
                name,
                files,
                result,
            });
        }
        Ok(suite)
    }

    /// It is built when the first test asks.
    pub fn solution(&self) -> Result<&Solution> {
        let built = self.solution.get_or_init(|| Solution::of(self.problem));
        built.as_ref().map_err(copy_of)
    }

    fn name(&self, test: &str) -> String {
        format!("{}/{test}", self.problem.name)
    }

    pub fn has_test(&self, name: &str) -> bool {
        name.starts_with(&self.name(""))
    }

    pub fn long_tests(&self) -> Vec<Test<'_>> {
        let mut tests = Vec::new();
        for check in ours::checks(self.problem) {
            let mut test = Test::new(self.name(check.name), || (check.run)(self));
            test.is_ignored = check.is_ignored;
            tests.push(test);
        }
        if self.settings.generator.is_some() {
            let stress = || {
                let remark = stress::check(self.solution()?, stress_runs()?)?;
                self.summary().add_remark("stress", remark);
                Ok(())
            };
            tests.push(Test::new(self.name("stress"), stress));
        }
        if self.settings.checker.is_some() {
            tests.push(Test::new(self.name("checker"), || {
                let cases: Vec<&Files> = self.cases.iter().map(|case| &case.files).collect();
                checker::check(self.solution()?, &cases)
            }));
        }
        tests
    }

    pub fn case_tests(&self) -> Vec<Test<'_>> {
        let mut tests = Vec::new();
        for case in &self.cases {
            tests.push(Test::of_a_case(case.name.clone(), || self.check(case)));
        }
        for stray in &self.strays {
            let name = self.name(&problem::relative(stray, &self.problem.folder()));
            let message = format!(
                "{} is {}\n{}",
                shown(stray),
                WhyNotRun::of(stray),
                folder::REMEDY
            );
            tests.push(Test::failing(name, message));
        }
        tests.push(Test::new(self.name("paste"), || self.paste()));
        tests
    }

    fn check(&self, case: &Case) -> Result<Pass> {
        let result = case
            .result
            .get_or_init(|| self.run(case).map_err(report::in_words));
        result.as_ref().cloned().map_err(copy_of)
    }

    fn run(&self, Case { name, files, .. }: &Case) -> Result<Pass> {
        let solution = self.solution()?;
        ensure!(
            solution.time_lost() < TIME_FOR_SLOW_RUNS,
            "not run, as slow failures have taken {} s; name this test to run it alone",
            TIME_FOR_SLOW_RUNS.as_secs()
        );
        let checked = case::check(solution, files)?;
        if checked.snapshot.is_some() {
            self.check_for_a_namesake(files)?;
        }
        snapshot::check(name, files, &checked)?;
        self.summary().add_remark(&files.name, checked.remark());
        let verdict = &checked.judgement.verdict;
        Ok(Pass {
            usage: Some(checked.judgement.run.ending.usage),
            score: verdict.score(),
            words: verdict.said().map(Said::text).unwrap_or_default(),
        })
    }

    /// A snapshot's name has `__` in place of each `/`.
    fn check_for_a_namesake(&self, own: &Files) -> Result<()> {
        if !own.name.contains('/') && !own.name.contains("__") {
            return Ok(());
        }
        let path = problem::snapshot::path(&self.problem.name, &own.name);
        let sharers = self
            .snapshots()
            .zip(&self.cases)
            .filter(|(other, _)| *other == path);
        let names: Vec<_> = sharers.map(|(_, case)| case.name.as_str()).collect();
        ensure!(
            names.len() == 1,
            "{} would share a snapshot; rename one",
            names.join(" and ")
        );
        Ok(())
    }

    /// The file builds alone with bare `rustc`, is not too long or too new, and passes every case.
    fn paste(&self) -> Result<()> {
        if self.cases.is_empty() && self.strays.is_empty() && self.settings.generator.is_none() {
            let files = match self.settings.interactor {
                Some(_) => "an input for its interactor, such as 1.in,",
                None => "sample-1.in and sample-1.out",
            };
            let (name, place) = (&self.problem.name, shown(&self.problem.folder()));
            bail!("{name} has no case: put {files} into {place}");
        }
        let solution = self.solution()?;
        solution.check_size()?;
        let note = solution
            .compiler
            .check_for_newer_functions(&self.problem.path, &solution.source)?;
        self.summary().notes.extend(note);
        let mut failed = 0;
        for case in &self.cases {
            match self.check(case) {
                Err(error) if error.is::<Interrupted>() => return Err(error),
                result => failed += usize::from(result.is_err()),
            }
        }
        if failed > 0 {
            bail!(
                "it builds on its own, but fails {failed} of its {} cases",
                self.cases.len()
            );
        } else if !self.strays.is_empty() {
            bail!("it builds on its own, but some files are in no case");
        }
        Ok(())
    }

    pub fn snapshots(&self) -> impl Iterator<Item = PathBuf> {
        let path = |case: &Case| problem::snapshot::path(&self.problem.name, &case.files.name);
        self.cases.iter().map(path)
    }

    pub fn summary(&self) -> MutexGuard<'_, Summary> {
        self.summary.lock().expect("no holder panics")
    }

    pub fn last_lines(&self) -> Vec<String> {
        let (mut usages, mut scores) = (Vec::new(), Vec::new());
        for case in &self.cases {
            if let Some((usage, score)) = case.figures() {
                usages.push((case.files.name.as_str(), usage));
                scores.extend(score);
            }
        }
        let lines = self.summary().lines(&usages, &scores, &self.settings);
        let named = |line: &String| format!("{}: {line}", self.problem.name);
        lines.iter().map(named).collect()
    }
}
