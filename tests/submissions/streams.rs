//! The submissions on streams that no case file can hold: endless, closed, full, or a terminal.

use crate::{SUBMISSIONS, Submission, common};
use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, Output, Stdio};

fn command(submission: &Submission) -> Command {
    common::command(common::binary(submission.name))
}

#[test]
fn endless_streams_are_refused() {
    for submission in SUBMISSIONS {
        let valid = submission.sample;
        for (head, unit) in [
            ("", "\0"),
            ("", "\n"),
            ("", "7"),
            ("", "\u{AC00}"),
            ("", valid),
            (valid, " "),
        ] {
            let case = format!("{} on {head:?} and then {unit:?} for ever", submission.name);
            let mut child = command(submission).stdin(Stdio::piped()).spawn().unwrap();
            let (mut stdin, block) = (child.stdin.take().unwrap(), unit.repeat(4096));
            let bytes_taken = common::in_time(&case, move || {
                stdin.write_all(head.as_bytes()).unwrap();
                let blocks = (0..10_000).take_while(|_| stdin.write_all(block.as_bytes()).is_ok());
                blocks.count() * block.len()
            });
            common::refusal(&common::finish(child), &case);
            assert!(bytes_taken < (submission.mebibytes + 1) << 20, "{case}");
        }
    }
}

#[test]
fn blanks_count_up_to_the_stated_limit() {
    for submission @ Submission {
        name, mebibytes, ..
    } in SUBMISSIONS
    {
        let mut input = submission.sample.as_bytes().to_vec();
        input.resize(mebibytes << 20, b' ');
        assert!(
            common::run(&mut command(submission), &input)
                .status
                .success(),
            "{name}"
        );
        input.push(b' ');
        let output = common::run(&mut command(submission), &input);
        let message = common::refusal(&output, name);
        assert!(
            message.contains(&format!("longer than {mebibytes} MiB")),
            "{name}: {message}"
        );
    }
}

/// The writing end of a pipe whose reader has gone. Another test's child may hold a copy of the
/// reader for an instant, so this waits until a write is refused.
fn closed_pipe() -> io::PipeWriter {
    let (_, mut writer) = io::pipe().unwrap();
    assert!(common::wait_until(common::DEADLINE, || writer
        .write(b".")
        .is_err()));
    writer
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    for submission @ Submission { name, sample, .. } in SUBMISSIONS {
        let output = common::run(command(submission).stdout(closed_pipe()), sample.as_bytes());
        assert!(
            output.status.success() && !common::text(&output.stderr).contains("error"),
            "{name}: {output:?}"
        );
        // A user's own `eprintln!` panics on a closed stderr. Our message does not.
        let has_debug_lines = !common::run(&mut command(submission), b"?")
            .stderr
            .starts_with(b"error: ");
        let output = common::run(command(submission).stderr(closed_pipe()), b"?");
        assert_eq!(
            output.status.code(),
            Some(if has_debug_lines { 101 } else { 1 }),
            "{name}"
        );
        let full = File::create("/dev/full").unwrap();
        let output = common::run(command(submission).stdout(full), sample.as_bytes());
        assert!(
            common::refusal(&output, name).contains("cannot write the output"),
            "{name}"
        );
    }
}

#[test]
fn unreadable_input_is_refused() {
    for submission @ Submission { name, .. } in SUBMISSIONS {
        let folder = File::open(common::root()).unwrap();
        let output = common::finish(command(submission).stdin(folder).spawn().unwrap());
        assert!(
            common::refusal(&output, name).contains("cannot read the input"),
            "{name}"
        );
    }
}

fn typed(submission: &Submission, text: String) -> Output {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let child = command(submission).stdin(terminal.slave).spawn().unwrap();
    let mut keyboard = File::from(terminal.master);
    keyboard.write_all(text.as_bytes()).unwrap();
    common::finish(child)
}

#[test]
fn at_a_terminal_one_ctrl_d_ends_an_empty_input() {
    for submission in SUBMISSIONS {
        common::refusal(&typed(submission, "\n\x04".into()), submission.name);
    }
}

/// The text after the input is typed but never entered, so a program that waits for more hangs.
#[test]
fn at_a_terminal_enter_is_enough() {
    for submission @ Submission { name, sample, .. } in SUBMISSIONS {
        let output = typed(submission, format!("\n \n{sample}more"));
        let answer = models::named(name).unwrap().answer(sample).unwrap();
        assert_eq!(common::text(&output.stdout), answer, "{name}");
        common::refusal(
            &typed(submission, format!("{} 1\n", sample.trim_end())),
            name,
        );
    }
}
