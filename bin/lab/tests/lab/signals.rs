//! No right program fails for the machine's reasons, and an interruption loses no verdict.

use crate::judge::{judge, one_case};
use crate::{common, folder, json, lab, stdout};
use nix::libc;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use seccompiler::{SeccompAction, SeccompCmpArgLen, SeccompCmpOp};
use seccompiler::{SeccompCondition, SeccompFilter, SeccompRule};
use serde_json::{Value, json};
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;
use tempfile::TempDir;

/// Starts the judge, and waits until the program has made the file `began`.
fn started(command: &mut Command, cases: &TempDir) -> Child {
    let judge = common::start(command, b"");
    let has_begun = || cases.path().join("began").exists();
    assert!(common::wait_until(common::DEADLINE, has_begun));
    judge
}

fn send(judge: &Child, signal: Signal) {
    kill(Pid::from_raw(judge.id() as i32), signal).unwrap();
}

#[test]
fn a_slow_first_start_is_run_again_and_told() {
    let script = "[ -e warm ] || { touch warm; sleep 600; }; echo 1";
    let report = json(&mut judge(&one_case(), "--json --time-limit 2", script), 0);
    assert_eq!(report["slow_start"], "a");
    let report = stdout(&mut judge(&one_case(), "--time-limit 2", script), 0);
    assert!(report.contains("not when it was run again: a"), "{report}");
}

#[test]
fn a_program_that_always_hangs_is_run_once_more_in_all() {
    let cases = folder(&[("a.in", ""), ("a.out", "1"), ("b.in", ""), ("b.out", "1")]);
    let script = "echo >> runs; sleep 600";
    let report = json(&mut judge(&cases, "--json --time-limit 1", script), 1);
    assert_eq!(report["slow_start"], Value::Null);
    assert_eq!(fs::read(cases.path().join("runs")).unwrap().len(), 3);
}

#[test]
fn time_spent_suspended_is_nobodys() {
    let cases = one_case();
    let script = "touch began; until [ -e go ]; do sleep 0.01; done; echo 1";
    let judge = started(&mut judge(&cases, "--json --time-limit 2", script), &cases);
    send(&judge, Signal::SIGSTOP);
    std::thread::sleep(Duration::from_millis(2100));
    fs::write(cases.path().join("go"), "").unwrap();
    send(&judge, Signal::SIGCONT);
    let report: Value = serde_json::from_slice(&common::finish(judge).stdout).unwrap();
    assert_eq!(report["verdict"], "AC");
    assert_eq!(report["slow_start"], Value::Null, "it was no time-out");
}

#[test]
fn under_nohup_a_hang_up_stays_ignored() {
    let cases = one_case();
    let mut command = common::command("nohup");
    command.arg(crate::LAB).current_dir(&cases);
    command.args("judge rpg --cases . --time-limit 60 -- sh -c".split(' '));
    command.arg("touch began; until [ -e go ]; do sleep 0.01; done; sleep 0.1; echo 1");
    let judge = started(&mut command, &cases);
    send(&judge, Signal::SIGHUP);
    fs::write(cases.path().join("go"), "").unwrap();
    assert_eq!(common::finish(judge).status.code(), Some(0));
}

#[test]
fn an_interrupted_judge_shows_the_verdicts_that_it_has() {
    for (flags, first_answer) in [("--json", "1"), ("--json", "2"), ("", "1")] {
        let cases = folder(&[
            ("a.in", "a"),
            ("a.out", first_answer),
            ("b.in", "b"),
            ("b.out", "1"),
        ]);
        let script = "grep -q b && touch began && sleep 600; echo 1";
        let judge = started(&mut judge(&cases, flags, script), &cases);
        send(&judge, Signal::SIGINT);
        let output = common::finish(judge);
        assert_eq!(output.status.code(), Some(130));
        let text = common::text(&output.stdout);
        if flags.is_empty() {
            assert!(text.contains("incomplete: interrupted"), "{text}");
            assert!(text.contains("\nno verdict: 1 of 2 cases passed"), "{text}");
            continue;
        }
        let report: Value = serde_json::from_str(text).unwrap();
        let verdict = (first_answer == "2").then_some("WA");
        assert_eq!(report["verdict"], json!(verdict));
        assert_eq!(report["cases"][0]["verdict"], verdict.unwrap_or("AC"));
        assert_eq!(report["skipped"], json!(["b"]));
        assert_eq!(report["incomplete"], true);
    }
}

#[test]
fn a_command_that_builds_or_wraps_is_told_what_to_do() {
    let cases = one_case();
    let cargo = cases.path().join("cargo");
    fs::write(&cargo, "#!/bin/sh\nsleep 600\n").unwrap();
    fs::set_permissions(&cargo, Permissions::from_mode(0o755)).unwrap();
    let report = |arguments: &str| {
        let mut command = lab(&format!("judge rpg --cases . --time-limit 0.2 {arguments}"));
        stdout(command.current_dir(&cases), 1).replace("\n  ", " ")
    };
    let built = report("-- ./cargo run --release");
    assert!(built.contains("build it first"), "{built}");
    assert!(!built.contains("breaks rule"), "{built}");
    assert!(report("-- ./cargo").contains("--language"));
    assert!(!report("--language c -- ./cargo").contains("--language"));
    assert!(!report("-- sleep 600").contains("--language"));
}

