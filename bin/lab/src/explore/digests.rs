//! The file of `verify --digests`: the model's digest of each slice of the seeds. It says nothing on
//! how the submission fared, so a run is resumed from a checkpoint beside it.

use anyhow::{Context, Error, Result, ensure};
use judge::files::saving;
use judge::text;
use models::digest::{self, Digest};
use std::path::Path;

/// Adds the digests that the file lacks, once those that it has are seen to be right.
pub fn write(file: &Path, digests: &[u64]) -> Result<()> {
    let write = || -> Result<()> {
        let old = file.exists().then(|| text::read(file)).transpose()?;
        let old = digest::parse(&String::from_utf8_lossy(&old.unwrap_or_default()));
        let old = old.map_err(Error::msg)?;
        for (slice, (found, &right)) in old.iter().zip(digests).enumerate() {
            let is_right = found.0 == right;
            ensure!(is_right, "its digest of slice {slice} is not the model's");
        }
        if old.len() < digests.len() {
            saving::replace(file, &digest::file(digests.iter().copied().map(Digest)))?;
        }
        Ok(())
    };
    write().with_context(|| format!("cannot add to {file:?}, which is left as it is"))
}
