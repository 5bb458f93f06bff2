//! The package's dependencies, built for a judge that has crates. Where their files lie is known only
//! from what Cargo reports.

use super::printed_by;
use super::toolchain::Toolchain;
use crate::problem::{self, Package};
use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, Dependency, DependencyKind, Message};
use std::collections::{BTreeMap, BTreeSet};
use std::env::{self, consts::DLL_EXTENSION};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

#[derive(Clone)]
pub struct Crate {
    pub dependency: &'static Dependency,
    pub version: Version,
    pub features: Vec<String>,
    /// What code calls it.
    pub name: String,
    /// Its code, and its metadata where that lies apart.
    files: Vec<Utf8PathBuf>,
}

#[derive(Clone, Default)]
pub struct Built {
    pub crates: Vec<Crate>,
    /// Of those, and of the crates that they need.
    folders: BTreeSet<Utf8PathBuf>,
    /// When each was built.
    pub dates: Vec<SystemTime>,
}

impl Built {
    pub fn by(toolchain: &Toolchain) -> Result<Built> {
        static BUILT: Mutex<BTreeMap<PathBuf, Built>> = Mutex::new(BTreeMap::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if !built.contains_key(&toolchain.rustc) {
            let crates = Built::new(toolchain).context("cannot build the package's crates")?;
            built.insert(toolchain.rustc.clone(), crates);
        }
        Ok(built[&toolchain.rustc].clone())
    }

    fn new(toolchain: &Toolchain) -> Result<Built> {
        let package = Package::get()?;
        // No judge has a crate from a folder of this machine, or from a git repository.
        let is_published = |one: &&Dependency| {
            one.kind == DependencyKind::Normal
                && one
                    .source
                    .as_ref()
                    .is_some_and(|source| source.is_crates_io())
        };
        let wanted: Vec<_> = package.dependencies.iter().filter(is_published).collect();
        let mut built = Built::default();
        if wanted.is_empty() {
            return Ok(built);
        }
        let artifacts = artifacts(package, toolchain)?;
        let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
        built.folders = files
            .filter_map(|file| Some(file.parent()?.into()))
            .collect();
        for dependency in wanted {
            // A crate that a macro uses too is built twice, once without optimisation.
            let builds = artifacts
                .iter()
                .filter_map(|one| Some((one, version_of(one, dependency)?)));
            let Some((artifact, version)) = builds.max_by_key(|(one, _)| &one.profile.opt_level)
            else {
                continue;
            };
            let mut files = artifact.filenames.clone();
            files.retain(|file| matches!(file.extension(), Some("rlib" | "rmeta" | DLL_EXTENSION)));
            for file in &files {
                built.dates.push(file.metadata()?.modified()?);
            }
            let name = dependency.rename.as_ref().unwrap_or(&artifact.target.name);
            built.crates.push(Crate {
                dependency,
                version,
                features: artifact.features.clone(),
                name: name.replace('-', "_"),
                files,
            });
        }
        Ok(built)
    }

    /// For `rustc`, which then lets code name these crates.
    pub fn flags(&self, is_allowed: impl Fn(&Crate) -> bool) -> Vec<String> {
        let mut flags: Vec<String> = self
            .folders
            .iter()
            .map(|folder| format!("-Ldependency={folder}"))
            .collect();
        for one in self.crates.iter().filter(|one| is_allowed(one)) {
            flags.extend(
                one.files
                    .iter()
                    .map(|file| format!("--extern={}={file}", one.name)),
            );
        }
        flags
    }
}

/// Building the package's library builds its dependencies, with the features that it asks for.
fn artifacts(package: &Package, toolchain: &Toolchain) -> Result<Vec<Artifact>> {
    let mut hasher = DefaultHasher::new();
    toolchain.description.hash(&mut hasher);
    let target = problem::scratch()?.join(format!("crates-{:x}", hasher.finish()));
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--release", "--lib", "--package", &package.name]);
    cargo.args([
        "--message-format=json-render-diagnostics",
        "--ignore-rust-version",
    ]);
    // The file is built for this machine, whatever `build.target` says.
    cargo.args(toolchain.host().map(|host| format!("--target={host}")));
    // Each crate holds both machine code and bitcode, so it links into a build with or without LTO.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Cembed-bitcode=yes");
    cargo.env("CARGO_PROFILE_RELEASE_LTO", "false");
    cargo
        .env("RUSTC", &toolchain.rustc)
        .env("CARGO_TARGET_DIR", target);
    let printed = printed_by(cargo.current_dir(&package.root))?;
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(printed.as_bytes()) {
        if let Message::CompilerArtifact(artifact) = message? {
            artifacts.extend((!artifact.target.is_custom_build()).then_some(artifact));
        }
    }
    Ok(artifacts)
}

/// `None` if it is another crate's. The id of a published package ends with `#NAME@VERSION`.
fn version_of(artifact: &Artifact, dependency: &Dependency) -> Option<Version> {
    let (_, version) = artifact
        .package_id
        .repr
        .split_once(&format!("#{}@", dependency.name))?;
    version
        .parse()
        .ok()
        .filter(|version| dependency.req.matches(version))
}
