//! `cargo new-problem`: a problem's source file, its `[[bin]]`, its folder and its `problem.toml`.

mod companion;
mod create;
mod listen;
mod manifest;
mod page;

use anyhow::Result;
use clap::Parser;
use create::NewProblem;
use judge::run::signals;
use judge::{remark, say};
use std::process::ExitCode;
use std::time::Duration;

/// After Ctrl-C, a problem that is being written has this long to become whole.
const TIME_TO_FINISH: Duration = Duration::from_millis(300);

/// Sets up a problem from bin/template.rs. It overwrites no file.
#[derive(Parser)]
#[command(bin_name = "cargo new-problem", arg_required_else_help = true)]
struct Arguments {
    /// The name of its binary and of its folder in `cases`
    #[arg(required_unless_present = "listen")]
    name: Option<String>,
    /// One of the judges in cases/judges.toml
    #[arg(long)]
    judge: Option<String>,
    /// Take problems from the browser extension Competitive Companion, until Ctrl-C
    #[arg(long, conflicts_with_all = ["name", "judge"])]
    listen: bool,
    /// The port to listen on
    #[arg(long, conflicts_with = "name", default_value_t = listen::USUAL_PORT)]
    port: u16,
}

fn run(arguments: Arguments) -> Result<()> {
    signals::catch(TIME_TO_FINISH)?;
    let Some(name) = arguments.name else {
        return listen::until_ctrl_c(arguments.port);
    };
    let problem = NewProblem {
        judge: arguments.judge,
        ..NewProblem::default()
    };
    problem.create(&name)?;
    say!("made bin/{name}.rs and cases/{name}; put sample-1.in and sample-1.out there,");
    say!("and the statement's `time-limit` and `memory-limit` into its problem.toml");
    say!("test it: {}", create::test_command(&name));
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = run(Arguments::parse()) {
        remark!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
