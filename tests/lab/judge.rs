//! The judge on well and badly behaved programs.

use crate::{assert_refused, common, json, lab, stdout};
use isaac::problem::PROBLEMS;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{thread, time::Duration};
use tempfile::TempDir;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn one_case() -> TempDir {
    folder(&[("a.in", "1\n1 1 1\n"), ("a.out", "1\n")])
}

/// Runs in the folder of cases, so a script can leave files there.
fn judge(cases: &TempDir, flags: &str, script: &str) -> Command {
    let mut command = lab(&format!("judge rpg --cases . {flags} -- sh -c"));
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
        assert_eq!(report["verdict"], "AC");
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
    let cases = folder(&[("big.in", &"7 ".repeat(1 << 20)), ("big.ans", "1")]);
    assert_eq!(
        json(&mut judge(&cases, "--json", "echo 1"), 0)["verdict"],
        "AC"
    );
}

#[test]
fn children_are_ended_even_if_they_leave_the_group() {
    for (ending, status) in [("echo 1", 0), ("sleep 600", 1)] {
        let cases = one_case();
        let script =
            format!("sleep 600 & echo $! > one; (setsid sleep 600 & echo $! > two); {ending}");
        stdout(&mut judge(&cases, "--time-limit 1", &script), status);
        assert!(!is_alive(&cases.path().join("one")) && !is_alive(&cases.path().join("two")));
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
        let mut judge = command.stderr(Stdio::null()).spawn().unwrap();
        while !cases.path().join("pid").exists() {
            thread::sleep(Duration::from_millis(5));
        }
        kill(Pid::from_raw(judge.id() as i32), signal).unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(128 + signal as i32));
        assert!(!is_alive(&cases.path().join("pid")));
    }
}

#[test]
fn children_that_the_judge_inherited_are_left_alone() {
    let cases = one_case();
    let script = r#"sleep 600 >&- 2>&- & echo $! > pid; exec "$0" judge rpg --cases . -- echo 1"#;
    stdout(
        Command::new("sh")
            .args(["-c", script])
            .arg(common::binary("isaac-lab"))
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
        lab("judge rpg --json --cases . -- echo")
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
    insta::with_settings!({filters => vec![(r" +\d+ ms +[\d.]+ MB", " [time, memory]"), (r"slowest: .*", "slowest: [case]")]}, {
        insta::assert_snapshot!(report);
    });
}

#[test]
fn a_real_program_is_diagnosed() {
    let report = stdout(
        lab("judge rpg --time-limit 30 -- sh -c")
            .arg(r#""$0" | sed 's/^0$/1/'"#)
            .arg(common::binary("rpg")),
        1,
    );
    assert!(
        report.contains("matches: some quest is assumed to be open at the start; the rule is to answer 0 if none is\n"),
        "{report}"
    );
}

#[test]
fn a_wrong_answer_file_is_not_blamed_on_the_program() {
    let report = json(
        &mut judge(
            &folder(&[("a.in", "1\n1 1 1\n"), ("a.out", "9\n")]),
            "--json",
            "echo 1",
        ),
        1,
    );
    assert_eq!(report["diagnosis"]["matches"], serde_json::json!([]));
}

#[test]
fn what_the_judge_cannot_run_is_refused() {
    assert_refused(
        judge(&folder(&[("a.txt", "")]), "", "true").output(),
        "holds no case",
    );
    assert_refused(
        judge(
            &folder(&[("a.in", ""), ("a.out", ""), ("b.in", "")]),
            "",
            "true",
        )
        .output(),
        "b.in\" has no answer",
    );
    assert_refused(
        lab("judge rpg --cases no-such-folder -- true").output(),
        "is not a folder",
    );
    assert_refused(
        lab("judge rpg -- no-such-program").output(),
        "no such executable",
    );
    assert_refused(lab("judge rpg -- ./Cargo.toml").output(), "not executable");
    assert_refused(lab("judge rpg -- Cargo.toml").output(), "not on the PATH");
    assert_refused(
        lab("judge rpg --").arg("python3 a.py").output(),
        "do not quote",
    );
    assert_refused(
        lab("judge chess -- true").output(),
        "isaac, rpg, maze-tower",
    );
    assert_refused(lab("judge rpg").output(), "<COMMAND>");
    for limit in [
        "--time-limit 0",
        "--time-limit -1",
        "--time-limit nan",
        "--time-limit 1e300",
        "--memory-limit 0",
    ] {
        assert_refused(
            lab(&format!("judge rpg {limit} -- true")).output(),
            "invalid value",
        );
    }
    let scripts = folder(&[("bare", "echo 1\n"), ("lost", "#!/no/such/interpreter\n")]);
    for (name, cause) in [("bare", "no #! line"), ("lost", "cannot run")] {
        fs::set_permissions(scripts.path().join(name), Permissions::from_mode(0o755)).unwrap();
        assert_refused(
            lab("judge rpg --").arg(scripts.path().join(name)).output(),
            cause,
        );
    }
}
