//! `isaac-lab`: arguments and printing only. The work is in the library's `judge` and `explore`.

mod args;
mod census;
mod explain;
mod find;
mod judge;
mod report;
mod stress;
mod terminal;
mod trace;

use args::Command;
use clap::Parser;
use isaac::judge::Interrupted;
use std::io::{self, Write};
use std::process::ExitCode;
use terminal::BAD;

/// What a shell reports for a program that a closed pipe ended.
const PIPE_CLOSED: u8 = 141;

fn main() -> ExitCode {
    let command = Command::parse();
    // For these, success means "passed", which a run that was cut short must not claim.
    let gives_a_verdict = matches!(
        command,
        Command::Judge(_) | Command::Stress(_) | Command::Verify(_)
    );
    let passed = match command {
        Command::Judge(args) => judge::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Explain(args) => explain::run(&args).map(|()| true),
        Command::Trace(args) => trace::run(&args).map(|()| true),
        Command::Find(args) => find::find(&args).map(|()| true),
        Command::Census(args) => census::run(&args).map(|()| true),
        Command::Verify(args) => find::verify(&args),
    };
    ExitCode::from(match passed {
        Ok(passed) => u8::from(!passed),
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            if gives_a_verdict {
                PIPE_CLOSED
            } else {
                0
            }
        }
        Err(error) => {
            let _ = writeln!(
                anstream::stderr(),
                "{BAD}error:{BAD:#} {}",
                terminal::printable(&format!("{error:#}"))
            );
            error
                .downcast_ref::<Interrupted>()
                .map_or(2, |signal| 128 + signal.0 as u8)
        }
    })
}
