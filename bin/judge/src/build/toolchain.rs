//! Which `rustc` builds a problem.

use super::printed_by;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

pub struct Toolchain {
    pub rustc: PathBuf,
    /// What `rustc -vV` prints.
    pub description: String,
}

impl Toolchain {
    /// The one that `PASTE_RUSTC` names; or else this version, if rustup has it installed; or else
    /// the usual one.
    pub fn nearest(version: Option<&str>) -> Result<&'static Toolchain> {
        static FOUND: Mutex<BTreeMap<Option<String>, &Toolchain>> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        let key = version.map(String::from);
        if !found.contains_key(&key) {
            let named = env::var_os("PASTE_RUSTC").map(PathBuf::from);
            let rustc = named
                .or_else(|| installed(version?))
                .unwrap_or("rustc".into());
            let description = printed_by(Command::new(&rustc).arg("-vV"));
            let description = description.context("cannot run rustc")?;
            found.insert(
                key.clone(),
                Box::leak(Box::new(Toolchain { rustc, description })),
            );
        }
        Ok(found[&key])
    }

    /// Such as `1.95.0`.
    pub fn version(&self) -> &str {
        self.description
            .split(' ')
            .nth(1)
            .unwrap_or("of no known version")
    }

    pub fn is(&self, version: &str) -> bool {
        is_release_of(self.version(), version)
    }
}

/// Whether a name such as `1.89.0-x86_64-apple-darwin` is of a version such as `1.89`.
fn is_release_of(name: &str, version: &str) -> bool {
    let rest = name.strip_prefix(version);
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Rustup is asked for its list first, as it downloads a toolchain that is named and missing.
fn installed(version: &str) -> Option<PathBuf> {
    let rustup = |arguments: &[&str]| printed_by(Command::new("rustup").args(arguments)).ok();
    let list = rustup(&["toolchain", "list"])?;
    let name = list
        .split_whitespace()
        .find(|name| is_release_of(name, version))?;
    Some(
        rustup(&["which", "--toolchain", name, "rustc"])?
            .trim()
            .into(),
    )
}
