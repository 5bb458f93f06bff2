//! One problem's tests, and what they share: its cases, and one build of its file.

use crate::case::Case;
use crate::report::InputFile;
use crate::runner::Test;
use crate::{checked, generated, search, slices, snapshot, stress};
use anyhow::{Context, Result, anyhow, bail, ensure};
use casebook::folder::{self, Folder};
use casebook::package::{Problem, shown};
use casebook::settings::Settings;
use casebook::solution::Solution;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

/// Once runs over the time limit have taken this long, a problem's other cases fail without being run.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Suite {
    problem: Problem,
    settings: Settings,
    cases: Vec<Case>,
    strays: Vec<PathBuf>,
    solution: OnceLock<Result<Solution>>,
}

impl Suite {
    pub fn open(problem: &Problem) -> Result<&'static Suite> {
        let (folder, settings) = (problem.folder(), problem.settings()?);
        let (name, place) = (&problem.name, shown(&folder));
        let advice = format!("{name} has no case: put sample-1.in and sample-1.out into {place}");
        ensure!(folder.exists(), advice);
        let Folder { cases, strays } = folder::scan(&folder)?;
        if cases.is_empty() && strays.is_empty() && settings.generator.is_none() {
            bail!(advice);
        }
        Ok(Box::leak(Box::new(Suite {
            problem: problem.clone(),
            settings,
            cases: cases.into_iter().map(Case::new).collect(),
            strays: strays.into_iter().collect(),
            solution: OnceLock::new(),
        })))
    }

    /// It is built when the first test asks.
    fn solution(&self) -> Result<&Solution> {
        let built = self.solution.get_or_init(|| Solution::of(&self.problem));
        built.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn name(&self, test: &str) -> String {
        format!("{}/{test}", self.problem.name)
    }

    pub fn long_tests(&'static self) -> Vec<Test> {
        let test = |name: &str, check: fn(&Solution) -> Result<()>| {
            Test::new(self.name(name), move || check(self.solution()?))
        };
        let mut tests = Vec::new();
        if self.problem.name == "isaac" {
            let slice = || slices::check_one(&self.problem, || self.solution());
            tests.push(Test::new(self.name("a-slice-of-every-answer"), slice));
        }
        if models::named(&self.problem.name).is_some() {
            tests.push(test("generated-inputs", generated::check));
        }
        if self.problem.name == "isaac" {
            tests.push(test("search-stays-small", search::check));
            let mut checked = Test::new(self.name("checked-on-every-seed"), || {
                checked::check(&self.problem)
            });
            checked.is_ignored = true;
            tests.push(checked);
        }
        if self.settings.generator.is_some() {
            tests.push(test("stress", stress::check));
        }
        tests
    }

    pub fn case_tests(&'static self) -> Vec<Test> {
        let mut tests = Vec::new();
        for case in &self.cases {
            let file = || InputFile(case.files.input.clone());
            let check = move || self.check(case).with_context(file);
            tests.push(Test::with_remark(self.name(&case.files.name), check));
        }
        for stray in &self.strays {
            let name = stray.strip_prefix(self.problem.folder()).unwrap_or(stray);
            let message = format!("{} is {}", shown(stray), folder::WhyNotRun::of(stray));
            tests.push(Test::failing(self.name(&name.to_string_lossy()), message));
        }
        tests.push(Test::new(self.name("paste"), || self.paste()));
        tests
    }

    fn check(&self, case: &Case) -> Result<String> {
        let solution = self.solution()?;
        ensure!(
            case.has_run() || solution.time_lost() < PATIENCE,
            "not run, as runs over the time limit have taken {} s; name this test to run it alone",
            PATIENCE.as_secs()
        );
        case.check(solution)
    }

    /// The file builds alone with bare `rustc`, and that program passes every case.
    fn paste(&self) -> Result<()> {
        self.solution()?;
        let failed = self.cases.iter().filter(|case| self.check(case).is_err());
        let (failed, all) = (failed.count(), self.cases.len());
        if failed > 0 {
            bail!("it builds on its own, but fails {failed} of its {all} cases");
        } else if !self.strays.is_empty() {
            bail!("it builds on its own, but some files are in no case");
        }
        Ok(())
    }

    pub fn snapshots(&self) -> impl Iterator<Item = PathBuf> {
        let path = |case: &Case| snapshot::path(&self.problem.name, &case.files.name);
        self.cases.iter().map(path)
    }
}
