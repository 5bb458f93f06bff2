//! On a full disk a program crashes or loses its output, and a compiler fails. Neither is the
//! program's fault.

use anyhow::{Result, anyhow, ensure};
use std::env;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// More than a block of any disk.
const SOME_BYTES: usize = 8 << 10;
/// A compiler that fails removes what it has written, and so leaves about this much room.
const BYTES_OF_A_BUILD: usize = 16 << 20;

fn try_to_add(mut file: &File, bytes: usize) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    let added = file.write_all(&vec![0; bytes]);
    file.set_len(length).and(added)
}

fn complaint(folder: &Path) -> anyhow::Error {
    anyhow!("cannot write in {folder:?}: the disk is full")
}

/// For the streams of a run that began at `start`. Another run may have filled the disk meanwhile,
/// and made room again.
pub fn check_after_a_run(streams: &[File], start: Instant) -> Result<()> {
    static LAST_FULL: Mutex<Option<Instant>> = Mutex::new(None);
    let mut last_full = LAST_FULL.lock().unwrap_or_else(PoisonError::into_inner);
    if streams
        .iter()
        .any(|file| try_to_add(file, SOME_BYTES).is_err())
    {
        *last_full = Some(Instant::now());
    }
    ensure!(
        last_full.is_none_or(|time| time < start),
        complaint(&env::temp_dir())
    );
    Ok(())
}

pub fn check_after_a_failed_build(folder: &Path) -> Result<()> {
    let added = tempfile::tempfile_in(folder).and_then(|file| try_to_add(&file, BYTES_OF_A_BUILD));
    added.map_err(|_| complaint(folder))
}