/// The kernel is made to refuse `prctl`, and any file opened within a folder, as those of `/proc` are.
#[test]
fn a_system_that_shows_less_gets_a_weaker_watch_and_one_warning() {
    let within_a_folder = SeccompCondition::new(
        0,
        SeccompCmpArgLen::Dword,
        SeccompCmpOp::Ne,
        u64::from(libc::AT_FDCWD.cast_unsigned()),
    );
    let within_a_folder = SeccompRule::new(vec![within_a_folder.unwrap()]).unwrap();
    for (call, rules, warning) in [
        (libc::SYS_prctl, vec![], "refuses a subreaper"),
        (
            libc::SYS_openat,
            vec![within_a_folder],
            "shows no peak of memory",
        ),
    ] {
        let refusal = SeccompAction::Errno(libc::EINVAL as u32);
        let machine = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(
            [(call, rules)].into(),
            SeccompAction::Allow,
            refusal,
            machine,
        );
        let filter: seccompiler::BpfProgram = filter.unwrap().try_into().unwrap();
        let mut command = lab("judge rpg --case none-open* --time-limit 60 --");
        let confine = move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other);
        // SAFETY: it makes two system calls, and allocates only if one fails.
        let output = crate::output(unsafe { command.args(["echo", "0"]).pre_exec(confine) });
        let stderr = common::text(&output.stderr);
        assert_eq!(output.status.code(), Some(0), "{stderr}");
        assert_eq!(stderr.matches(warning).count(), 1, "{stderr}");
    }
}

#[test]
fn a_hang_on_a_later_run_alone_is_not_forgiven() {
    let cases = folder(&[("a.in", ""), ("a.out", "1"), ("b.in", ""), ("b.out", "1")]);
    let script = "echo >> runs; [ $(wc -l < runs) = 2 ] && while :; do :; done; echo 1";
    let report = json(&mut judge(&cases, "--json --time-limit 2", script), 1);
    assert_eq!([&report["verdict"], &report["first_failure"]], ["TLE", "b"]);
}

/// Its state in `/proc`, where `T` is stopped.
fn is_stopped(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
        .unwrap()
        .contains(") T ")
}

#[test]
fn ctrl_z_stops_the_program_too_and_both_go_on() {
    let cases = one_case();
    let script = "setsid sleep 600 & echo $! > stray; sleep 600 & echo $! > child; touch began; \
        until [ -e go ]; do sleep 0.01; done; echo 1";
    let judge = started(&mut judge(&cases, "", script), &cases);
    let pids = ["stray", "child"].map(|name| fs::read_to_string(cases.path().join(name)).unwrap());
    let pids = [&pids[..], &[judge.id().to_string()]].concat();
    for (signal, stops) in [(Signal::SIGTSTP, true), (Signal::SIGCONT, false)] {
        send(&judge, signal);
        assert!(common::wait_until(common::DEADLINE, || pids
            .iter()
            .all(|pid| is_stopped(pid) == stops)));
    }
    fs::write(cases.path().join("go"), "").unwrap();
    assert_eq!(common::finish(judge).status.code(), Some(0));
}

#[test]
fn an_inherited_ignored_sigchld_does_no_harm() {
    let cases = one_case();
    let mut command = judge(&cases, "", "echo 1");
    let ignore = || {
        Ok(unsafe {
            nix::sys::signal::signal(Signal::SIGCHLD, nix::sys::signal::SigHandler::SigIgn)
        }
        .map(drop)?)
    };
    // SAFETY: it makes one system call.
    stdout(unsafe { command.pre_exec(ignore) }, 0);
}

#[test]
fn a_signal_ends_a_judge_whose_stdout_is_a_full_pipe() {
    use std::io::Read;
    let cases = folder(&[("a.in", &*"7".repeat(1 << 20)), ("a.out", "1")]);
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let mut judge = judge(&cases, "--json", "echo 2").spawn().unwrap();
        let mut unread = judge.stdout.take().unwrap();
        unread.read_exact(&mut [0]).unwrap();
        send(&judge, signal);
        assert!(!common::finish(judge).status.success());
    }
}

#[test]
fn ctrl_c_during_cases_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    let export = common::start(lab("cases isaac").arg(folder.path()), b"");
    let names = || {
        fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
    };
    let start = std::time::Instant::now();
    while names().count() == 0 {
        assert!(start.elapsed() < common::DEADLINE);
    }
    send(&export, Signal::SIGINT);
    common::finish(export);
    assert_eq!(names().filter(|name| name.starts_with('.')).count(), 0);
}
