//! The submissions on streams that no case file can hold: endless, closed, full, or a terminal.

use crate::{SUBMISSIONS, Submission};
use std::fs::File;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use testkit::{Check, Ran, finish, in_time, wait_until};

fn command(submission: &Submission) -> Command {
    testkit::command(testkit::binary(submission.name), "")
}

/// Exit status 1, no output, and a last line on stderr that names the cause. Debug lines may come
/// before it.
#[track_caller]
fn assert_refused(ran: Ran, cause: &str) {
    let message = ran.stderr.lines().last().unwrap_or("");
    let is_named = message.starts_with("error: ") && message.contains(cause);
    ran.check(is_named && ran.stdout.is_empty(), "it is not refused");
    ran.exited(1);
}

#[test]
fn endless_streams_are_refused() {
    for submission in SUBMISSIONS {
        let valid = submission.sample;
        let endless = ["\0", "\n", "7", "\u{AC00}", valid].map(|unit| ("", unit));
        for (head, unit) in endless.into_iter().chain([(valid, " ")]) {
            let case = format!("{} on {head:?} and then {unit:?} for ever", submission.name);
            let mut child = command(submission).stdin(Stdio::piped()).spawn().unwrap();
            let (mut stdin, block) = (child.stdin.take().unwrap(), unit.repeat(4096));
            let bytes_taken = in_time(&case, move || {
                stdin.write_all(head.as_bytes()).unwrap();
                let blocks = (0..10_000).take_while(|_| stdin.write_all(block.as_bytes()).is_ok());
                blocks.count() * block.len()
            });
            assert!(bytes_taken < (submission.mebibytes + 1) << 20, "{case}");
            assert_refused(finish(child), "");
        }
    }
}

#[test]
fn blanks_count_up_to_the_stated_limit() {
    for submission in SUBMISSIONS {
        let mut input = submission.sample.as_bytes().to_vec();
        input.resize(submission.mebibytes << 20, b' ');
        command(submission).input(&input).exits(0);
        input.push(b' ');
        let cause = format!("longer than {} MiB", submission.mebibytes);
        assert_refused(command(submission).input(input).ran(), &cause);
    }
}

/// The writing end of a pipe whose reader has gone. Another test's child may hold a copy of the
/// reader for an instant, so this waits until a write is refused.
fn closed_pipe() -> io::PipeWriter {
    let (_, mut writer) = io::pipe().unwrap();
    wait_until(|| writer.write(b".").is_err());
    writer
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    for submission in SUBMISSIONS {
        let valid = |out: Stdio| {
            command(submission)
                .input(submission.sample)
                .stdout(out)
                .ran()
        };
        valid(closed_pipe().into()).exited(0).lacks("error");
        let full = File::create("/dev/full").unwrap();
        assert_refused(valid(full.into()), "cannot write the output");

        // A user's own `eprintln!` panics on a closed stderr. Our message does not.
        let invalid = |errors: Stdio| command(submission).input("?").stderr(errors).ran();
        let has_debug_lines = !invalid(Stdio::piped()).stderr.starts_with("error: ");
        invalid(closed_pipe().into()).exited(if has_debug_lines { 101 } else { 1 });
    }
}

#[test]
fn unreadable_input_is_refused() {
    for submission in SUBMISSIONS {
        let ran = command(submission).stdin(File::open(".").unwrap()).ran();
        assert_refused(ran, "cannot read the input");
    }
}

fn typed(submission: &Submission, text: String) -> Ran {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let child = command(submission).stdin(terminal.slave).spawn().unwrap();
    let mut keyboard = File::from(terminal.master);
    keyboard.write_all(text.as_bytes()).unwrap();
    finish(child)
}

#[test]
fn at_a_terminal_one_ctrl_d_ends_an_empty_input() {
    for submission in SUBMISSIONS {
        assert_refused(typed(submission, "\n\x04".into()), "");
    }
}

/// The text after the input is typed but never entered, so a program that waits for more hangs.
#[test]
fn at_a_terminal_enter_is_enough() {
    for submission @ Submission { name, sample, .. } in SUBMISSIONS {
        let ran = typed(submission, format!("\n \n{sample}more"));
        assert_eq!(
            Some(ran.stdout),
            models::named(name).unwrap().answer(sample)
        );
        assert_refused(typed(submission, format!("{} 1\n", sample.trim_end())), "");
    }
}
