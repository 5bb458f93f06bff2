//! An input, an output or an answer. It stays in a file, so a large one takes memory only while it
//! is looked at, and a program gets it without a copy.

use crate::files::temporary;
use crate::text;
use anyhow::{Context, Result, ensure};
use memmap2::Mmap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempPath;

#[derive(Clone, Debug)]
pub enum Data {
    Stored(PathBuf),
    /// It is removed with its last clone.
    Temporary(Arc<TempPath>),
}

impl Data {
    pub fn stored(path: &Path) -> Result<Data> {
        ensure!(path.exists(), "cannot find {path:?}");
        ensure!(path.is_file(), "{path:?} is not a regular file");
        Ok(Data::Stored(path.into()))
    }

    /// It is empty, and grows with what is written to the file.
    pub fn open_ended() -> Result<(Data, File)> {
        let (file, path) = temporary::file()?.into_parts();
        Ok((Data::Temporary(Arc::new(path)), file))
    }

    pub fn of(bytes: impl AsRef<[u8]>) -> Result<Data> {
        let (data, mut file) = Data::open_ended()?;
        let written = file.write_all(bytes.as_ref());
        written.with_context(temporary::complaint).map(|()| data)
    }

    /// As a judge would hold it, whatever editor saved it: UTF-8, and every line ended by LF.
    pub fn cleaned(&self) -> Result<Data> {
        if text::is_clean(&self.bytes()?) {
            Ok(self.clone())
        } else {
            Data::of(text::read(self.path())?)
        }
    }

    pub fn with_crlf(&self) -> Result<Data> {
        Data::of(text::with_crlf(&self.bytes()?))
    }

    pub fn path(&self) -> &Path {
        match self {
            Data::Stored(path) => path,
            Data::Temporary(path) => path,
        }
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.path().metadata().map_or(0, |file| file.len())
    }

    pub fn open(&self) -> Result<File> {
        File::open(self.path()).with_context(|| format!("cannot read {:?}", self.path()))
    }

    pub fn bytes(&self) -> Result<Mmap> {
        // SAFETY: whatever wrote the file has ended, and the map is held only for a moment's reading.
        let map = unsafe { Mmap::map(&self.open()?) };
        map.with_context(|| format!("cannot read {:?}", self.path()))
    }
}
