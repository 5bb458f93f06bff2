//! The submissions on streams that no case file can hold: endless, closed, full, or a terminal.

use crate::common;
use isaac::problem::{PROBLEMS, Problem};
use isaac::reference::nth_input;
use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, Output, Stdio};

fn command(problem: &Problem) -> Command {
    let mut command = Command::new(common::binary(problem.name));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn valid(problem: &Problem) -> String {
    nth_input(problem.model, 1, 5)
}

#[test]
fn endless_streams_are_refused() {
    for problem in PROBLEMS {
        let valid = valid(problem);
        for (head, unit) in [
            ("", "\0"),
            ("", "\n"),
            ("", "7"),
            ("", "\u{AC00}"),
            ("", &valid),
            (&valid, " "),
        ] {
            let mut child = command(problem).stdin(Stdio::piped()).spawn().unwrap();
            let (mut stdin, block) = (child.stdin.take().unwrap(), unit.repeat(4096));
            stdin.write_all(head.as_bytes()).unwrap();
            let blocks = (0..100_000)
                .take_while(|_| stdin.write_all(block.as_bytes()).is_ok())
                .count();
            drop(stdin);
            common::refusal(&child.wait_with_output().unwrap());
            assert!(
                blocks * block.len() < 5 << 20,
                "{} read {blocks} blocks of {unit:?}",
                problem.name
            );
        }
    }
}

#[test]
fn blanks_count_up_to_the_stated_limit() {
    for (name, megabytes) in [("isaac", 1), ("rpg", 4), ("maze-tower", 4)] {
        let problem = Problem::named(name).unwrap();
        let mut input = valid(problem).into_bytes();
        input.resize(megabytes << 20, b' ');
        assert!(common::run(&mut command(problem), &input).status.success());
        input.push(b' ');
        let output = common::run(&mut command(problem), &input);
        assert!(common::refusal(&output).contains(&format!("longer than {megabytes} MiB")));
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    for problem in PROBLEMS {
        let closed = || io::pipe().unwrap().1;
        let output = common::run(command(problem).stdout(closed()), valid(problem).as_bytes());
        assert_eq!(
            (output.status.code(), common::text(&output.stderr)),
            (Some(0), "")
        );
        assert_eq!(
            common::run(command(problem).stderr(closed()), b"?")
                .status
                .code(),
            Some(1)
        );
        let output = common::run(
            command(problem).stdout(File::create("/dev/full").unwrap()),
            valid(problem).as_bytes(),
        );
        assert!(common::refusal(&output).contains("cannot write the output"));
    }
}

#[test]
fn unreadable_input_is_refused() {
    for problem in PROBLEMS {
        let output = command(problem)
            .stdin(File::open(common::root()).unwrap())
            .output()
            .unwrap();
        assert!(common::refusal(&output).contains("cannot read the input"));
    }
}

/// The text after the input is typed but never entered, so a program that waits for more hangs.
#[test]
fn at_a_terminal_enter_is_enough() {
    let typed = |problem, text: String| -> Output {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let child = command(problem).stdin(terminal.slave).spawn().unwrap();
        let mut keyboard = File::from(terminal.master);
        keyboard.write_all(text.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    };
    for problem in PROBLEMS {
        let input = valid(problem);
        let output = typed(problem, format!("\n \n{input}more"));
        assert_eq!(
            common::text(&output.stdout),
            (problem.run)(input.as_bytes()).unwrap()
        );
        common::refusal(&typed(problem, format!("{} 1\n", input.trim_end())));
    }
}
