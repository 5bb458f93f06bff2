//! How time, memory and output are counted and limited, for the harness and the lab alike.
#![cfg(target_os = "linux")]

use judge::files::data::Data;
use judge::run::{Limits, MB};
use judge::verdict::{Case, Judgement, Rules};
use std::process::Command;
use std::time::Duration;

/// The script must print 1, within 100 MB.
fn judged(script: &str, seconds: f64) -> Judgement {
    let rules = Rules::plain(Limits {
        memory: 100 * MB,
        stdout: MB,
        stderr: MB,
        ..Limits::of_time(Duration::from_secs_f64(seconds))
    });
    let start = |folder: &std::path::Path| {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(folder);
        command
    };
    let [input, answer] = ["", "1\n"].map(|text| Data::of(text).unwrap());
    rules
        .judge(&start, &Case::new(&input, Some(&answer)))
        .unwrap()
}

#[test]
fn each_behaviour_gets_its_verdict() {
    for (verdict, seconds, script) in [
        ("AC", 60.0, "printf 1; echo debug >&2"),
        ("WA", 60.0, "true"),
        ("RE", 60.0, "echo 1; exit 3"),
        ("RE", 60.0, "kill -SEGV $$"),
        ("TLE", 0.1, "echo 1; sleep 600"),
        ("TLE", 0.1, "exec >&- 2>&-; while :; do :; done"),
        ("OLE", 60.0, "yes"),
        ("OLE", 60.0, "yes >&2"),
        ("MLE", 60.0, "exec tail /dev/zero"),
        ("MLE", 60.0, "setsid tail /dev/zero & sleep 600"),
    ] {
        assert_eq!(
            judged(script, seconds).verdict.code().to_string(),
            verdict,
            "{script}"
        );
    }
}

/// The child spins until it has had about a second of the processor, however long that takes. The
/// shell alone needs a few milliseconds.
#[test]
fn the_processor_time_of_a_child_counts() {
    let script = "(ulimit -t 1; while :; do :; done); echo 1";
    assert!(judged(script, 60.0).run.ending.usage.cpu_time.as_millis() > 200);
}

/// Each child lives until the last has been started.
#[test]
fn shared_pages_count_once() {
    let script = "x=$(head -c 20000000 /dev/zero | tr '\\0' x); \
        for i in 1 2 3 4 5 6 7 8 9; do (until [ -e all ]; do sleep 0.05; done) & done; \
        sleep 0.3; touch all; wait; echo 1";
    let peak = judged(script, 60.0).run.ending.usage.peak_bytes;
    assert!((19 * MB..100 * MB).contains(&peak), "{peak}");
}
