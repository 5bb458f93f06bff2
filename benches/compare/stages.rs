//! One version of one of our files, built as a library and loaded into this process.

use anyhow::Result;
use casebook::solution::Solution;
use casebook::{build, driver};
use libloading::Library;
use std::ffi::{CString, c_char, c_void};

/// An edit moves the code that follows it. With each function on a cache line of its own, that
/// changes its speed far less.
const FLAGS: [&str; 6] = [
    "-O",
    "-Ccodegen-units=1",
    "-Cllvm-args=-align-all-functions=6",
    "--crate-type=cdylib",
    "--cap-lints=allow",
    "--error-format=short",
];

pub struct Stages {
    prepare: unsafe extern "C" fn(*const c_char, *const c_char) -> *const c_void,
    work: unsafe extern "C" fn(*const c_void, usize, usize),
    /// The functions above live as long as this does.
    _library: Library,
}

impl Stages {
    pub fn load(solution: &Solution) -> Result<Stages> {
        let mut flags = FLAGS.to_vec();
        flags.extend((solution.problem.name == "isaac").then_some("--cfg=isaac"));
        let files = [("lib.rs", driver::STAGES), ("pasted.rs", &solution.source)];
        let path = build::program(&files, &flags)?;
        // SAFETY: the library is built from that driver, whose functions have these types.
        unsafe {
            let library = Library::new(path)?;
            Ok(Stages {
                prepare: *library.get(b"prepare")?,
                work: *library.get(b"work")?,
                _library: library,
            })
        }
    }

    /// The result does the stage's work on so many inputs, from a given one on.
    pub fn job(
        &self,
        stage: &str,
        inputs: &[String],
    ) -> Result<impl Fn(usize, usize) -> Result<()>> {
        let (stage, inputs) = (CString::new(stage)?, CString::new(inputs.join("\x0C"))?);
        // SAFETY: both are C strings, and the job is one that this library has prepared.
        let job = unsafe { (self.prepare)(stage.as_ptr(), inputs.as_ptr()) };
        Ok(move |from: usize, count: usize| {
            unsafe { (self.work)(job, from, count) };
            Ok(())
        })
    }
}
