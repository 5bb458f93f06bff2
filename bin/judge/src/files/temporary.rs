//! Temporary files and folders. Each is removed when it is dropped, and a process that must end
//! without unwinding can still find all of its own by their names.

use anyhow::{Context, Result};
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;
use std::{env, fs, process};
use tempfile::{NamedTempFile, TempDir};

/// The time tells apart processes of the same number, in containers that share a folder.
static PREFIX: LazyLock<String> = LazyLock::new(|| {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("judge-{}-{:x}-", process::id(), now.subsec_nanos())
});

pub(crate) fn complaint() -> String {
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    let folder = env::temp_dir();
    format!("cannot write a temporary file in {folder:?}; check {variable}")
}

pub fn file() -> Result<NamedTempFile> {
    NamedTempFile::with_prefix(&*PREFIX).with_context(complaint)
}

pub fn folder() -> Result<TempDir> {
    TempDir::with_prefix(&*PREFIX).with_context(complaint)
}

pub(crate) fn remove_all() {
    for entry in fs::read_dir(env::temp_dir())
        .into_iter()
        .flatten()
        .flatten()
    {
        if entry.file_name().to_string_lossy().starts_with(&*PREFIX) {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
    }
}
