//! The judge on well and badly behaved programs.

use crate::{assert_refused, common, folder, json, lab, stdout};
use isaac_lab::problem::PROBLEMS;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

pub fn one_case() -> TempDir {
    folder(&[("a.in", "1\n1 1 1\n"), ("a.out", "1\n")])
}

/// Runs in the folder of cases, so a script can leave files there. Unless the flags set a time
/// limit, it is one that no busy machine breaks.
pub fn judge(cases: &TempDir, flags: &str, script: &str) -> Command {
    let limit = if flags.contains("--time-limit") {
        ""
    } else {
        "--time-limit 60"
    };
    let mut command = lab(&format!(
        "judge rpg --cases . --no-diagnosis {limit} {flags} -- sh -c"
    ));
    command.arg(script).current_dir(cases);
    command
}

fn is_alive(pid_file: &Path) -> bool {
    Path::new("/proc")
        .join(fs::read_to_string(pid_file).unwrap().trim())
        .exists()
}

#[test]
fn our_submissions_are_accepted() {
    for problem in PROBLEMS {
        let report = json(
            lab(&format!("judge {} --json --time-limit 30 --", problem.name))
                .arg(common::binary(problem.name)),
            0,
        );
        assert_eq!(report["verdict"], "AC", "{}", problem.name);
        let cases = report["cases"].as_array().unwrap();
        assert!(
            cases.len() >= 15
                && cases
                    .iter()
                    .all(|case| case["verdict"] == "AC" && case["memory_kb"].as_u64() > Some(0))
        );
    }
}

#[test]
fn each_behaviour_gets_its_verdict() {
    for (verdict, flags, script) in [
        ("AC", "", r"printf '1 \t\r\n\r\n\n'"),
        ("AC", "", "printf 1; echo debug >&2"),
        ("WA", "", "echo ' 1'"),
        ("WA", "", r"printf '\n1\n'"),
        ("WA", "", r"printf '1\n1\n'"),
        ("WA", "", r"printf '\377'"),
        ("WA", "", "true"),
        ("RE", "", "echo 1; exit 3"),
        ("RE", "", "kill -SEGV $$"),
        ("TLE", "--time-limit 0.1", "echo 1; sleep 600"),
        (
            "TLE",
            "--time-limit 0.1",
            "exec >&- 2>&-; while :; do :; done",
        ),
        ("OLE", "--time-limit 60", "yes"),
        ("OLE", "--time-limit 60", "yes >&2"),
        (
            "MLE",
            "--time-limit 60 --memory-limit 50",
            "exec tail /dev/zero",
        ),
        (
            "MLE",
            "--time-limit 60 --memory-limit 50",
            "setsid tail /dev/zero & sleep 600",
        ),
    ] {
        let report = json(
            &mut judge(&one_case(), &format!("--json {flags}"), script),
            i32::from(verdict != "AC"),
        );
        assert_eq!(
            (&report["verdict"], &report["cases"][0]["verdict"]),
            (&verdict.into(), &verdict.into()),
            "{script}"
        );
    }
}

#[test]
fn a_program_need_not_read_its_input() {
    let cases = folder(&[("big.in", &*"7 ".repeat(1 << 20)), ("big.ans", "1")]);
    assert_eq!(
        json(&mut judge(&cases, "--json", "echo 1"), 0)["verdict"],
        "AC"
    );
}

#[test]
fn children_are_ended_even_if_they_leave_the_group() {
    for (ending, status) in [("echo 1", 0), ("yes", 1)] {
        let cases = one_case();
        let script =
            format!("sleep 600 & echo $! > one; (setsid sleep 600 & echo $! > two); {ending}");
        stdout(&mut judge(&cases, "", &script), status);
        for child in ["one", "two"] {
            assert!(
                !is_alive(&cases.path().join(child)),
                "{child} after {ending}"
            );
        }
    }
}

#[test]
fn a_signal_ends_the_judge_and_the_whole_family() {
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let cases = one_case();
        let mut command = judge(
            &cases,
            "--time-limit 600",
            "setsid sleep 600 & echo $! > new; mv new pid; wait",
        );
        let judge = command.spawn().unwrap();
        assert!(
            common::wait_until(common::DEADLINE, || cases.path().join("pid").exists()),
            "it never began"
        );
        kill(Pid::from_raw(judge.id() as i32), signal).unwrap();
        assert_eq!(
            common::finish(judge).status.code(),
            Some(128 + signal as i32),
            "{signal}"
        );
        assert!(!is_alive(&cases.path().join("pid")), "{signal}");
    }
}

