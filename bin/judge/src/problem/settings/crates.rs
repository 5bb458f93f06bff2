//! The key `crates`: which of the package's crates a file may use.

use cargo_metadata::semver::Version;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
#[serde(
    expecting = r#"`crates` is true, false, or a table such as { rand = { version = "0.9.2" } }"#
)]
pub enum Crates {
    Any(bool),
    /// By their names in the registry.
    Only(BTreeMap<String, Listed>),
}

impl Default for Crates {
    fn default() -> Crates {
        Crates::Any(false)
    }
}

/// A crate as a judge has it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listed {
    pub version: Version,
    /// Beyond the default ones.
    #[serde(default)]
    pub features: Vec<String>,
    /// What code calls it, if that is not its name.
    pub lib: Option<String>,
}

impl Listed {
    /// As Cargo has it: two versions must agree up to their first number that is not 0.
    pub fn is_compatible_with(&self, other: &Version) -> bool {
        let line = |version: &Version| match (version.major, version.minor) {
            (0, 0) => [0, 0, version.patch],
            (0, minor) => [0, minor, 0],
            (major, _) => [major, 0, 0],
        };
        line(&self.version) == line(other)
    }
}
