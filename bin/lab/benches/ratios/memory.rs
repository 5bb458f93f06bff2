//! The judge's own peak of memory, on more and more cases that fail noisily.

use anyhow::{Result, ensure};
use std::fs;
use std::process::{Command, Stdio};
use wait4::Wait4;

pub fn of_the_judge() -> Result<()> {
    let mut first = None;
    for count in [1000, 10_000] {
        let cases = tempfile::tempdir()?;
        for number in 0..count {
            fs::write(cases.path().join(format!("{number}.in")), "1\n1 1 1\n")?;
            fs::write(cases.path().join(format!("{number}.out")), "1\n")?;
        }
        let mut judge = Command::new(env!("CARGO_BIN_EXE_isaac-lab"));
        judge.args("judge rpg --json --no-diagnosis --cases . -- sh -c".split(' '));
        judge.arg("seq 30000; seq 30000 >&2").current_dir(&cases);
        let end = judge.stdout(Stdio::null()).spawn()?.wait4()?;
        let status = end.status;
        ensure!(status.code() == Some(1), "the judge ended with {status}");
        let megabytes = end.rusage.maxrss as f64 / 1e6;
        let ratio = megabytes / *first.get_or_insert(megabytes);
        println!("{count:>6} failing cases: {megabytes:.0} MB, {ratio:.2}x");
    }
    Ok(())
}
