//! The package's dependencies, built for a judge that has crates.

use super::printed_by;
use super::toolchain::Toolchain;
use crate::problem::settings::Settings;
use crate::problem::{self, Package};
use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, Dependency, DependencyKind, Message};
use std::collections::BTreeMap;
use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

#[derive(Clone, Default)]
pub struct Crates {
    /// For `rustc`.
    pub flags: Vec<String>,
    /// When each was built.
    pub dates: Vec<SystemTime>,
}

impl Crates {
    pub fn built_by(toolchain: &Toolchain) -> Result<Crates> {
        static BUILT: Mutex<BTreeMap<PathBuf, Crates>> = Mutex::new(BTreeMap::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if !built.contains_key(&toolchain.rustc) {
            let crates = Crates::build(toolchain).context("cannot build the package's crates")?;
            built.insert(toolchain.rustc.clone(), crates);
        }
        Ok(built[&toolchain.rustc].clone())
    }

    fn build(toolchain: &Toolchain) -> Result<Crates> {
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
        let mut crates = Crates::default();
        if wanted.is_empty() {
            return Ok(crates);
        }
        let artifacts = artifacts(package, toolchain)?;
        for dependency in wanted {
            // A crate that a macro uses too is built twice, once without optimisation.
            let builds = artifacts
                .iter()
                .filter(|artifact| is_of(artifact, dependency));
            let Some(artifact) = builds.max_by_key(|one| &one.profile.opt_level) else {
                continue;
            };
            let name = dependency.rename.as_ref().unwrap_or(&artifact.target.name);
            let file = &artifact.filenames[0];
            crates
                .flags
                .push(format!("--extern={}={file}", name.replace('-', "_")));
            crates
                .flags
                .extend(file.parent().map(|folder| format!("-Ldependency={folder}")));
            crates.dates.push(file.metadata()?.modified()?);
        }
        Ok(crates)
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

/// The id of a published package ends with `#NAME@VERSION`.
fn is_of(artifact: &Artifact, dependency: &Dependency) -> bool {
    let id = &artifact.package_id.repr;
    let version = id.split_once(&format!("#{}@", dependency.name));
    let version = version.and_then(|(_, version)| version.parse::<Version>().ok());
    version.is_some_and(|version| dependency.req.matches(&version))
}

/// For a file that names a crate which is not there.
pub fn advice(settings: &Settings) -> String {
    let package = Package::get().map_or("PACKAGE", |package| &package.name);
    match &settings.judge {
        _ if settings.crates => {
            format!("if it uses a published crate, add that with `cargo add -p {package} CRATE`")
        }
        Some(judge) => format!("{judge} has no crates, only the standard library"),
        None => "it gets no crates, unless problem.toml names a `judge` that has them".into(),
    }
}
