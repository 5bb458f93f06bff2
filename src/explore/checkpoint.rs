//! A census in progress, on disk: one JSON object with a format name, a version and a checksum.

use super::census::Census;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::path::Path;

const FORMAT: &str = "isaac-lab census checkpoint";
const VERSION: u64 = 1;
/// A checkpoint of the whole range is a few kilobytes.
const MAX_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    /// Of the text of `census`, as it stands in the file.
    crc32: u32,
    census: Box<RawValue>,
}

/// The saved census of this range, or a new one if there is no such file. Nothing is written.
pub fn open(path: &Path, range: Range<u64>) -> Result<Census> {
    let read = || {
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Census::new(range)),
            metadata => metadata?,
        };
        ensure!(
            metadata.is_file() && metadata.len() <= MAX_BYTES,
            "it is not a checkpoint file"
        );
        let bytes = fs::read(path)?;
        let header: Header =
            serde_json::from_slice(&bytes).context("it is damaged, or not a checkpoint")?;
        ensure!(header.format == FORMAT, "it is not a checkpoint file");
        ensure!(
            header.version == VERSION,
            "it has format version {}, and this program reads {VERSION}",
            header.version
        );
        let file: File = serde_json::from_slice(&bytes).context("it is damaged")?;
        ensure!(
            crc32fast::hash(file.census.get().as_bytes()) == file.crc32,
            "it is damaged: the checksum is wrong"
        );
        let census: Census = serde_json::from_str(file.census.get()).context("it is damaged")?;
        if (census.start..census.end) != range {
            bail!(
                "it is for the range {}..{}, not {range:?}",
                census.start,
                census.end
            );
        }
        let counted = census
            .tally
            .by_n
            .iter()
            .map(|count| count.dungeons)
            .fold(census.tally.stuck.len() as u64, u64::saturating_add);
        ensure!(
            census.next <= census.end && census.next.checked_sub(census.start) == Some(counted),
            "it is damaged: the counts do not add up"
        );
        Ok(census)
    };
    read().with_context(|| format!("cannot resume from {path:?}, which is left as it is"))
}

/// Writes a new file beside the old one and renames it over it, so a kill leaves one or the other.
pub fn save(path: &Path, census: &Census) -> Result<()> {
    let write = || -> Result<()> {
        let census = serde_json::value::to_raw_value(census)?;
        let file = File {
            format: FORMAT.into(),
            version: VERSION,
            crc32: crc32fast::hash(census.get().as_bytes()),
            census,
        };
        // A link stays a link: its target is what gets replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))
            .map_err(|error| io::Error::from(error.kind()))?;
        new.write_all((serde_json::to_string(&file)? + "\n").as_bytes())?;
        new.as_file().sync_all()?;
        new.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write the checkpoint {path:?}"))
}
