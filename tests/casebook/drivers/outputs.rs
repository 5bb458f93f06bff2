//! For each input, the digest of what `run` returns. A zero byte ends each input.

use crate::digest::Digest;
use std::io;

pub fn main(inputs: &str, mut report: impl FnMut(u64) -> io::Result<()>) -> io::Result<()> {
    for input in inputs.split_terminator('\0') {
        let output = crate::pasted::run(input.as_bytes());
        report(Digest::of_output(&output.unwrap_or_default()).0)?;
    }
    Ok(())
}