#[test]
fn children_that_the_judge_inherited_are_left_alone() {
    let cases = one_case();
    let script = r#"sleep 600 >&- 2>&- & echo $! > pid; exec "$0" judge rpg --time-limit 60 --cases . -- echo 1"#;
    stdout(
        common::command("sh")
            .args(["-c", script])
            .arg(crate::LAB)
            .current_dir(&cases),
        0,
    );
    let pid = fs::read_to_string(cases.path().join("pid")).unwrap();
    kill(Pid::from_raw(pid.trim().parse().unwrap()), Signal::SIGKILL).unwrap();
}

#[test]
fn arguments_reach_the_program_as_text() {
    let cases = folder(&[("sample/a.in", ""), ("sample/a.ans", "$(id) ; * --json\n")]);
    let report = json(
        lab("judge rpg --time-limit 60 --json --cases . -- echo")
            .args(["$(id) ; *", "--json"])
            .current_dir(&cases),
        0,
    );
    assert_eq!(report["cases"][0]["name"], "sample/a");
}

#[test]
fn the_report_shows_the_evidence() {
    let cases = folder(&[
        ("a.in", "1\n1 1 1\n"),
        ("a.out", "1\n"),
        ("b.in", "1\n2 2 2\n"),
        ("b.out", "0\n"),
        ("c.in", "2\n"),
        ("c.out", "5\n"),
    ]);
    let script = r"read n; [ $n = 1 ] || { printf 'no \033[2Jluck\n' >&2; exit 3; }; echo 1";
    let report = stdout(&mut judge(&cases, "", script), 1);
    let is_measured = |line: &&str| line.contains(" ms CPU");
    assert_eq!(
        report.lines().filter(is_measured).count(),
        3,
        "two failures and the slowest:\n{report}"
    );
    let rest: Vec<_> = report.lines().filter(|line| !is_measured(line)).collect();
    insta::assert_snapshot!(rest.join("\n"));
    let verbose = stdout(&mut judge(&cases, "--verbose", script), 1);
    assert_eq!(verbose.lines().filter(is_measured).count(), 4, "{verbose}");
}

