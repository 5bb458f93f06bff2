//! An interactor talks to the solution, in either convention, and nothing hangs.

use crate::checkout::{Checkout, Report};

/// It is told a number, and must say its double.
const DOUBLES: &str = r#"use std::io::*;
fn main() {
    let mut out = BufWriter::new(stdout());
    let number: u32 = stdin().lines().next().unwrap().unwrap().parse().unwrap();
    writeln!(out, "{}", 2 * number).unwrap();
    out.flush().unwrap();
    assert_eq!(stdin().lines().next().unwrap().unwrap(), "bye");
}"#;

/// The interactor waits for the end of its input before it accepts.
fn interactive(source: &str, [accepts, rejects]: [u8; 2], settings: &str) -> Checkout {
    let script = format!(
        "echo a log >&2; cat $1; read reply; [ \"$reply\" = $((2 * $(cat $1))) ] || {{ echo not double >&2; exit {rejects}; }}
        echo bye; cat >/dev/null; exit {accepts}"
    );
    let settings = format!("time-limit = 1\ninteractor = ['sh', 'talk.sh']\n{settings}");
    let files = [
        ("problem.toml", &*settings),
        ("talk.sh", &script),
        ("1.in", "21\n"),
        ("lone.in", "4\n"),
    ];
    Checkout::with_problem(source, &files)
}

#[test]
fn in_both_conventions_it_decides_cases_and_stress_and_a_failure_shows_the_dialogue() {
    for (statuses, judge) in [([0, 1], "codeforces"), ([42, 43], "kattis")] {
        let copy = interactive(
            DOUBLES,
            statuses,
            &format!("judge = '{judge}'\ngenerator = ['echo']"),
        );
        copy.test("sum/").passes(&["4 passed"]);
        copy.write(
            "bin/sum.rs",
            DOUBLES.replace("2 * number", "2 * number.min(30)"),
        );
        copy.test("--exact sum/stress").fails(&[
            "wrong answer: the interactor says: not double",
            "end of the dialogue:\n  interactor: 31\n  solution:   60\n",
        ]);
    }
}

#[test]
fn a_solution_that_does_not_flush_is_told_so_and_nothing_else() {
    let copy = interactive(&DOUBLES.replace("out.flush().unwrap();", ""), [0, 1], "");
    let report = copy.test("sum/1").fails(&["does each flush its output"]);
    let slowest = report.after("sum: slowest ").split(' ').next().unwrap();
    assert!(slowest.parse::<u32>().unwrap() > 1000, "{slowest} ms");
    report.lacks("panicked").lacks("at fault");
}

#[test]
fn a_solution_that_stays_after_the_dialogue_is_told_for_how_long() {
    let source = DOUBLES.replace("\"bye\");", "\"bye\"); std::thread::park();");
    let copy = interactive(&source, [0, 1], "");
    copy.edit("cases/sum/talk.sh", "cat >/dev/null;", "");
    let report = copy.test("sum/1").fails(&["too slow"]);
    let seconds = report.after("running after ").split(' ').next().unwrap();
    assert!(seconds.parse::<f64>().unwrap() > 1.0, "{seconds} s");
}

#[test]
fn a_solution_that_ends_early_is_suspected_if_the_interactor_then_crashes() {
    let copy = interactive("fn main() {}", [0, 101], "");
    copy.test("sum/1")
        .fails(&["the solution has ended too early, or the interactor is at fault"]);
}

#[test]
fn a_failure_that_does_not_come_again_still_fails() {
    let copy = interactive(DOUBLES, [0, 1], "");
    let once = format!(
        "2 * number + u32::from(std::fs::create_dir({:?}).is_ok())",
        copy.path("once")
    );
    copy.edit("bin/sum.rs", "2 * number", &once);
    copy.test("sum/1")
        .fails(&["says: not double", "no dialogue is shown"]);
    let once = format!(
        "if std::fs::create_dir({:?}).is_err() {{ out.flush().unwrap(); }}",
        copy.path("hang")
    );
    copy.write(
        "bin/sum.rs",
        DOUBLES.replace("out.flush().unwrap();", &once),
    );
    copy.test("sum/1").fails(&["wait for each other"]);
}

#[test]
fn many_long_dialogues_that_fail_are_not_all_waited_for() {
    let copy = interactive(DOUBLES, [0, 1], "");
    copy.write("cases/sum/talk.sh", "cat $1; read reply; sleep 2; exit 1");
    for number in 2..20 {
        copy.write(format!("cases/sum/{number}.in"), "1\n");
    }
    copy.edit("bin/sum.rs", "assert_eq!", "// ");
    copy.test("sum/ --test-threads 4")
        .fails(&["wrong answer", "not run, as slow failures have taken 30 s"]);
}

