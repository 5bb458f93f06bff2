//! Builds a helper that is written in C++, as most problems' own checkers are.

use super::{cache, printed_by};
use crate::problem::{root, shown};
use anyhow::{Context, Result, ensure};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn is_source(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("cpp" | "cc" | "cxx"))
}

/// The files are built where they lie, so they find the headers beside them, and those in the
/// problem's `folder` and in Polygon's `files`.
pub fn program(files: &[PathBuf], folder: &Path) -> Result<PathBuf> {
    let paths: Vec<String> = files.iter().map(|file| shown(file)).collect();
    for path in &paths {
        ensure!(root().join(path).is_file(), "cannot read {path}");
    }
    let (path, name) = (&paths[0], env::var_os("CXX").unwrap_or("g++".into()));
    let version = printed_by(Command::new(&name).arg("--version")).with_context(|| {
        format!("{path} needs a C++ compiler; install g++, or name another in CXX")
    })?;
    let compiler = |standard: &str| {
        let mut compiler = Command::new(&name);
        compiler.args(["-O2", standard, "-DONLINE_JUDGE"]);
        for headers in [
            files[0].with_file_name(""),
            folder.into(),
            folder.join("files"),
        ] {
            compiler.arg("-I").arg(headers);
        }
        // A stack of 256 MB in place of 1 or 2, and no other installation's DLLs.
        if version.contains("-windows-msvc") {
            compiler.arg("-Wl,/STACK:0x10000000");
        } else if cfg!(windows) {
            compiler.args(["-Wl,--stack,0x10000000", "-static"]);
        }
        compiler.args(&paths).current_dir(root());
        compiler
    };
    // As C++20, a testlib.h older than 0.9.44 silently gets `std::format` in place of its own.
    let [older, newer] = ["-std=c++17", "-std=c++2a"];
    let build = || {
        // This text holds every header, so a change in any of them is seen.
        let preprocessed = printed_by(compiler(older).arg("-E"))
            .or_else(|_| printed_by(compiler(newer).arg("-E")))?;
        cache::program((&version, older, preprocessed), |_, program| {
            let build_as = |standard: &str| printed_by(compiler(standard).arg("-o").arg(program));
            build_as(older).or_else(|_| build_as(newer)).map(drop)
        })
    };
    build().with_context(|| format!("{path} does not build"))
}
