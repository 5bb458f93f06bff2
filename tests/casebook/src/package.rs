//! The package and its problems. A problem is a `[[bin]]` and the folder of that name in `cases`.
//!
//! All is found at run time: a path that was compiled in would lead a copy of the package, which
//! may have inherited `target`, to the files of the original.

use crate::settings::Settings;
use crate::{build, text};
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

/// The top of the workspace. Cargo starts every test and benchmark in or below it.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let here = env::current_dir().unwrap_or_default();
        let is_top =
            |folder: &&Path| folder.join("Cargo.toml").is_file() && folder.join("cases").is_dir();
        here.ancestors().find(is_top).unwrap_or(&here).into()
    });
    &ROOT
}

/// The text of a file of the package, whatever editor saved it.
pub fn read(path: &str) -> Result<String> {
    let text = text::read(&root().join(path));
    let text = text.with_context(|| format!("cannot read {path}"))?;
    String::from_utf8(text).with_context(|| format!("{path} is not UTF-8 text"))
}

/// A path from the root, if it lies below that.
pub fn shown(path: &Path) -> String {
    let from_the_root = path.strip_prefix(root()).unwrap_or(path);
    from_the_root.display().to_string()
}

#[derive(Clone, Debug, Deserialize)]
pub struct Problem {
    pub name: String,
    /// Of the pasted file, from the root.
    pub path: String,
}

impl Problem {
    /// In the order of `Cargo.toml`.
    pub fn all() -> Result<Vec<Problem>> {
        #[derive(Deserialize)]
        struct Manifest {
            #[serde(default)]
            bin: Vec<Problem>,
        }
        let manifest: Manifest = toml::from_str(&read("Cargo.toml")?)
            .context("each [[bin]] of Cargo.toml needs a name and a path")?;
        Ok(manifest.bin)
    }

    pub fn named(name: &str) -> Result<Problem> {
        let found = Problem::all()?.into_iter().find(|one| one.name == name);
        found.with_context(|| format!("Cargo.toml has no [[bin]] named {name}"))
    }

    pub fn folder(&self) -> PathBuf {
        root().join("cases").join(&self.name)
    }

    pub fn settings(&self) -> Result<Settings> {
        let path = self.folder().join(Settings::FILE);
        if path.symlink_metadata().is_err() {
            let files = fs::read_dir(self.folder()).into_iter().flatten().flatten();
            let mut paths = files.map(|file| shown(&file.path()));
            if let Some(other) = paths.find(|path| path.contains(".toml")) {
                anyhow::bail!("{other} is not read; the file's name is {}", Settings::FILE);
            }
            return Ok(Settings::default());
        }
        let path = shown(&path);
        Settings::parse(&read(&path)?).with_context(|| format!("{path} cannot be used"))
    }

    pub fn source(&self) -> Result<String> {
        let source = fs::read_to_string(root().join(&self.path));
        source.with_context(|| format!("cannot read {}", self.path))
    }

    /// The program that a judge would make of the file as it is now.
    pub fn build(&self) -> Result<PathBuf> {
        build::alone(&self.path, &self.source()?)
    }
}
