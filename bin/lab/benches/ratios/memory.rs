//! The peak of memory of the lab's judge and of the tests, on more and more cases that fail.

use crate::waits::{ECHO, shell};
use anyhow::{Result, ensure};
use std::process::{Command, Stdio};
use testkit::Scratch;
use wait4::Wait4;

/// In MB, of the largest process among the command and all that it starts.
fn peak(command: &mut Command, status: i32) -> Result<f64> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let end = command.spawn()?.wait4()?;
    let ending = end.status;
    ensure!(ending.code() == Some(status), "it ended with {ending}");
    Ok(end.rusage.maxrss as f64 / 1e6)
}

fn growth(what: &str, counts: &[usize], peak_on: impl Fn(usize) -> Result<f64>) -> Result<()> {
    let mut first = None;
    for &count in counts {
        let megabytes = peak_on(count)?;
        let ratio = megabytes / *first.get_or_insert(megabytes);
        println!("{what:<16}{count:>6} failing cases: {megabytes:.0} MB, {ratio:.2}x");
    }
    Ok(())
}

/// The program is noisy.
pub fn of_the_judge() -> Result<()> {
    growth("isaac-lab judge", &[1000, 10_000], |count| {
        let cases = Scratch::with(&[]);
        for number in 0..count {
            cases.write(format!("{number}.in"), "1\n1 1 1\n");
            cases.write(format!("{number}.out"), "1\n");
        }
        let arguments = "judge rpg --json --no-diagnosis --cases . -- sh -c";
        let mut judge = cases.command(env!("CARGO_BIN_EXE_isaac-lab"), arguments);
        peak(judge.arg("seq 30000; seq 30000 >&2"), 1)
    })
}

/// Each input, output and answer has 10 MB.
pub fn of_the_tests() -> Result<()> {
    let copy = Scratch::workspace();
    copy.add_problem("echo", ECHO);
    growth("cargo test", &[5, 20, 40], |count| {
        let script = format!(
            "mkdir -p cases/echo; for n in $(seq {count}); do
                yes 123456789 | head -c 10000000 >cases/echo/$n.in
                yes 987654321 | head -c 10000000 >cases/echo/$n.out
            done
            cargo test --test cases echo/ 2>&1 | grep 'fails {count} of its {count} cases'"
        );
        // The first run builds, and a compiler's peak would hide the harness's.
        peak(&mut shell(&copy, &script), 0)?;
        // With several threads, chance decides how many of their peaks fall together.
        let test = "cargo test --test cases echo/ -- --test-threads 1";
        peak(&mut shell(&copy, test), 101)
    })
}
