//! Writing a file whole or not at all: it is made under another name, and then renamed.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::NamedTempFile;

/// Longer chains of links are loops.
const MAX_LINKS: usize = 40;

/// No file is half written for as long as this is held.
pub(crate) fn hold_off() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It has the mode of any new file, and is removed when dropped.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = std::path::absolute(path)?.with_file_name("");
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(content)?;
    Ok(draft)
}

/// Overwrites no file, and makes none until all are written.
pub fn create_all(files: &[(PathBuf, &[u8])]) -> Result<()> {
    let _others_wait = hold_off();
    let mut drafts = Vec::new();
    for (path, content) in files {
        let draft = draft(path, content).with_context(|| format!("cannot write {path:?}"))?;
        drafts.push((draft.into_temp_path(), path));
    }
    for (draft, path) in drafts {
        let renamed = draft.persist_noclobber(path).map_err(|error| error.error);
        renamed.with_context(|| format!("cannot write {path:?}"))?;
    }
    Ok(())
}

/// A link is followed, even to nothing, and an old file's mode is kept.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    let follow = |path: &PathBuf| Some(path.with_file_name(path.read_link().ok()?));
    let links = std::iter::successors(Some(path.to_path_buf()), follow).take(MAX_LINKS);
    let path = links.last().unwrap_or_default();
    let _others_wait = hold_off();
    let draft = draft(&path, text.as_bytes())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path().persist(path)?)
}

/// Writes `stress-K.in`, with `stress-K.out` if there is an answer, for the first K that is free.
/// Returns the input's path, or that of an earlier copy of this very case.
pub fn save_case(folder: &Path, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    let is_free = |path: &Path| {
        let paths = ["in", "out", "ans"].map(|extension| path.with_extension(extension));
        paths.iter().all(|path| path.symlink_metadata().is_err())
    };
    let is_the_same = |path: &Path| {
        fs::read(path).is_ok_and(|saved| saved == input)
            && fs::read(path.with_extension("out")).ok().as_deref() == answer
    };
    let mut paths = (1..).map(|number| folder.join(format!("stress-{number}.in")));
    let path = paths
        .find(|path| is_free(path) || is_the_same(path))
        .context("no free name is left")?;
    if is_free(&path) {
        let mut files = Vec::from_iter(answer.map(|answer| (path.with_extension("out"), answer)));
        files.push((path.clone(), input));
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
        create_all(&files)?;
    }
    Ok(path)
}
