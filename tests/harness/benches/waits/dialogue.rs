//! A long dialogue in the tests, against the same two programs joined by plain pipes.

use crate::run;
use anyhow::{Context, Result, ensure};
use judge::timing::turns;
use std::cell::RefCell;
use std::io;
use std::process::Command;
use testkit::Scratch;
use wait4::Wait4;

const SOLUTION: &str = r#"fn main() {
    for line in std::io::stdin().lines() { println!("{}", 2 * line.unwrap().parse::<u32>().unwrap()); }
}"#;
const INTERACTOR: &str = r#"fn main() {
    let mut replies = std::io::stdin().lines();
    for number in 0..200_000 {
        println!("{number}");
        assert_eq!(replies.next().unwrap().unwrap().parse(), Ok(2 * number));
    }
}"#;

/// Here and below, the solution's seconds on the processor.
fn by_plain_pipes(copy: &Scratch) -> Result<f64> {
    let ((is_asked, asks), (is_told, tells)) = (io::pipe()?, io::pipe()?);
    let mut interactor = Command::new(copy.path("interactor"))
        .stdin(is_asked)
        .stdout(tells)
        .spawn()?;
    let solution = Command::new(copy.path("talk"))
        .stdin(is_told)
        .stdout(asks)
        .spawn()?
        .wait4()?;
    ensure!(interactor.wait()?.success(), "the interactor rejects");
    Ok((solution.rusage.utime + solution.rusage.stime).as_secs_f64())
}

fn in_the_tests(copy: &Scratch) -> Result<f64> {
    let printed = run(copy, "cargo test --test cases talk/1")?;
    let time = printed
        .split_once("ok (")
        .and_then(|(_, rest)| rest.split(' ').next());
    Ok(time.context("no time is shown")?.parse::<f64>()? / 1000.0)
}

pub fn compare(copy: &Scratch) -> Result<()> {
    copy.add_problem("talk", SOLUTION);
    copy.write("cases/talk/interactor.rs", INTERACTOR);
    copy.write("cases/talk/problem.toml", "interactor = ['interactor.rs']");
    copy.write("cases/talk/1.in", "");
    run(
        copy,
        "rustc -O bin/talk.rs; rustc -O cases/talk/interactor.rs",
    )?;
    in_the_tests(copy)?;

    let times = RefCell::new([Vec::new(), Vec::new()]);
    let repeat = |side: usize, count: usize| {
        for _ in 0..count {
            let time = [by_plain_pipes, in_the_tests][side](copy)?;
            times.borrow_mut()[side].push(time);
        }
        Ok(())
    };
    let timing = turns::time(
        &|_, count| repeat(0, count),
        &|_, count| repeat(1, count),
        1,
    )?;
    let [plain, ours] = times.into_inner().map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    let (seconds, ratio) = (timing.seconds[1], timing.ratio.median);
    println!(
        "{:<32}{seconds:.2} s, {ratio:.2}x plain pipes",
        "a dialogue of 200,000 queries"
    );
    println!(
        "{:<32}{ours:.2} s, {:.2}x",
        "  the solution's time in it",
        ours / plain
    );
    Ok(())
}
