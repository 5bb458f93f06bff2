//! A stress test finds a failure, and never loses one.

use crate::checkout::{Checkout, Report, SUM, printing};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use testkit::{finish, wait_until};

const BRUTE_FORCE: &str = "brute-force = ['brute.rs']\n";

/// The generator's inputs get shorter: 1000 / K, and then K.
fn stressed(source: &str, more_settings: &str) -> Checkout {
    let settings = format!("generator = [\"sh\", \"gen.sh\"]\n{more_settings}");
    let files = [
        ("problem.toml", &*settings),
        ("gen.sh", "echo $((1000 / $1)) $1"),
        ("brute.rs", SUM),
    ];
    Checkout::with_problem(source, &files)
}

#[test]
fn stress_saves_the_shortest_failure_once_and_overwrites_nothing() {
    let copy = stressed(&printing("sum.min(400)"), "brute-force = [\"brute.rs\"]");
    copy.write("cases/sum/stress-1.in", "0 0\n");
    copy.write("cases/sum/stress-1.out", "0\n");
    for _ in 0..2 {
        copy.test("--exact sum/stress")
            .fails(&["input:\n  500 2\n", "saved as cases/sum/stress-2.in"]);
    }
    let saved =
        ["1.in", "2.in", "2.out"].map(|name| copy.read(&format!("cases/sum/stress-{name}")));
    assert_eq!(saved, ["0 0\n", "500 2\n", "502\n"]);
}

#[test]
fn an_overflow_is_told_before_what_was_saved() {
    let copy = stressed(&printing("sum as i32 * 100_000_000"), BRUTE_FORCE);
    copy.test("--exact sum/stress")
        .fails(&["overflows at bin/sum.rs:4\nsaved as "]);
}

#[test]
fn stress_uses_the_tolerance_and_runs_more_on_request() {
    let source = printing(r#"if input.ends_with(" 150\n") { 0.0 } else { sum as f64 + 0.001 }"#);
    let copy = stressed(&source, "brute-force = [\"brute.rs\"]\ntolerance = 0.01");
    copy.test("--exact sum/stress").passes(&["1 passed"]);
    for (runs, words) in [("200", "6 150"), ("0", "STRESS_RUNS")] {
        copy.test_with("STRESS_RUNS", runs, "--exact sum/stress")
            .fails(&[words]);
    }
}

#[test]
fn a_generator_alone_finds_crashes_and_a_helpers_fault_is_its_own() {
    let copy = stressed(&printing("9 / (sum - 110)"), "");
    copy.test("--exact sum/stress")
        .fails(&["input:\n  100 10\n", "divide by zero"]);
    // As if it were seeded with the time, which moves on once.
    let by_the_clock = "echo >>.runs; echo 1 $(($(wc -l <.runs) / 70))";
    for script in ["exit 1", "true", "echo 1 1", by_the_clock] {
        copy.write("cases/sum/gen.sh", script);
        copy.test("--exact sum/stress")
            .fails(&["the generator is at fault"]);
    }
    let copy = stressed(SUM, "brute-force = [\"false\"]");
    copy.test("--exact sum/stress")
        .fails(&["the brute force is at fault", "input:\n  1000 1"]);
}

/// The same program, run on a thread whose end is ignored.
fn on_a_thread(source: &str) -> String {
    source.replace("fn main", "fn solve")
        + "fn main() { let _ = std::thread::spawn(solve).join(); }"
}

#[test]
fn a_panic_in_a_thread_is_a_crash_where_there_is_no_answer() {
    let copy = stressed(&on_a_thread(&printing("9 / (sum - 110)")), "");
    copy.test("--exact sum/stress")
        .fails(&["crash: a thread has panicked", "divide by zero"]);
    copy.test("sum/stress-1")
        .fails(&["crash"])
        .lacks("snapshot");
}

#[test]
fn a_helper_in_rust_does_not_wrap_around() {
    let wraps = printing("sum as i32 * 100_000_000");
    let copy = stressed(&wraps, BRUTE_FORCE);
    for brute_force in [wraps.clone(), on_a_thread(&wraps)] {
        copy.write("cases/sum/brute.rs", brute_force);
        copy.test("--exact sum/stress")
            .fails(&["the brute force is at fault", "multiply with overflow"]);
        assert!(!copy.path("cases/sum/stress-1.in").exists());
    }
}

#[test]
fn a_failure_outlasts_a_generator_that_crashes_later_and_ctrl_c() {
    let with_second_run = |script: &str| {
        let copy = stressed(&printing("0"), BRUTE_FORCE);
        copy.write(
            "cases/sum/gen.sh",
            format!("[ $1 = 2 ] && {{ {script}; }}; echo 70 7"),
        );
        copy
    };
    let copy = with_second_run("exit 1");
    copy.test("--exact sum/stress")
        .fails(&["wrong answer", "the generator is at fault"]);
    assert_eq!(copy.read("cases/sum/stress-1.out"), "77\n");

    let copy = with_second_run("touch ../../began; sleep 600");
    let harness = copy.harness("--exact sum/stress").spawn().unwrap();
    wait_until(|| copy.path("began").exists());
    kill(Pid::from_raw(harness.id() as i32), Signal::SIGINT).unwrap();
    finish(harness).exited(130).says("input:\n  70 7");
    assert_eq!(copy.read("cases/sum/stress-1.out"), "77\n");
}

#[test]
fn a_failure_outlasts_doubts_about_the_checker() {
    let rejects_all = "echo wrong; exit 1";
    let crashes_later = "grep -q 1000 $1 || exit 3; cmp -s $2 $3";
    for (script, words, saved) in [
        (rejects_all, "rejects the answer file too", "500 2\n"),
        (crashes_later, "FAILED: wrong answer", "1000 1\n"),
    ] {
        let copy = stressed(
            &printing("0"),
            &format!("{BRUTE_FORCE}checker = ['sh', 'check.sh']"),
        );
        copy.write("cases/sum/check.sh", script);
        copy.test("--exact sum/stress").fails(&[words]);
        assert_eq!(copy.read("cases/sum/stress-1.in"), saved);
    }
}
