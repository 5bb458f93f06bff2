//! The command line: its arguments, and what each command calls.

mod args;
mod census;
mod explain;
mod find;
mod judge;
mod stress;
mod values;
mod verify;

use crate::report::terminal::{self, BAD};
use crate::report::trace::Trace;
use ::judge::run::signals::{self, Interrupted};
use ::judge::text::printable;
use args::Command;
use clap::Parser;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

const COULD_NOT_RUN: u8 = 2;

/// Whether what was checked has passed.
fn run(command: &Command) -> anyhow::Result<bool> {
    let judges = matches!(command, Command::Judge(_) | Command::Stress(_));
    signals::catch(Duration::from_secs(if judges { 2 } else { 0 }))?;
    match command {
        Command::Judge(args) => return judge::run(args),
        Command::Stress(args) => return stress::run(args),
        Command::Verify(args) => return verify::run(args),
        Command::Cases(args) => judge::export(args)?,
        Command::Explain(args) => return explain::run(args),
        Command::Trace(args) => terminal::show(&Trace::of(values::seed(&args.seed)?.0), args.json)?,
        Command::Find(args) => find::run(args)?,
        Command::Census(args) => census::run(args)?,
    }
    Ok(true)
}

pub fn main() -> ExitCode {
    let command = Command::parse();
    let error = match run(&command) {
        Ok(passed) => return ExitCode::from(u8::from(!passed)),
        Err(error) => error,
    };
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        // For these, success means "passed", which a run that was cut short must not claim.
        return match command {
            Command::Judge(_) | Command::Stress(_) | Command::Verify(_) => {
                ExitCode::from(signals::BROKEN_PIPE.exit_status())
            }
            _ => ExitCode::SUCCESS,
        };
    }
    let message = printable(&format!("{error:#}"));
    let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {message}");
    match error.downcast_ref::<Interrupted>() {
        Some(interruption) => ExitCode::from(interruption.exit_status()),
        None => ExitCode::from(COULD_NOT_RUN),
    }
}
