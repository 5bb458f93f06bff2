//! No signal loses a verdict or fails a right program, and no program is left running.

use super::{judge, one_case};
use crate::LAB;
use nix::sys::signal::Signal::{self, *};
use nix::sys::signal::{SigHandler, kill, signal};
use nix::unistd::Pid;
use serde_json::{Value, json};
use std::io::Read;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::{fs, thread, time::Duration};
use testkit::{Check, Scratch, finish, wait_until};

/// A right program, which answers once there is a file `go`.
const WAITS: &str = "touch began; until [ -e go ]; do sleep 0.01; done; echo 1";
/// Starts two children that would run on, of which one leaves the process group.
const BREEDS: &str = "sleep 600 & echo $! > pids; (setsid sleep 600 & echo $! >> pids)";

/// Starts the judge, and waits until the program has made the file `began`.
fn started(cases: &Scratch, mut command: Command) -> Child {
    let judge = command.spawn().unwrap();
    wait_until(|| cases.path("began").exists());
    judge
}

pub fn send(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

/// The state of each process in the file `pids`: `T` if it is stopped, and `-` if it is gone.
fn states(cases: &Scratch) -> String {
    let state = |pid: &str| {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        stat.rsplit_once(") ")?.1.chars().next()
    };
    let pids = cases.read("pids");
    pids.lines().map(|pid| state(pid).unwrap_or('-')).collect()
}

fn ignoring(ignored: Signal, mut command: Command) -> Command {
    // SAFETY: it makes one system call.
    unsafe { command.pre_exec(move || Ok(signal(ignored, SigHandler::SigIgn).map(drop)?)) };
    command
}

#[test]
fn a_signal_ends_the_judge_and_the_whole_family() {
    for signal in [SIGINT, SIGTERM] {
        let cases = one_case();
        let judge = started(&cases, judge(&cases, "", &format!("{BREEDS}; {WAITS}")));
        send(&judge, signal);
        finish(judge).exited(128 + signal as i32);
        assert_eq!(states(&cases), "--", "{signal}");
    }
}

#[test]
fn children_that_the_judge_inherited_are_left_alone() {
    let cases = one_case();
    let script = r#"sleep 600 >&- 2>&- & echo $! > .pids
        exec "$0" judge rpg --time-limit 60 --cases . -- echo 1"#;
    cases.command("sh", "-c").args([script, LAB]).exits(0);
    let pid = cases.read(".pids").trim().parse().unwrap();
    kill(Pid::from_raw(pid), SIGKILL).unwrap();
}

#[test]
fn time_spent_suspended_is_nobodys() {
    let cases = one_case();
    let judge = started(&cases, judge(&cases, "--time-limit 2", WAITS));
    send(&judge, SIGSTOP);
    thread::sleep(Duration::from_millis(2100));
    cases.write("go", "");
    send(&judge, SIGCONT);
    finish(judge).exited(0).lacks("timed out");
}

#[test]
fn ctrl_z_stops_the_program_too_and_both_go_on() {
    let cases = one_case();
    let judge = started(&cases, judge(&cases, "", &format!("{BREEDS}; {WAITS}")));
    cases.append("pids", &judge.id().to_string());
    send(&judge, SIGTSTP);
    wait_until(|| states(&cases) == "TTT");
    send(&judge, SIGCONT);
    wait_until(|| !states(&cases).contains(['T', '-']));
    cases.write("go", "");
    finish(judge).exited(0);
}

#[test]
fn under_nohup_a_hang_up_stays_ignored() {
    let (cases, script) = (one_case(), format!("{WAITS}; sleep 0.1"));
    let judge = started(&cases, ignoring(SIGHUP, judge(&cases, "", &script)));
    send(&judge, SIGHUP);
    cases.write("go", "");
    finish(judge).exited(0);
}

#[test]
fn an_inherited_ignored_sigchld_does_no_harm() {
    ignoring(SIGCHLD, judge(&one_case(), "", "echo 1")).exits(0);
}

#[test]
fn an_interrupted_judge_shows_the_verdicts_that_it_has() {
    let interrupted = |flags: &str, first_output: u8| {
        let cases = Scratch::with(&[("a.in", ""), ("a.out", "1"), ("b.in", "b"), ("b.out", "1")]);
        let script = format!("grep -q b && touch began && sleep 600; echo {first_output}");
        let judge = started(&cases, judge(&cases, flags, &script));
        send(&judge, SIGINT);
        finish(judge).exited(130)
    };
    let text = interrupted("", 1).says("incomplete: interrupted");
    text.says("\nno verdict: 1 of 2 cases passed");
    for (first_output, verdict) in [(1, None), (2, Some("WA"))] {
        let report: Value = interrupted("--json", first_output).stdout.parse().unwrap();
        assert_eq!(report["verdict"], json!(verdict));
        assert_eq!(report["cases"][0]["verdict"], verdict.unwrap_or("AC"));
        assert_eq!(report["skipped"], json!(["b"]));
        assert_eq!(report["incomplete"], true);
    }
}

#[test]
fn a_signal_ends_a_judge_whose_stdout_is_a_full_pipe() {
    let cases = Scratch::with(&[("a.in", &"7".repeat(1 << 20)), ("a.out", "1")]);
    for signal in [SIGINT, SIGTERM] {
        let mut judge = judge(&cases, "--json", "echo 2").spawn().unwrap();
        let mut unread = judge.stdout.take().unwrap();
        unread.read_exact(&mut [0]).unwrap();
        send(&judge, signal);
        assert_ne!(finish(judge).code, Some(0));
    }
}
