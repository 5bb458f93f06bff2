//! What Cargo and rustc have said of themselves, kept beside this program. To ask them each time
//! would add a tenth to the build of a small problem.

use crate::saving;
use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::PathBuf;
use std::{env, fs};

/// `causes` gives all that the answer depends on. The tool is asked again when any of it has changed.
pub fn answer<T: Serialize + DeserializeOwned, C: Hash>(
    causes: impl Fn() -> Result<C>,
    ask: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let program = env::current_exe()?;
    let built = program.metadata().and_then(|file| file.modified()).ok();
    let place = || -> Result<PathBuf> {
        let causes = (causes()?, built);
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(causes);
        Ok(program.with_extension(format!("{key:016x}.json")))
    };
    let path = place()?;
    if let Ok(kept) = serde_json::from_slice(&fs::read(&path).unwrap_or_default()) {
        return Ok(kept);
    }
    let answer = ask()?;
    // After a change meanwhile, it may be the answer to either state. If it is not kept, only time is lost.
    if place()? == path {
        let _ = saving::replace(&path, &serde_json::to_string(&answer)?);
    }
    Ok(answer)
}
