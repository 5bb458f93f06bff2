//! `cases/NAME/problem.toml`, over the defaults of its judge in `cases/judges.toml`. Both have the
//! same keys, which docs/problem-toml.md explains.

mod crates;
#[cfg(test)]
mod tests;

pub use crates::{Crates, Listed};

use crate::run::{LARGEST_STACK, Limits, MB};
use crate::text;
use crate::text::compare::{Comparison, Tolerance, Unit};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;
use toml::{Table, Value};

pub const JUDGES: &str = "cases/judges.toml";
const OVERTIME: Duration = Duration::from_secs(2);

/// How a checker or an interactor is called, and how it gives its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    #[default]
    Testlib,
    Kattis,
}

/// Of a helper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    BruteForce,
}

impl Role {
    const ALL: [Role; 4] = [
        Role::Checker,
        Role::Interactor,
        Role::Generator,
        Role::BruteForce,
    ];
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Role::Checker => "checker",
            Role::Interactor => "interactor",
            Role::Generator => "generator",
            Role::BruteForce => "brute force",
        })
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "`tolerance` is such as 1e-6, or { absolute = 1e-6, relative = 1e-9 }")]
enum ToleranceKey {
    Both(f64),
    Each {
        absolute: Option<f64>,
        relative: Option<f64>,
    },
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub judge: Option<String>,
    time_limit: Option<f64>,
    pub memory_limit: Option<u64>,

    tolerance: Option<ToleranceKey>,
    compare: Unit,
    ignore_case: bool,
    pub checker: Option<Vec<String>>,
    pub interactor: Option<Vec<String>>,
    pub convention: Convention,
    needs_answer: Option<bool>,
    pub min_score: Option<f64>,
    pub generator: Option<Vec<String>>,
    pub brute_force: Option<Vec<String>>,

    refused: Vec<String>,
    not_cases: Vec<String>,

    pub rust: Option<String>,
    /// A year, with or without quotes.
    edition: Option<Value>,
    flags: Option<Vec<String>>,
    pub variables: BTreeMap<String, String>,
    /// In MB, or `"memory-limit"`.
    stack: Option<Value>,
    pub source_limit: Option<u64>,
    pub crates: Crates,
    pub crlf: bool,

    /// The hosts of a judge's pages.
    pub sites: Vec<String>,
    /// Where a judge's facts come from.
    pub source: Option<String>,
}

impl Settings {
    pub const FILE: &str = "problem.toml";
    /// What a limit may be.
    pub const SECONDS: RangeInclusive<f64> = 0.001..=600.0;
    pub const MEGABYTES: RangeInclusive<u64> = 1..=1 << 20;

    /// `judges` gives the text of [`JUDGES`], and is called only if a judge is named.
    pub fn parse(text: &str, judges: impl FnOnce() -> Result<String>) -> Result<Settings> {
        // Read by itself first, a mistake is shown with its line.
        let mut settings: Settings = toml::from_str(text)?;
        if let Some(name) = &settings.judge {
            let judges = judges()?;
            let known: Vec<String> = Settings::of_judges(&judges)?.into_keys().collect();
            let found = known
                .iter()
                .find(|known| known.to_lowercase() == name.to_lowercase());
            let name = found.with_context(|| {
                format!(
                    "no judge is named {name:?}; {JUDGES} has {}",
                    known.join(", ")
                )
            })?;
            let mut defaults: BTreeMap<String, Table> = toml::from_str(&judges)?;
            let mut keys = defaults.remove(name).unwrap_or_default();
            keys.extend(toml::from_str::<Table>(text)?);
            keys.insert("judge".into(), name.as_str().into());
            settings = keys.try_into()?;
        }
        settings.check().map(|()| settings)
    }

    /// A folder's own keys, without those of its judge. Another tool may have a file of that name, so
    /// of one that is not ours only `not-cases` is taken.
    pub fn in_folder(folder: &Path) -> Result<Settings> {
        let path = folder.join(Settings::FILE);
        if !path.is_file() {
            return Ok(Settings::default());
        }
        let read = || -> Result<Settings> {
            let keys: Table = toml::from_slice(&text::read(&path)?)?;
            let mut least = keys.clone();
            least.retain(|key, _| key == "not-cases");
            Ok(keys.try_into().or_else(|_| least.try_into())?)
        };
        read().with_context(|| format!("{path:?} cannot be used"))
    }

    /// Each judge's defaults, by its name.
    pub fn of_judges(text: &str) -> Result<BTreeMap<String, Settings>> {
        toml::from_str(text).with_context(|| format!("{JUDGES} cannot be used"))
    }

