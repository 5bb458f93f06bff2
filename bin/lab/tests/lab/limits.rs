//! Right programs pass: the limits that each language gets, and how time and memory are counted.

use crate::judge::{judge, one_case};
use crate::{common, folder, json, lab, stdout};
use serde_json::{Value, json};
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

#[test]
fn the_language_is_taken_from_the_command_and_gets_its_allowance() {
    let cases = one_case();
    for name in ["python3.12", "pypy3", "java", "kotlin", "node", "uv"] {
        symlink("/bin/true", cases.path().join(name)).unwrap();
    }
    fs::create_dir(cases.path().join("Learn Python 3")).unwrap();
    symlink("/bin/true", cases.path().join("Learn Python 3/a")).unwrap();
    let script = cases.path().join("script");
    fs::write(&script, format!("#!{}/pypy3\n", cases.path().display())).unwrap();
    fs::set_permissions(&script, Permissions::from_mode(0o755)).unwrap();
    for (arguments, language, seconds, megabytes) in [
        ("-- true", "native", 2.0, 128),
        ("-- ./python3.12 a.py", "python", 8.0, 288),
        ("-- env ./pypy3 a.py", "pypy", 8.0, 384),
        ("-- ./script", "pypy", 8.0, 384),
        ("-- ./uv run --with x a.py", "python", 8.0, 288),
        ("-- timeout 9 ./java Main", "java", 5.0, 272),
        ("-- true log.py", "native", 2.0, 128),
        ("-- env A=1 true python3 log.py", "native", 2.0, 128),
        ("-- ./java Main", "java", 5.0, 272),
        ("-- ./kotlin MainKt", "kotlin", 5.0, 272),
        ("-- ./node a.js", "node", 8.0, 256),
        ("--language Python -- true", "python", 8.0, 288),
        ("--language c++ -- ./java Main", "native", 2.0, 128),
        (
            "--time-limit 30 --memory-limit 70 -- ./java Main",
            "java",
            30.0,
            70,
        ),
    ] {
        let mut command = lab(&format!(
            "judge rpg --cases . --json --no-diagnosis {arguments}"
        ));
        let limits = json!({"language": language, "seconds": seconds, "megabytes": megabytes});
        assert_eq!(
            json(command.current_dir(&cases), 1)["limits"],
            limits,
            "{arguments}"
        );
    }
    for (words, language) in [
        (&["Learn Python 3/a"][..], "native"),
        (&["sh", "-c", "./pypy3 a.py"], "pypy"),
        (&["sh", "-c", "true log.py"], "native"),
    ] {
        let mut command = lab("judge rpg --cases . --json --no-diagnosis --");
        assert_eq!(
            json(command.args(words).current_dir(&cases), 1)["limits"]["language"],
            language
        );
    }
    let report = stdout(
        lab("judge maze-tower --case smallest-board --language python --")
            .arg(common::binary("maze-tower")),
        0,
    );
    assert!(
        report.starts_with("limits: 5 s, 544 MB (language: python)\n"),
        "{report}"
    );
}

#[test]
fn the_stack_may_be_as_large_as_the_memory() {
    let cases = folder(&[("a.in", ""), ("a.out", "204800\n")]);
    stdout(
        &mut judge(&cases, "--time-limit 60 --memory-limit 200", "ulimit -s"),
        0,
    );
}

fn only_case(cases: &tempfile::TempDir, flags: &str, script: &str, status: i32) -> Value {
    json(
        &mut judge(cases, &format!("--json {flags}"), script),
        status,
    )["cases"][0]
        .take()
}

fn figure(case: &Value, key: &str) -> f64 {
    case[key].as_f64().expect(key)
}

#[test]
fn a_time_out_that_was_spent_waiting_says_so() {
    let sleeper = only_case(&one_case(), "--time-limit 0.5", "sleep 600", 1);
    let detail = sleeper["detail"].as_str().unwrap();
    assert!(detail.contains("waiting rather than"), "{sleeper}");
}

/// The child spins until it has had about a second of the processor, however long that takes. The
/// shell alone needs a few milliseconds.
#[test]
fn the_processor_time_of_a_child_counts() {
    let script = "(ulimit -t 1; while :; do :; done); echo 1";
    let case = only_case(&one_case(), "", script, 0);
    assert!(figure(&case, "cpu_ms") > 200.0, "{case}");
}

/// Each child lives until the last has been started.
#[test]
fn shared_pages_count_once() {
    let script = "x=$(head -c 20000000 /dev/zero | tr '\\0' x); \
        for i in 1 2 3 4 5 6 7 8 9; do (until [ -e all ]; do sleep 0.05; done) & done; \
        sleep 0.3; touch all; wait; echo 1";
    let case = only_case(&one_case(), "--memory-limit 128", script, 0);
    assert!(figure(&case, "memory_kb") > 19_000.0, "{case}");
}

#[test]
fn the_judges_own_size_is_not_counted() {
    let cases = folder(&[("big.in", &*"7".repeat(40 << 20)), ("big.ans", "1")]);
    let case = only_case(&cases, "--memory-limit 20", "echo 1", 0);
    assert!(figure(&case, "memory_kb") < 10_000.0, "{case}");
}
