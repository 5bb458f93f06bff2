//! `cases/NAME/problem.toml`.

use anyhow::{Result, ensure};
use serde::Deserialize;
use std::time::Duration;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    time_limit: Option<f64>,
    pub tolerance: Option<f64>,
    pub checker: Option<Vec<String>>,
    pub generator: Option<Vec<String>>,
    pub brute_force: Option<Vec<String>>,
}

impl Settings {
    pub const FILE: &str = "problem.toml";

    pub fn parse(text: &str) -> Result<Settings> {
        let settings: Settings = toml::from_str(text)?;
        let Settings {
            time_limit,
            tolerance,
            checker,
            generator,
            brute_force,
        } = &settings;
        ensure!(
            time_limit.is_none_or(|seconds| (0.001..=600.0).contains(&seconds)),
            "`time-limit` is in seconds, from 0.001 to 600"
        );
        ensure!(
            tolerance.is_none_or(|error| (0.0..1.0).contains(&error)),
            "`tolerance` must be at least 0 and below 1, such as 1e-6"
        );
        for (key, command) in [
            ("checker", checker),
            ("generator", generator),
            ("brute-force", brute_force),
        ] {
            ensure!(
                command.as_ref().is_none_or(|words| !words.is_empty()),
                r#"`{key}` is a list of words, such as ["python3", "a.py"] or ["a.rs"]"#
            );
        }
        ensure!(
            tolerance.is_none() || checker.is_none(),
            "a `checker` decides alone, so remove `tolerance`"
        );
        ensure!(
            brute_force.is_none() || generator.is_some(),
            "`brute-force` needs a `generator` to give it inputs"
        );
        Ok(settings)
    }

    /// With none stated, only a program that hangs is too slow.
    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.time_limit.unwrap_or(10.0))
    }
}
