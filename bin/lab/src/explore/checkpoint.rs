//! A sweep in progress, on disk: one JSON object with a format name, a version and a checksum.

use anyhow::{Context, Result, bail, ensure};
use judge::files::saving;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

const VERSION: u64 = 1;
/// A checkpoint of the whole range is a few kilobytes.
const MAX_BYTES: u64 = 1 << 20;

/// Work that is done a step at a time, and can be saved between steps.
pub trait Resumable: Serialize + DeserializeOwned {
    /// Its key in the file, and a part of the format's name.
    const NAME: &str;

    /// How many seeds are left.
    fn remaining(&self) -> u64;

    /// Does about a second of the work, on rayon's threads.
    fn advance(&mut self);

    /// Refuses saved work that is unsound, or is not the work that is `wanted`.
    fn check(&self, wanted: &Self) -> Result<()>;
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
    /// Of the text of the work, as it stands in the file.
    crc32: Option<u32>,
}

fn format_of<Work: Resumable>() -> String {
    format!("isaac-lab {} checkpoint", Work::NAME)
}

/// Finishes the work, saving it in the file after each step. Work that is finished writes nothing.
pub(crate) fn finish<Work: Resumable>(
    work: &mut Work,
    file: Option<&Path>,
    mut progress: impl FnMut(u64, &Work) -> Result<()>,
) -> Result<()> {
    let save = |work: &Work| file.map_or(Ok(()), |path| save(path, work));
    // A path that cannot be written fails before any work is done.
    if work.remaining() > 0 || file.is_some_and(|path| !path.exists()) {
        save(work)?;
    }
    while work.remaining() > 0 {
        let before = work.remaining();
        work.advance();
        save(work)?;
        progress(before - work.remaining(), work)?;
    }
    Ok(())
}

/// What is saved of this work, or the work itself if there is no such file. Nothing is written.
pub(crate) fn open<Work: Resumable>(file: Option<&Path>, wanted: Work) -> Result<Work> {
    let Some(path) = file else { return Ok(wanted) };
    let saved = read(path, &wanted);
    let saved =
        saved.with_context(|| format!("cannot resume from {path:?}, which is left as it is"));
    Ok(saved?.unwrap_or(wanted))
}

fn read<Work: Resumable>(path: &Path, wanted: &Work) -> Result<Option<Work>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        metadata => metadata?,
    };
    let is_plausible = metadata.is_file() && metadata.len() <= MAX_BYTES;
    ensure!(is_plausible, "it is not a checkpoint file");
    let bytes = fs::read(path)?;
    let header = serde_json::from_slice(&bytes).context("it is damaged, or not a checkpoint");
    let (header, name): (Header, &str) = (header?, Work::NAME);
    if header.format != format_of::<Work>() {
        bail!("it is not a checkpoint file of `{name}`");
    } else if header.version != VERSION {
        bail!("it has format version {}, not {VERSION}", header.version);
    }
    let fields: HashMap<String, &RawValue> = serde_json::from_slice(&bytes)?;
    let text = fields.get(name).context("it is damaged")?.get();
    let is_whole = header.crc32 == Some(crc32fast::hash(text.as_bytes()));
    ensure!(is_whole, "it is damaged: the checksum is wrong");
    let saved: Work = serde_json::from_str(text).context("it is damaged")?;
    saved.check(wanted)?;
    Ok(Some(saved))
}

fn save<Work: Resumable>(path: &Path, work: &Work) -> Result<()> {
    let (format, name) = (format_of::<Work>(), Work::NAME);
    let work = serde_json::to_string(work)?;
    let crc32 = crc32fast::hash(work.as_bytes());
    let text =
        format!(r#"{{"format":"{format}","version":{VERSION},"crc32":{crc32},"{name}":{work}}}"#);
    saving::replace(path, &(text + "\n"))
        .with_context(|| format!("cannot write the checkpoint {path:?}"))
}
