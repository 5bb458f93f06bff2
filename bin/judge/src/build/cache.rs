//! Built programs, each kept under a hash of all that went into it. So none is built twice, and none
//! ever stands for other code.

use crate::files::room;
use crate::problem;
use anyhow::{Context, Result};
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use tempfile::TempPath;

const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);

/// `build` is given an empty folder, and the path in it that the program must get.
pub fn program(
    ingredients: impl Hash,
    build: impl FnOnce(&Path, &Path) -> Result<()>,
) -> Result<PathBuf> {
    let store = problem::scratch()?.join("built");
    enter(&store).with_context(|| format!("cannot use {store:?}"))?;
    let mut hasher = DefaultHasher::new();
    ingredients.hash(&mut hasher);
    let home = store.join(format!("{:016x}", hasher.finish()));
    let name = format!("main{EXE_SUFFIX}");
    let path = home.join(&name);
    if !path.exists() {
        let folder = tempfile::tempdir_in(&store)?;
        let fresh = folder.path().join(name);
        if let Err(error) = build(folder.path(), &fresh) {
            return room::check_after_a_failed_build(&store).and(Err(error));
        }
        fs::create_dir_all(&home).with_context(|| format!("cannot make {home:?}"))?;
        // Windows and macOS look beside a program for the lines of its backtrace.
        for lines in ["main.pdb", "main.dSYM"] {
            let _ = fs::rename(folder.path().join(lines), home.join(lines));
        }
        // Another build of the same may have been quicker, and its program may be running.
        if let Err(lost) = TempPath::try_from_path(fresh)?.persist_noclobber(&path)
            && !path.exists()
        {
            return Err(lost.error).with_context(|| format!("cannot write {path:?}"));
        }
    }
    Ok(path)
}

/// Every process shares a lock on the store from its first use of it to its own end. Old programs
/// are removed only by one that finds no other there, before it has used any.
fn enter(store: &Path) -> io::Result<()> {
    static LOCK: Mutex<Option<File>> = Mutex::new(None);
    let mut held = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    if held.is_none() {
        fs::create_dir_all(store)?;
        let mut options = File::options();
        let options = options.read(true).write(true).create(true).truncate(false);
        let open = || options.open(store.with_extension("lock"));
        let sole_use = open()?;
        // Where there are no locks, nothing is ever removed.
        if sole_use.try_lock().is_ok() {
            remove_old_programs(store)?;
        }
        drop(sole_use);
        let lock = open()?;
        let _ = lock.lock_shared();
        *held = Some(lock);
    }
    Ok(())
}

fn remove_old_programs(store: &Path) -> io::Result<()> {
    for entry in fs::read_dir(store)?.flatten() {
        let built = entry.metadata().and_then(|file| file.modified());
        if built.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}
