//! The pasted files against answers that the reference models have written down. None of this needs
//! the lab. Each test that mounts it uses only a part.
#![allow(dead_code)]

pub mod claim;
pub use casebook::digest;
use models::numbered as generated;
pub mod slices;
pub mod stored;

use std::fs;
use std::path::{Path, PathBuf};

fn in_package(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(path: &str) -> Result<String, String> {
    fs::read_to_string(in_package(path)).map_err(|error| format!("cannot read {path}: {error}"))
}
