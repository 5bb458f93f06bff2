//! `cases/NAME/problem.toml`.

use anyhow::{Result, bail};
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
        settings.check().map(|()| settings)
    }

    fn check(&self) -> Result<()> {
        let is_outside = |seconds: f64| !(0.001..=600.0).contains(&seconds);
        if self.time_limit.is_some_and(is_outside) {
            bail!("`time-limit` is in seconds, from 0.001 to 600");
        } else if !(0.0..1.0).contains(&self.tolerance.unwrap_or(0.0)) {
            bail!("`tolerance` must be at least 0 and below 1, such as 1e-6");
        } else if self.tolerance.is_some() && self.checker.is_some() {
            bail!("a `checker` decides alone, so remove `tolerance`");
        } else if self.brute_force.is_some() && self.generator.is_none() {
            bail!("`brute-force` needs a `generator` to give it inputs");
        }
        for (key, command) in [
            ("checker", &self.checker),
            ("generator", &self.generator),
            ("brute-force", &self.brute_force),
        ] {
            if command.as_ref().is_some_and(Vec::is_empty) {
                bail!(r#"`{key}` is a list of words, such as ["python3", "a.py"] or ["a.rs"]"#);
            }
        }
        Ok(())
    }

    /// With none stated, only a program that hangs is too slow.
    pub fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.time_limit.unwrap_or(10.0))
    }
}