    fn check(&self) -> Result<()> {
        let is_a_size = |size: u64| Settings::MEGABYTES.contains(&size);
        let (most, most_stack) = (Settings::MEGABYTES.end(), LARGEST_STACK / MB);
        let is_a_stack = |stack: &Value| match stack {
            Value::Integer(size) => (1..=most_stack as i64).contains(size),
            other => other.as_str() == Some("memory-limit"),
        };
        let is_a_tolerance = |Tolerance { absolute, relative }: Tolerance| {
            let mut errors = absolute.into_iter().chain(relative);
            absolute.or(relative).is_some() && errors.all(|error| (0.0..1.0).contains(&error))
        };
        let interactor_decides = self.interactor.is_some() && self.convention == Convention::Kattis;
        if !Settings::SECONDS.contains(&self.time_limit.unwrap_or(1.0)) {
            bail!("`time-limit` is in seconds, from 0.001 to 600");
        } else if !self.memory_limit.is_none_or(is_a_size) {
            bail!("`memory-limit` is in MB, from 1 to {most}");
        } else if !self.stack.as_ref().is_none_or(is_a_stack) {
            bail!(r#"`stack` is in MB, from 1 to {most_stack}, or is "memory-limit""#);
        } else if !["2015", "2018", "2021", "2024"].contains(&&*self.edition()) {
            bail!("`edition` is 2015, 2018, 2021 or 2024");
        } else if !self.comparison().tolerance.is_none_or(is_a_tolerance) {
            bail!("`tolerance` must be at least 0 and below 1, such as 1e-6");
        } else if self.tolerance.is_some() && self.checker.is_some() {
            bail!("a `checker` decides alone, so remove `tolerance`");
        } else if self.tolerance.is_some() && interactor_decides {
            bail!("in Kattis's convention an `interactor` decides alone, so remove `tolerance`");
        } else if self.min_score.is_some_and(|score| !score.is_finite()) {
            bail!("`min-score` is a number");
        } else if self.min_score.is_some() && self.checker.is_none() && self.interactor.is_none() {
            bail!("`min-score` needs a `checker` or an `interactor` to give scores");
        } else if self.checker.is_some() && interactor_decides {
            bail!("in Kattis's convention an `interactor` decides alone, so remove `checker`");
        } else if self.brute_force.is_some() && self.generator.is_none() && self.checker.is_none() {
            bail!("`brute-force` needs a `generator` to give it inputs");
        }
        for role in Role::ALL {
            let key = role.to_string().replace(' ', "-");
            ensure!(
                self.words_of(role) != Some(&[]),
                r#"`{key}` is a list of words, such as ["python3", "a.py"] or ["a.rs"]"#
            );
        }
        Ok(())
    }

    /// It completes "as on ...".
    pub fn judge_name(&self) -> &str {
        self.judge.as_deref().unwrap_or("a judge")
    }

    /// With none stated, only a program that hangs is too slow.
    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.time_limit.unwrap_or(10.0))
    }

    pub fn limits(&self) -> Limits {
        let usual = Limits::of_time(self.time_limit());
        Limits {
            overtime: OVERTIME,
            memory: self.memory_limit.map_or(usual.memory, |size| size * MB),
            stack: Some(self.stack_bytes()),
            ..usual
        }
    }

    pub fn stack_bytes(&self) -> u64 {
        let size = match &self.stack {
            Some(Value::Integer(size)) => Some(size.unsigned_abs()),
            Some(_) => self.memory_limit,
            None => None,
        };
        (size.unwrap_or(1024) * MB).min(LARGEST_STACK)
    }

    pub fn comparison(&self) -> Comparison {
        Comparison {
            unit: self.compare,
            ignores_case: self.ignore_case,
            tolerance: self.tolerance.map(|key| match key {
                ToleranceKey::Both(error) => Tolerance::both(error),
                ToleranceKey::Each { absolute, relative } => Tolerance { absolute, relative },
            }),
        }
    }

    /// Whether the checker reads the answer.
    pub fn needs_answer(&self) -> bool {
        self.needs_answer.unwrap_or(true)
    }

    pub fn words_of(&self, helper: Role) -> Option<&[String]> {
        match helper {
            Role::Checker => self.checker.as_deref(),
            Role::Interactor => self.interactor.as_deref(),
            Role::Generator => self.generator.as_deref(),
            Role::BruteForce => self.brute_force.as_deref(),
        }
    }

    pub fn edition(&self) -> String {
        match &self.edition {
            Some(Value::Integer(year)) => year.to_string(),
            Some(year) => year.as_str().unwrap_or_default().into(),
            None => "2021".into(),
        }
    }

    pub fn flags(&self) -> Vec<String> {
        self.flags.clone().unwrap_or(vec!["-O".into()])
    }

    /// Optimising at link time makes a small build ten times as long, and changes no answer.
    pub fn without_lto(mut self) -> Settings {
        let (mut words, mut flags) = (self.flags().into_iter(), Vec::new());
        while let Some(mut flag) = words.next() {
            if flag == "-C" {
                flag.extend(words.next());
            }
            if flag != "-Clto" && !flag.starts_with("-Clto=") {
                flags.push(flag);
            }
        }
        self.flags = Some(flags);
        self
    }

    /// Whether this case's input, if it has no answer, is one that must be refused.
    pub fn refuses(&self, case: &str) -> bool {
        self.refused.iter().any(|pattern| fits(case, pattern))
    }

    /// Whether this file of the problem's folder is the settings or a helper's, or is said to be no case.
    pub(super) fn accounts_for(&self, file: &str) -> bool {
        let commands = Role::ALL.into_iter().filter_map(|role| self.words_of(role));
        file == Settings::FILE
            || commands
                .flatten()
                .any(|word| word.trim_start_matches("./") == file)
            || self.not_cases.iter().any(|pattern| fits(file, pattern))
    }
}

/// One `*` in a pattern stands for anything.
fn fits(name: &str, pattern: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => name
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end)),
        None => name == pattern,
    }
}