#[test]
fn a_long_dialogue_with_a_sleepy_interactor_is_no_deadlock() {
    let source = r#"fn main() { for _ in std::io::stdin().lines() { println!("1"); } }"#;
    let copy = interactive(source, [0, 1], "");
    copy.write(
        "cases/sum/talk.sh",
        "for n in 1 2 3 4 5; do sleep 1; echo $n; read reply; done",
    );
    copy.test("sum/1").passes(&["1 passed"]);
}

#[test]
fn an_interactor_that_closes_its_output_is_heard_to_have_ended() {
    let source = DOUBLES.replace("next()", "last()");
    let copy = interactive(&source.replace("assert_eq!", "// "), [0, 1], "");
    copy.write(
        "cases/sum/talk.sh",
        "cat $1; exec >&-; read reply; [ $reply = 42 ]",
    );
    copy.test("sum/1").passes(&["1 passed"]);
}

#[test]
fn a_solution_that_closes_its_output_is_judged_by_how_it_ends() {
    let source = r#"use std::os::fd::*;
    fn main() {
        drop(unsafe { OwnedFd::from_raw_fd(1) });
        std::thread::sleep(std::time::Duration::from_millis(700));
        std::process::exit(5);
    }"#;
    interactive(source, [0, 1], "")
        .test("sum/1")
        .fails(&["crash: it ended with exit status: 5"]);
}

#[test]
fn each_way_of_going_wrong_gets_its_verdict() {
    for (old, new, words) in [
        (
            "let number",
            "if true { return; } let number",
            "wrong answer",
        ),
        (
            "let number",
            "if true { panic!(\"oops\"); } let number",
            "crash: it ended",
        ),
        (
            "let number",
            "while std::hint::black_box(true) {} let number",
            "too slow: it was still running",
        ),
        (
            "let number",
            "while writeln!(out, \"0\").is_ok() {} let number",
            "wrong answer",
        ),
        (
            "\"bye\");",
            "\"bye\"); std::process::exit(5);",
            "exit status: 5",
        ),
    ] {
        let copy = interactive(&DOUBLES.replace(old, new), [0, 1], "");
        copy.test("sum/1").fails(&[words]).lacks("at fault");
    }
}

#[test]
fn the_interactors_time_and_faults_are_its_own() {
    let copy = interactive(DOUBLES, [0, 1], "");
    copy.edit(
        "cases/sum/talk.sh",
        "cat $1; read",
        "sleep 1.5; cat $1; read",
    );
    copy.test("sum/1").passes(&["1 passed"]);
    copy.write(
        "cases/sum/talk.sh",
        "cat $1; read reply; echo bye; echo Wrong sum >&2",
    );
    copy.test("sum/1")
        .fails(&["wrong answer: the interactor says: Wrong sum"]);
    for script in [
        "exit 3",
        "cat $1; echo bye; sleep 600",
        "while :; do :; done",
    ] {
        copy.write("cases/sum/talk.sh", script);
        copy.test("sum/1").fails(&["the interactor is at fault"]);
    }
}

#[test]
fn what_testlibs_interactor_writes_goes_to_the_checker() {
    let copy = interactive(DOUBLES, [0, 1], "checker = ['sh', '-c', 'cmp -s $1 $2']");
    copy.edit(
        "cases/sum/talk.sh",
        "echo bye;",
        "echo bye; echo $reply >$2;",
    );
    copy.test("sum/1").fails(&[
        "wrong answer: the checker rejects it",
        "interactor's log:\n  a log",
    ]);
    copy.write("cases/sum/1.out", "42\n");
    copy.test("sum/1").passes(&["1 passed"]);
    copy.edit("cases/sum/problem.toml", "checker", "#");
    // With no answer either, it needs a snapshot, as any output does.
    copy.test("sum/lone")
        .fails(&["no snapshot yet", "yours:\n  8\n"]);
    copy.test_with("INSTA_UPDATE", "always", "sum/lone")
        .exited(0);
    copy.test("sum/").passes(&["3 passed"]).lacks("not checked");
    copy.write("cases/sum/lone.in", "5\n");
    copy.test("sum/lone").fails(&["wrong answer"]);
    copy.append("cases/sum/problem.toml", "\ngenerator = ['echo']");
    copy.test_with("STRESS_RUNS", "2", "sum/stress")
        .passes(&["what the interactor wrote to OUTPUT was not checked"]);
}

#[test]
fn a_missing_line_break_is_shown() {
    let copy = interactive(&DOUBLES.replace("writeln!", "write!"), [0, 1], "");
    copy.write("cases/sum/talk.sh", "cat $1; read reply; echo bye");
    copy.test("sum/1").fails(&[
        "wait for each other",
        "solution:   42 (no line break)\nrun it",
    ]);
}
