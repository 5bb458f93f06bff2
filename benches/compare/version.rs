//! One version of the pasted files: found, built with bare `rustc -O`, and loaded into this process.

use crate::side::{Job, SEPARATOR};
use anyhow::{Context, Result, ensure};
use libloading::Library;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::{CString, c_char};
use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};
use tempfile::TempDir;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");
/// Each module, and the file that it is.
const FILES: [(&str, &str); 3] = [
    ("isaac", "src/main.rs"),
    ("rpg", "bin/rpg.rs"),
    ("maze_tower", "bin/maze_tower.rs"),
];
const ROOT: &str = "mod isaac; mod maze_tower; mod rpg; mod side;";
/// An edit moves the code that follows it. With each function on a cache line of its own, that
/// changes its speed far less.
const FLAGS: &str = "--edition 2024 -O -C codegen-units=1 -C llvm-args=-align-all-functions=6 \
    --crate-type cdylib --cap-lints allow --error-format short lib.rs";

fn git(arguments: &[&str]) -> Result<Output> {
    let mut git = Command::new("git");
    let output = git.args(arguments).current_dir(PACKAGE).output();
    output.context("cannot run git")
}

/// The texts of `FILES`.
pub struct Sources(Vec<Vec<u8>>);

impl Sources {
    pub fn working() -> Result<Sources> {
        let read = |(_, file): &(&str, &str)| fs::read(Path::new(PACKAGE).join(file));
        Ok(Sources(FILES.iter().map(read).collect::<Result<_, _>>()?))
    }

    pub fn of_revision(revision: &str) -> Result<Sources> {
        ensure!(
            git(&["rev-parse", "--git-dir"])?.status.success(),
            "this package is in no git repository, so there is no revision to compare with; \
             run `git init` and commit before you edit"
        );
        let commit = format!("{revision}^{{commit}}");
        let found = git(&["rev-parse", "--verify", "--end-of-options", &commit])?;
        ensure!(found.status.success(), "git knows no revision {revision:?}");
        let commit = String::from_utf8(found.stdout)?;
        let read = |(_, file): &(&str, &str)| {
            let shown = git(&["show", &format!("{}:./{file}", commit.trim())])?;
            ensure!(shown.status.success(), "{revision:?} has no {file}");
            Ok(shown.stdout)
        };
        Ok(Sources(FILES.iter().map(read).collect::<Result<_>>()?))
    }
}

pub struct Version {
    answer: unsafe extern "C" fn(*const c_char, *const c_char) -> u64,
    prepare: unsafe extern "C" fn(*const c_char, *const c_char) -> &'static Job,
    work: extern "C" fn(&Job, usize, usize),
    /// The functions above live as long as this does. It is closed before its folder is removed.
    _library: Library,
    _folder: TempDir,
}

impl Version {
    pub fn build(sources: &Sources) -> Result<Version> {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        for ((module, _), text) in FILES.iter().zip(&sources.0) {
            fs::write(folder.path().join(format!("{module}.rs")), text)?;
        }
        fs::write(folder.path().join("side.rs"), include_str!("side.rs"))?;
        fs::write(folder.path().join("lib.rs"), ROOT)?;
        let path = folder.path().join(format!("{DLL_PREFIX}side{DLL_SUFFIX}"));
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(FLAGS.split_whitespace()).arg("-o").arg(&path);
        let built = rustc.current_dir(&folder).output();
        let built = built.context("cannot run rustc")?;
        let errors = String::from_utf8_lossy(&built.stderr);
        let first_error = errors.lines().next().unwrap_or_default();
        ensure!(built.status.success(), "{first_error}");

        // SAFETY: the library was just built from side.rs, whose functions have these types.
        unsafe {
            let library = Library::new(&path)?;
            Ok(Version {
                answer: *library.get(b"answer")?,
                prepare: *library.get(b"prepare")?,
                work: *library.get(b"work")?,
                _library: library,
                _folder: folder,
            })
        }
    }

    pub fn answer(&self, stage: &str, input: &str) -> Result<u64> {
        let (stage, input) = (CString::new(stage)?, CString::new(input)?);
        // SAFETY: both are C strings.
        Ok(unsafe { (self.answer)(stage.as_ptr(), input.as_ptr()) })
    }

    /// The result does the stage's work on so many inputs, from a given one on.
    pub fn job(&self, stage: &str, inputs: &[String]) -> Result<impl Fn(usize, usize)> {
        let inputs = inputs.join(&SEPARATOR.to_string());
        let (stage, inputs) = (CString::new(stage)?, CString::new(inputs)?);
        // SAFETY: both are C strings.
        let job = unsafe { (self.prepare)(stage.as_ptr(), inputs.as_ptr()) };
        Ok(move |from, count| (self.work)(job, from, count))
    }
}
