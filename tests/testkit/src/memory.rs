//! Peaks of memory, for the benchmarks of the harness and of the lab.

use anyhow::{Result, ensure};
use std::process::{Command, Stdio};
use wait4::Wait4;

/// In MB, of the largest process among the command and all that it starts.
pub fn peak(command: &mut Command, status: i32) -> Result<f64> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let end = command.spawn()?.wait4()?;
    let ending = end.status;
    ensure!(ending.code() == Some(status), "it ended with {ending}");
    Ok(end.rusage.maxrss as f64 / 1e6)
}

pub fn growth(what: &str, counts: &[usize], peak_on: impl Fn(usize) -> Result<f64>) -> Result<()> {
    let mut first = None;
    for &count in counts {
        let megabytes = peak_on(count)?;
        let ratio = megabytes / *first.get_or_insert(megabytes);
        println!("{what:<16}{count:>6} failing cases: {megabytes:.0} MB, {ratio:.2}x");
    }
    Ok(())
}
