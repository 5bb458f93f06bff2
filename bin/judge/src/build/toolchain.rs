//! Which `rustc` builds a problem.

use super::printed_by;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::env::{self, consts::EXE_EXTENSION};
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
    pub fn nearest(version: Option<&str>) -> Result<Toolchain> {
        static DESCRIPTIONS: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());

        let named = env::var_os("PASTE_RUSTC").map(PathBuf::from);
        let wanted = || version.and_then(|one| installed(|name| is_release_of(name, one)));
        let usual = || installed(|name| env::var("RUSTUP_TOOLCHAIN").is_ok_and(|one| one == name));
        let rustc = named
            .or_else(wanted)
            .or_else(usual)
            .unwrap_or("rustc".into());

        let mut known = DESCRIPTIONS.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(&rustc) {
            let description = printed_by(Command::new(&rustc).arg("-vV"));
            known.insert(rustc.clone(), description.context("cannot run rustc")?);
        }
        let description = known[&rustc].clone();
        Ok(Toolchain { rustc, description })
    }

    /// Such as `1.95.0`.
    pub fn version(&self) -> &str {
        let version = self.description.split(' ').nth(1);
        version.unwrap_or("of no known version")
    }

    /// Such as `x86_64-apple-darwin`.
    pub fn host(&self) -> Option<&str> {
        self.description
            .lines()
            .find_map(|line| line.strip_prefix("host: "))
    }

    /// By its version, or by rustup's name for it, such as `nightly`.
    pub fn is(&self, version: &str) -> bool {
        let folder = self.rustc.iter().nth_back(2).unwrap_or_default();
        is_release_of(self.version(), version) || is_release_of(&folder.to_string_lossy(), version)
    }
}

/// Whether a name such as `1.89.0-x86_64-apple-darwin` is of a version such as `1.89`.
fn is_release_of(name: &str, version: &str) -> bool {
    let rest = name.strip_prefix(version);
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The compiler of one of rustup's toolchains. As in Cargo, it is looked for in rustup's folder: each
/// start of rustup adds a twentieth to a small build.
fn installed(suits: impl Fn(&str) -> bool) -> Option<PathBuf> {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".rustup")))?;
    let toolchains = home.join("toolchains").read_dir().ok()?.flatten();
    toolchains
        .filter(|toolchain| suits(&toolchain.file_name().to_string_lossy()))
        .map(|toolchain| toolchain.path().join("bin").join("rustc"))
        .map(|rustc| rustc.with_extension(EXE_EXTENSION))
        .filter(|rustc| rustc.is_file())
        .max()
}
