//! Time, memory and the stack are judged as on a judge, and a run leaves nothing behind.

use crate::checkout::{Checkout, DEEP, Report, SUM, doing};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::fs;
use testkit::{Check, finish, wait_until};

#[test]
fn a_recursion_may_be_a_million_deep() {
    let source = format!("{DEEP} fn main() {{ println!(\"{{}}\", deep(1_000_000)); }}");
    let copy = Checkout::with_problem(&source, &[]);
    copy.test("sum/").passes(&["2 passed"]);
    copy.cargo("test --bench speed -- sum/")
        .passes(&["Success"]);
}

#[test]
fn a_solution_over_the_memory_limit_fails_and_a_pass_shows_its_margin() {
    let source = doing("std::hint::black_box(vec![1u8; 100 << 20]);");
    let copy = Checkout::with_settings(&source, "memory-limit = 64");
    copy.test("sum/1")
        .fails(&["too much memory", "the limit is 64 MB"]);
    copy.write(
        "cases/sum/problem.toml",
        "memory-limit = 256\ntime-limit = 5",
    );
    let report = copy.test("sum/").passes(&[
        "sum: slowest ",
        " of 5000 ms (1); largest 10",
        " of 256 MB (1)",
    ]);
    assert!(report.after("sum/1 ... ok (").contains(" ms, 10"));
}

#[test]
fn every_threads_time_counts() {
    let spin = "let ticks = || std::fs::read_to_string(\"/proc/thread-self/schedstat\").unwrap()
            .split(' ').next().unwrap().parse::<u64>().unwrap();
        std::thread::scope(|all| for _ in 0..8 { all.spawn(|| while ticks() < 200_000_000 {}); });";
    let copy = Checkout::with_settings(&doing(spin), "time-limit = 1");
    copy.test("sum/1").fails(&["too slow"]);
}

#[test]
fn a_solution_leaves_no_file_in_the_repository() {
    let source = doing(r#"std::fs::write("output.txt", "").unwrap();"#);
    let copy = Checkout::with_problem(&source, &[]);
    copy.test("sum/").passes(&["2 passed"]);
    copy.command("find", ". -name output.txt")
        .exits(0)
        .lacks("output.txt");
}

/// A script that starts two children which would run on, of which one leaves the process group.
fn breeding(copy: &Checkout) -> String {
    let pids = copy.path("pids");
    format!("sleep 600 & echo $! >> {pids:?}; (setsid sleep 600 & echo $! >> {pids:?})")
}

#[track_caller]
fn assert_all_gone(copy: &Checkout, count: usize) {
    let pids = copy.read("pids");
    assert_eq!(pids.lines().count(), count);
    for pid in pids.lines() {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat"));
        assert!(
            stat.as_ref().map_or(true, |stat| stat.contains(") Z ")),
            "{stat:?}"
        );
    }
}

#[test]
fn nothing_that_a_solution_or_a_helper_starts_outlives_it() {
    let settings =
        "generator = ['sh', 'gen.sh']\nbrute-force = ['sh', 'gen.sh']\nchecker = ['sh', 'gen.sh']";
    let copy = Checkout::with_settings(SUM, settings);
    let script = breeding(&copy);
    copy.write("cases/sum/gen.sh", format!("{script}; echo 1"));
    let start =
        format!("std::process::Command::new(\"sh\").args([\"-c\", {script:?}]).status().unwrap();");
    copy.write("bin/sum.rs", doing(&start));
    copy.test_with("STRESS_RUNS", "1", "--exact sum/stress")
        .passes(&["1 passed"]);
    assert_all_gone(&copy, 8);

    copy.write("cases/sum/gen.sh", format!("{script}; yes"));
    copy.test("--exact sum/stress")
        .fails(&["the generator is at fault: it printed"]);
    assert_all_gone(&copy, 10);
}

#[test]
fn ctrl_c_leaves_nothing_running_and_no_copy_of_an_input() {
    let copy = Checkout::with_problem(
        SUM,
        &[
            ("1.in", "1 2\r\n"),
            ("problem.toml", "checker = ['sh', 'check.sh']"),
        ],
    );
    copy.write(
        "cases/sum/check.sh",
        format!("{}; touch ../../began; wait", breeding(&copy)),
    );
    fs::create_dir(copy.path("tmp")).unwrap();
    let harness = copy
        .harness("sum/ --skip checker")
        .env("TMPDIR", copy.path("tmp"))
        .spawn()
        .unwrap();
    wait_until(|| copy.path("began").exists());
    kill(Pid::from_raw(harness.id() as i32), Signal::SIGINT).unwrap();
    finish(harness)
        .exited(130)
        .says("2 tests have not finished");
    assert_all_gone(&copy, 2);
    assert_eq!(fs::read_dir(copy.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_refusal_that_comes_too_late_is_told_so() {
    let late = "std::thread::sleep(std::time::Duration::from_millis(600)); eprintln!(\"no\");";
    let source = format!("fn main() {{ {late} std::process::exit(1); }}");
    let settings = "time-limit = 0.3\nrefused = ['bad']";
    let copy = Checkout::with_problem(&source, &[("problem.toml", settings), ("bad.in", "x")]);
    copy.test("sum/bad").fails(&["status: 1, and only after"]);
}

/// A limit on the size of a file fails a write midway, as a full disk does.
#[test]
fn a_full_disk_is_named_and_is_not_the_solutions_fault() {
    let copy = Checkout::with_problem(&doing(r#"eprintln!("{}", "y".repeat(1 << 20));"#), &[]);
    copy.test("sum/1").passes(&["1 passed"]);
    for change in ["", "// It must be built."] {
        copy.append("bin/sum.rs", change);
        copy.test_by_script(r#"ulimit -f 200; exec "$0" sum/1"#)
            .fails(&["the disk is full"])
            .lacks("crash")
            .lacks("does not build");
    }
}
