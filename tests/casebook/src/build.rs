//! Builds a pasted file as a judge does: copied to an empty folder, with bare `rustc -O`.
//!
//! A program is kept under a hash of all that went into it, so it is never built twice, and never
//! stands for other code. `PASTE_RUSTC` names another compiler, and `PASTE_EDITION` another edition.

use anyhow::{Context, Result, ensure};
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};
use std::{env, io};

/// A program that has not been asked for in this time is removed.
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// `path` is what messages and panics call the file.
pub fn alone(path: &str, source: &str) -> Result<PathBuf> {
    let name = path.replace("..", "up").replace(':', "");
    let mut flags = vec!["-O"];
    // Elsewhere the stack is set when the program is run.
    flags.extend(cfg!(all(windows, target_env = "msvc")).then_some("-Clink-arg=/STACK:268435456"));
    let built = program(&[(name.trim_start_matches(['/', '\\']), source)], &flags);
    built.with_context(|| format!("{path} does not build alone with plain rustc, as on a judge"))
}

/// A folder within `target` for files that may be thrown away.
pub fn scratch() -> Result<PathBuf> {
    // A test or a benchmark is `target/PROFILE/deps/NAME`.
    let program = env::current_exe()?;
    let target = program.ancestors().nth(3);
    let folder = target.context("it is not run from `target`")?.join("tmp");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {folder:?}"))?;
    Ok(folder)
}

fn rustc() -> Command {
    let mut rustc = Command::new(env::var_os("PASTE_RUSTC").unwrap_or("rustc".into()));
    let edition = env::var("PASTE_EDITION").unwrap_or("2021".into());
    rustc.arg(format!("--edition={edition}"));
    rustc
}

/// The first file is the crate's root.
pub fn program(files: &[(&str, &str)], flags: &[&str]) -> Result<PathBuf> {
    static VERSION: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let output = rustc().arg("-vV").output();
        output.map_or(Vec::new(), |output| output.stdout)
    });
    let mut rustc = rustc();
    rustc.args(flags);
    rustc.args(["--crate-name=main", "-Cstrip=debuginfo", files[0].0]);
    let mut hasher = DefaultHasher::new();
    (files, format!("{rustc:?}"), &*VERSION).hash(&mut hasher);

    let store = scratch()?.join("built");
    let path = store.join(format!("{:016x}{EXE_SUFFIX}", hasher.finish()));
    if let Ok(known) = File::open(&path) {
        let _ = known.set_modified(SystemTime::now());
        return Ok(path);
    }
    fs::create_dir_all(&store)?;
    remove_old_programs(&store)?;

    let folder = tempfile::tempdir_in(scratch()?)?;
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, text)?;
    }
    let fresh = folder.path().join(format!("main{EXE_SUFFIX}"));
    let built = rustc.arg("-o").arg(&fresh).current_dir(&folder).output();
    let built = built.context("cannot run rustc")?;
    let message = String::from_utf8_lossy(&built.stderr);
    ensure!(built.status.success(), "rustc says:\n{}", message.trim());
    fs::rename(fresh, &path)?;
    Ok(path)
}

fn remove_old_programs(store: &Path) -> io::Result<()> {
    for entry in fs::read_dir(store)?.flatten() {
        let used = entry.metadata().and_then(|file| file.modified());
        if used.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            // Another test may have been quicker.
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}
