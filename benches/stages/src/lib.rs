//! The stages of one of our files, built as a judge builds it but as a library, and loaded into this
//! process. What each stage does is written in `drivers`.

use anyhow::{Context, Result};
use judge::trial::solution::Solution;
use libloading::Library;
use std::ffi::{CString, c_char, c_void};

pub const OF_ISAAC: &str = include_str!("../drivers/isaac.rs");
pub const PARSE_AND_SOLVE: &str = include_str!("../drivers/parse_and_solve.rs");

/// An edit moves the code that follows it. With each function on a cache line of its own, that
/// changes its speed far less.
const FLAGS: [&str; 5] = [
    "-Ccodegen-units=1",
    "-Cllvm-args=-align-all-functions=6",
    judge::build::LIBRARY,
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
    /// `stages` is one of the two texts above. The error is a `CompileError` if the file lacks what
    /// they call.
    pub fn load(solution: &Solution, stages: &str) -> Result<Stages> {
        let files = [
            ("lib.rs", include_str!("../drivers/lib.rs")),
            ("pasted.rs", &solution.source),
            ("stages.rs", stages),
        ];
        let path = solution.compiler.program(&files, &FLAGS);
        let path = path.context("its stages cannot be called as ours are")?;
        // SAFETY: the library is built from that root, whose functions have these types.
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
    ///
    /// The file must have got them all right in a process of its own: a crash is very fast, and a hang
    /// or an `exit` would end this program.
    pub fn job(
        &self,
        stage: &str,
        inputs: &[String],
    ) -> Result<impl Fn(usize, usize) -> Result<()> + use<'_>> {
        let (stage, inputs) = (CString::new(stage)?, CString::new(inputs.join("\x0C"))?);
        // SAFETY: both are C strings, and the job is one that this library has prepared.
        let job = unsafe { (self.prepare)(stage.as_ptr(), inputs.as_ptr()) };
        Ok(move |from: usize, count: usize| {
            unsafe { (self.work)(job, from, count) };
            Ok(())
        })
    }
}