/// Our submission, with its output passed through `sed`.
fn edited(problem: &str, flags: &str, edit: &str) -> String {
    let mut command = lab(&format!("judge {problem} --time-limit 60 {flags} -- sh -c"));
    command.arg(format!(r#""$0" | sed '{edit}'"#));
    stdout(command.arg(common::binary(problem)), 1)
}

#[test]
fn a_difference_fits_the_terminal_and_a_verdict_needs_no_map() {
    let map = edited(
        "isaac",
        "--no-diagnosis --case edges-all-four",
        "s/ B / b /",
    );
    assert!(map.contains(" b "), "{map}");
    assert!(map.lines().all(|line| line.len() <= 80), "{map}");
    let verdict = edited(
        "isaac",
        "--no-diagnosis --case n-20-clear",
        "s/CLEAR/GAME OVER/",
    );
    assert!(
        verdict.contains(">   1  CLEAR     GAME OVER\n") && !verdict.contains('#'),
        "{verdict}"
    );
}

#[test]
fn a_real_program_is_diagnosed() {
    let report = edited("rpg", "", "s/^0$/1/");
    assert!(
        report.contains("breaks rule `none-open`: If no quest is open"),
        "{report}"
    );
    assert!(
        report.contains("| isaac-lab explain rpg\n")
            && report.contains("it passes this near input"),
        "{report}"
    );
    let command = report.split("run it: ").nth(1).unwrap().lines().next();
    let again = stdout(common::command("sh").args(["-c", command.unwrap()]), 0);
    assert_eq!(again, "1\n");
}

#[test]
fn a_report_fits_one_screen_and_shows_one_pair_of_maps() {
    for (problem, edit) in [
        ("isaac", "s/ 3 / 4 /; s/CLEAR/GAME OVER/"),
        ("isaac", "s/|/!/"),
        ("maze-tower", "s/^...*$/7/"),
        ("rpg", "s/^3.$/1/"),
    ] {
        let report = edited(problem, "", edit);
        assert!(report.lines().count() <= 50, "{report}");
        assert_eq!(report.matches("difference:").count(), 1, "{report}");
    }
}

#[test]
fn a_crash_shows_its_error_and_the_programs_own_line() {
    for (stack, shown) in [
        (
            "Exception in thread \"main\" java.lang.IndexOutOfBoundsException: 7\n\
             \tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n\
             \tat Main.pull(Main.java:31)\n\tat Main.main(Main.java:9)\n",
            "IndexOutOfBoundsException: 7 (at Main.pull(Main.java:31))",
        ),
        (
            "Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n    f()\n  \
             File \"a.py\", line 3, in f\n    x[7]\nIndexError: out of range\n",
            "IndexError: out of range (File \"a.py\", line 3, in f)",
        ),
    ] {
        let error = isaac_lab::judge::stderr::uncaught_error(stack).unwrap();
        assert!(error.ends_with(shown), "{error}");
    }
}

#[test]
fn a_program_that_hangs_is_not_run_on_every_case() {
    let report = json(&mut lab("judge maze-tower --json -- sleep 600"), 1);
    let count = |key: &str| report[key].as_array().unwrap().len();
    assert!(count("cases") <= 5 && count("skipped") > 30, "{report}");
    assert_eq!(report["diagnosis"]["rules"][0]["id"], "time");
}

#[test]
fn a_program_that_logs_and_then_hangs_is_told_of_the_time() {
    let mut command = lab("judge rpg --json --time-limit 0.5 --case one-quest-open -- sh -c");
    let report = json(command.arg("yes | head -c 999999 >&2; sleep 600"), 1);
    assert_eq!(report["diagnosis"]["rules"][0]["id"], "time");
}

#[test]
fn what_the_judge_cannot_run_is_refused() {
    assert_refused(
        lab("judge rpg -- true").env("TMPDIR", "/no/such/folder"),
        "check TMPDIR",
    );
    assert_refused(
        &mut lab("judge rpg -- no-such-program"),
        "no such executable",
    );
    assert_refused(&mut lab("judge rpg -- ./Cargo.toml"), "not executable");
    assert_refused(&mut lab("judge rpg -- Cargo.toml"), "not on the PATH");
    assert_refused(lab("judge rpg --").arg("python3 a.py"), "do not quote");
    assert_refused(&mut lab("judge chess -- true"), "isaac, rpg, maze-tower");
    assert_refused(&mut lab("judge rpg"), "<COMMAND>");
    for limit in [
        "--time-limit 0",
        "--time-limit -1",
        "--time-limit nan",
        "--time-limit 1e300",
        "--memory-limit 0",
    ] {
        assert_refused(
            &mut lab(&format!("judge rpg {limit} -- true")),
            "invalid value",
        );
    }
    for (script, cause) in [
        ("echo 1\n", "no #! line"),
        ("#!/no/such/interpreter\n", "names \"/no/such/interpreter\""),
        (
            "#!/usr/bin/env no-such-python\n",
            "names \"no-such-python\"",
        ),
        ("#!/bin/sh\r\necho 1\r\n", "ends in CRLF"),
        ("\u{FEFF}#!/bin/sh\n", "a BOM stands before"),
    ] {
        let folder = folder(&[("script", script)]);
        let path = folder.path().join("script");
        fs::set_permissions(&path, Permissions::from_mode(0o755)).unwrap();
        assert_refused(lab("judge rpg --").arg(path), cause);
    }
}

#[test]
fn a_long_line_of_stderr_is_wrapped_and_keeps_its_end() {
    let script = "echo $(seq 1000 1030) out of bounds >&2; exit 1";
    let report = stdout(&mut judge(&one_case(), "", script), 1);
    assert!(report.contains("1030 out of bounds\n"), "{report}");
    assert!(report.lines().all(|line| line.len() <= 80), "{report}");
}

#[test]
fn characters_that_cannot_be_seen_are_shown_escaped() {
    for hidden in [
        '\u{200B}', '\u{202E}', '\u{2066}', '\u{AD}', '\u{FE0F}', '\u{3164}',
    ] {
        let report = stdout(&mut judge(&one_case(), "", &format!("echo 1{hidden}한")), 1);
        let shown = format!("1{}한", hidden.escape_unicode());
        assert!(
            report.contains(&shown) && !report.contains(hidden),
            "{report}"
        );
    }
}

#[test]
fn the_command_that_is_printed_runs_that_very_program() {
    let mut command = lab("judge rpg --case one-quest-open --time-limit 60 -- printf %s");
    let text = "a\tb e\u{301} '%d' \\n $(id)";
    let report = stdout(command.arg(text), 1);
    let line = report
        .split("run it: ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap();
    assert_eq!(stdout(common::command("sh").args(["-c", line]), 0), text);
}
