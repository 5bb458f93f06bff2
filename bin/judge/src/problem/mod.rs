//! The package and its problems. A problem is a binary that Cargo knows, and the folder of that name
//! in `cases`.
//!
//! All is found at run time: a path that was compiled in would lead a copy of the package, which
//! may have inherited `target`, to the files of the original.

pub mod folder;
pub mod settings;
pub mod snapshot;

use crate::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::{Dependency, MetadataCommand, Target};
use settings::Settings;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The package at the top of the workspace, as Cargo describes it.
pub struct Package {
    pub name: String,
    pub root: PathBuf,
    target: PathBuf,
    pub problems: Vec<Problem>,
    pub(crate) dependencies: Vec<Dependency>,
}

impl Package {
    pub fn get() -> Result<&'static Package> {
        static PACKAGE: LazyLock<Result<Package>> = LazyLock::new(Package::ask_cargo);
        PACKAGE.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn ask_cargo() -> Result<Package> {
        let workspace = MetadataCommand::new().no_deps().exec()?;
        let package = workspace.root_package();
        let package = package.context("the workspace has no package at its top")?;
        let root = workspace.workspace_root.as_std_path();
        let problem = |binary: &Target| Problem {
            name: binary.name.clone(),
            path: relative(binary.src_path.as_std_path(), root),
        };
        let binaries = package.targets.iter().filter(|target| target.is_bin());
        Ok(Package {
            name: package.name.to_string(),
            root: root.into(),
            target: workspace.target_directory.clone().into(),
            problems: binaries.map(problem).collect(),
            dependencies: package.dependencies.clone(),
        })
    }
}

/// The top of the workspace. If Cargo cannot tell, [`Package::get`] says why.
pub fn root() -> &'static Path {
    Package::get().map_or(Path::new("."), |package| &package.root)
}

/// A folder within `target` for files that may be thrown away.
pub fn scratch() -> Result<PathBuf> {
    let folder = Package::get()?.target.join("tmp");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {folder:?}"))?;
    Ok(folder)
}

/// The text of a file of the package, whatever editor saved it.
pub fn read(path: &str) -> Result<String> {
    let file = root().join(path);
    ensure!(
        file.is_file() || !file.exists(),
        "{path} is not a regular file"
    );
    let text = text::read(&file);
    let text = text.with_context(|| format!("cannot read {path}"))?;
    String::from_utf8(text).with_context(|| format!("{path} is not UTF-8 text"))
}

/// A path from a folder, if it lies below that, with `/` on every system.
pub fn relative(path: &Path, folder: &Path) -> String {
    let path = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

/// A path from the root.
pub fn shown(path: &Path) -> String {
    relative(path, root())
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// Of the pasted file, from the root.
    pub path: String,
}

impl Problem {
    pub fn all() -> Result<&'static [Problem]> {
        Ok(&Package::get()?.problems)
    }

    pub fn named(name: &str) -> Result<&'static Problem> {
        let found = Problem::all()?.iter().find(|one| one.name == name);
        found.with_context(|| format!("Cargo.toml has no [[bin]] named {name}"))
    }

    pub fn folder(&self) -> PathBuf {
        root().join("cases").join(&self.name)
    }

    pub fn settings(&self) -> Result<Settings> {
        let path = self.folder().join(Settings::FILE);
        if path.symlink_metadata().is_err() {
            let files = fs::read_dir(self.folder()).into_iter().flatten().flatten();
            let mut paths = files.map(|file| file.path());
            if let Some(other) = paths.find(|path| folder::is_misnamed_settings(path)) {
                bail!(
                    "{} is {}",
                    shown(&other),
                    folder::WhyNotRun::MisnamedSettings
                );
            }
            return Ok(Settings::default());
        }
        let path = shown(&path);
        let settings = Settings::parse(&read(&path)?, || read(settings::JUDGES));
        settings.with_context(|| format!("{path} cannot be used"))
    }

    pub fn source(&self) -> Result<String> {
        let source = fs::read_to_string(root().join(&self.path));
        source.with_context(|| format!("cannot read {}", self.path))
    }
}
