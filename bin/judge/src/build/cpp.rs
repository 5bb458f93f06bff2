//! Builds a helper that is written in C++, as most problems' own checkers are.

use super::{cache, printed_by};
use crate::problem::root;
use anyhow::{Context, Result, ensure};
use std::env;
use std::path::PathBuf;
use std::process::Command;

/// It is built where it lies, so it finds the headers beside it. `path` is from the root.
pub fn program(path: &str) -> Result<PathBuf> {
    ensure!(root().join(path).is_file(), "cannot read {path}");
    let name = env::var_os("CXX").unwrap_or("g++".into());
    let version = printed_by(Command::new(&name).arg("--version")).with_context(|| {
        format!("{path} needs a C++ compiler; install g++, or name another in CXX")
    })?;
    let compiler = || {
        let mut compiler = Command::new(&name);
        compiler
            .args(["-O2", "-std=c++2a", "-DONLINE_JUDGE", "-I"])
            .arg(root().join(path).with_file_name(""));
        // A stack of 256 MB in place of 1 or 2, and no other installation's DLLs.
        if version.contains("-windows-msvc") {
            compiler.arg("-Wl,/STACK:0x10000000");
        } else if cfg!(windows) {
            compiler.args(["-Wl,--stack,0x10000000", "-static"]);
        }
        compiler.arg(path).current_dir(root());
        compiler
    };
    let build = || {
        // This text holds every header, so a change in any of them is seen.
        let preprocessed = printed_by(compiler().arg("-E"))?;
        cache::program((&version, preprocessed), |_, program| {
            printed_by(compiler().arg("-o").arg(program)).map(drop)
        })
    };
    build().with_context(|| format!("{path} does not build"))
}
