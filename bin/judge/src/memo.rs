//! What Cargo and rustc have said of themselves, kept beside this program. To ask them each time
//! would add a tenth to the build of a small problem.

use crate::saving;
use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::{env, fs};

/// `causes` is all that the answer depends on. The tool is asked again when any of it has changed.
pub fn answer<T: Serialize + DeserializeOwned>(
    causes: impl Hash,
    ask: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(causes);
    let path = env::current_exe()?.with_extension(format!("{key:016x}.json"));
    if let Ok(kept) = serde_json::from_slice(&fs::read(&path).unwrap_or_default()) {
        return Ok(kept);
    }
    let answer = ask()?;
    // If it cannot be kept, only time is lost.
    let _ = saving::replace(&path, &serde_json::to_string(&answer)?);
    Ok(answer)
}
