//! The arguments of Rust's own harness, which Cargo, nextest and editors pass.

use crate::runner::Test;
use anyhow::{Context, Result, bail};
use judge::problem::Problem;
use judge::say;

const HELP: &str = "\
Usage: cargo test --test cases [-- [FLAGS] [FILTERS]]

A filter chooses the tests that have it in their name. PROBLEM/ chooses just that problem's.

  --exact             a filter must be a test's whole name
  --skip FILTER       leave these tests out
  --list              name the tests, and run none
  --ignored           run only the tests that are usually left out; --include-ignored runs all
  --show-output       show what a checker or an interactor says of a pass
  --quiet             print no line for a pass
  --test-threads N    run so many at once";

#[derive(Default)]
pub struct Arguments {
    problems: &'static [Problem],
    filters: Vec<String>,
    skipped: Vec<String>,
    exact: bool,
    pub list: bool,
    only_ignored: bool,
    include_ignored: bool,
    pub quiet: bool,
    pub show_output: bool,
    pub threads: Option<usize>,
}

impl Arguments {
    /// `None` once it has printed the help.
    pub fn parse(words: &[String], problems: &'static [Problem]) -> Result<Option<Arguments>> {
        let mut arguments = Arguments {
            problems,
            ..Arguments::default()
        };
        let mut words = words.iter().cloned();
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
                "--help" | "-h" => {
                    say!("{HELP}");
                    return Ok(None);
                }
                _ if flag.starts_with('-') => bail!("unknown flag {word}; --help lists the flags"),
                _ => arguments.filters.push(word),
            }
        }
        Ok(Some(arguments))
    }

    /// The problem that a filter such as `NAME/` or `NAME/sample` begins with.
    fn problem_of<'a>(&self, filter: &'a str) -> Option<&'a str> {
        let (name, _) = filter.split_once('/')?;
        let is_known = self.problems.iter().any(|problem| problem.name == name);
        is_known.then_some(name)
    }

    /// If not, its folder need not even be read.
    pub fn may_choose_from(&self, problem: &Problem) -> bool {
        let may_mean = |filter: &String| {
            self.problem_of(filter)
                .is_none_or(|name| name == problem.name)
        };
        self.filters.is_empty() || self.filters.iter().any(may_mean)
    }

    fn fits(&self, filter: &str, test: &Test) -> bool {
        match self.problem_of(filter) {
            _ if self.exact => test.name == filter,
            Some(_) => test.name.starts_with(filter),
            None => test.name.contains(filter),
        }
    }

    fn means(&self, filter: &str, test: &Test) -> bool {
        let may_mean_one_of_those = || match filter.split_once('/') {
            Some((problem, _)) => test.name.starts_with(&format!("{problem}/")),
            None => !self.exact,
        };
        self.fits(filter, test) || (test.stands_for_others && may_mean_one_of_those())
    }

    pub fn chooses(&self, test: &Test) -> bool {
        (self.filters.is_empty() || self.filters.iter().any(|one| self.means(one, test)))
            && !self.skipped.iter().any(|one| self.fits(one, test))
            && (test.is_ignored || !self.only_ignored)
    }

    /// One with no `/` may be meant for another of Cargo's test programs.
    pub fn mistyped_filter(&self, tests: &[Test]) -> Option<&String> {
        let mut filters = self.filters.iter().filter(|filter| filter.contains('/'));
        filters.find(|filter| !tests.iter().any(|test| self.means(filter, test)))
    }

    pub fn runs(&self, test: &Test) -> bool {
        !test.is_ignored || self.only_ignored || self.include_ignored
    }
}
