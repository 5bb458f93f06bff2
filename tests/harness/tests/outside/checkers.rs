//! A checker is always asked, and its own faults are never the solution's.

use crate::checkout::{Checkout, Report, SUM, printing};

const BY_SCRIPT: &str = "checker = ['sh', 'check.sh']\n";
const GENERATOR: &str = "generator = ['echo', '1']\n";

#[test]
fn a_checker_decides_and_its_own_faults_are_told_as_such() {
    let settings = "time-limit = 2\nchecker = [\"sh\", \"check.sh\"]";
    let copy = Checkout::with_problem(SUM, &[("1.out", "any\n"), ("problem.toml", settings)]);
    let with = |script: &str| {
        copy.write("cases/sum/check.sh", script);
        copy.test("sum/1 --show-output")
    };
    with("echo $(cat \"$@\"); test -s $2").passes(&["1 2 3 any"]);
    with("cmp -s $2 $3 || { echo not a tree >&2; exit 1; }")
        .fails(&["wrong answer: the checker says: not a tree"]);
    for script in [
        "kill -SEGV $$",
        "exit 3",
        "exit 42",
        "exit 7",
        "if then",
        "echo '  File \"check.py\", line 1' >&2; exit 1",
        "exec sleep 600",
        "echo WA",
    ] {
        with(script)
            .fails(&["the checker is at fault"])
            .lacks("wrong answer");
    }
    for (word, cause) in [
        ("no-such-checker", "cannot start"),
        ("check.rs", "cannot read cases/sum/check.rs"),
    ] {
        copy.write("cases/sum/problem.toml", format!("checker = [\"{word}\"]"));
        copy.test("sum/1")
            .fails(&["the checker is at fault", cause]);
    }
}

#[test]
fn a_helper_that_reports_a_crash_gives_no_verdict_and_no_answer_whatever_its_status() {
    let brute_force = format!("{GENERATOR}brute-force = ['sh', 'check.sh']");
    let copy = Checkout::with_problem(SUM, &[]);
    for (settings, test, role) in [
        (BY_SCRIPT, "sum/1", "checker"),
        ("interactor = ['sh', 'check.sh']", "sum/1", "interactor"),
        (&brute_force, "sum/stress", "brute force"),
    ] {
        copy.write("cases/sum/problem.toml", settings);
        for (report, status) in [
            ("Traceback (most recent call last):", 0),
            ("Exception in thread \"main\"", 0),
            ("thread main panicked at check.rs:1:1", 0),
            ("Node.js v20.0.0", 1),
            ("SyntaxError: Non-UTF-8 code", 1),
        ] {
            let script = format!("echo '{report}' $$ >&2; echo 1 2; exit {status}");
            copy.write("cases/sum/check.sh", script);
            let blame = format!("the {role} is at fault");
            copy.test(test).fails(&[&blame, report]);
        }
    }
}

#[test]
fn a_checker_that_rejects_the_very_answer_is_at_fault_whatever_it_says() {
    let copy = Checkout::with_settings(SUM, BY_SCRIPT);
    for script in ["exit 1", "echo cannot read $2; exit 1"] {
        copy.write("cases/sum/check.sh", script);
        for answer in ["3", "three"] {
            copy.write("cases/sum/1.out", answer);
            copy.test("sum/1").fails(&["the checker is at fault"]);
        }
    }
}

#[test]
fn a_crash_on_nonsense_does_not_show_that_a_checker_can_reject() {
    let copy = Checkout::with_settings(&printing("sum + 1"), BY_SCRIPT);
    let with = |script: &str| {
        let reading = "grep -q [0-9] $2 || exit 3; got=$(cat $2)";
        copy.write("cases/sum/check.sh", format!("{reading}; {script}"));
        copy.test("sum/1")
    };
    for script in ["[ $got = 3 ] || echo WRONG", "[ $got != 3 ]"] {
        with(script).fails(&["the checker is at fault", "other digits"]);
    }
    with("[ $got -ge 3 ]").passes(&[]).lacks("passes, but");
    with("[ $got -ge 3 ] || exit 3").passes(&["passes, but the checker has rejected nothing"]);
}

#[test]
fn no_output_does_not_pass_for_an_answer() {
    let script = "for word in $(cat $2); do grep -q $word $3 || exit 1; done";
    let files = [("problem.toml", BY_SCRIPT), ("check.sh", script)];
    let copy = Checkout::with_problem("fn main() {}", &files);
    copy.test("sum/1").fails(&["accepts an empty output"]);
    copy.write("cases/sum/1.out", "");
    copy.test("sum/1").passes(&["1 passed"]);
}

#[test]
fn an_empty_answer_casts_no_doubt_on_the_checker() {
    let files = [
        ("problem.toml", BY_SCRIPT),
        ("check.sh", "echo WA; exit 1"),
        ("1.out", ""),
    ];
    Checkout::with_problem(SUM, &files)
        .test("sum/1")
        .fails(&["wrong answer: the checker says: WA"]);
}

#[test]
fn a_script_that_is_missing_is_named() {
    for role in ["checker", "interactor"] {
        let settings = format!("{GENERATOR}{role} = ['sh', 'chek.sh']");
        Checkout::with_settings(SUM, &settings)
            .test("sum/stress")
            .fails(&["is at fault: cannot find cases/sum/chek.sh"]);
    }
}

#[test]
fn with_no_answer_the_checker_alone_decides() {
    let script = "[ $(cat $2) = $(($(tr ' ' + <$1))) ] || { echo not the sum; exit 1; }";
    let settings = format!("{BY_SCRIPT}{GENERATOR}");
    let files = [
        ("problem.toml", &*settings),
        ("check.sh", script),
        ("lone.in", "4 4"),
    ];
    let copy = Checkout::with_problem(SUM, &files);
    copy.test("sum/")
        .passes(&["sum/lone ... ok", "sum/stress ... ok"]);
    for test in ["lone", "stress"] {
        let note = format!("sum: {test} passes, but the checker had no answer");
        copy.test(&format!("sum/{test}"))
            .passes(&["1 passed", &note]);
    }
    copy.write("bin/sum.rs", printing("sum + 1"));
    for test in ["sum/lone", "sum/stress"] {
        copy.test(&format!("--exact {test}"))
            .fails(&["the checker says: not the sum"])
            .lacks("snapshot");
    }
}

#[test]
fn a_checker_that_needs_the_answer_is_named_as_the_cause() {
    let settings = format!("{BY_SCRIPT}{GENERATOR}");
    let copy = Checkout::with_problem(SUM, &[("problem.toml", &settings), ("lone.in", "4 4")]);
    // One that compares, one that crashes, and one that an empty answer would satisfy.
    for script in [
        "cmp $2 $3",
        "[ $(cat $3) -gt 0 ] || exit 3",
        "for word in $(cat $3); do grep -q $word $2 || exit 1; done",
    ] {
        copy.write("cases/sum/check.sh", script);
        copy.test("sum/lone sum/stress")
            .fails(&[
                "the checker needs an answer",
                ".out file",
                "`brute-force`",
                "2 failed",
            ])
            .lacks("wrong answer");
    }
    copy.write("cases/sum/problem.toml", "");
    copy.test_with("INSTA_UPDATE", "always", "sum/lone")
        .exited(0);
    copy.write("cases/sum/problem.toml", BY_SCRIPT);
    copy.test("sum/lone").passes(&["1 passed"]);
}

#[test]
fn a_slow_checker_fails_no_case() {
    let copy = Checkout::with_settings(
        SUM,
        "time-limit = 1\nchecker = ['sh', '-c', 'sleep 1.1; test -s $1']",
    );
    for number in 2..=40 {
        copy.write(format!("cases/sum/{number}.in"), "1");
    }
    copy.test("--test-threads 8 sum/").passes(&["41 passed"]);
}

#[test]
fn kattiss_validators_work_and_their_message_is_shown() {
    let script =
        "[ $(cat) = $(cat $2) ] && exit 42; echo no such sum > ${3}judgemessage.txt; exit 43";
    let settings = format!("judge = 'kattis'\n{BY_SCRIPT}");
    let copy = Checkout::with_problem(SUM, &[("problem.toml", &settings), ("check.sh", script)]);
    copy.test("sum/1").passes(&["1 passed"]);
    copy.write("cases/sum/1.out", "4");
    copy.test("sum/1")
        .fails(&["wrong answer: the checker says: no such sum"]);
    copy.write("cases/sum/check.sh", "exit 0");
    copy.test("sum/1")
        .fails(&["the checker is at fault: it ended with exit status: 0"]);
}

#[test]
fn a_checker_in_cpp_is_built_and_a_changed_header_is_seen() {
    let files = [
        ("problem.toml", "checker = ['check.cpp']"),
        (
            "check.cpp",
            "#include <string>\n#include \"testlib.h\"
            int main(int, char **files) { return VERDICT * ONLINE_JUDGE * (std::string(files[2]) != files[3]); }",
        ),
        ("testlib.h", "#define VERDICT 0"),
    ];
    let copy = Checkout::with_problem(SUM, &files);
    copy.test("sum/").passes(&["2 passed"]);
    copy.write("cases/sum/testlib.h", "#define VERDICT 1");
    copy.write("cases/sum/1.out", "4");
    copy.test("sum/1").fails(&["wrong answer"]);
    copy.test_with("CXX", "no-such-compiler", "sum/1")
        .fails(&["needs a C++ compiler", "no-such-compiler"]);
    copy.write("cases/sum/testlib.h", "");
    copy.test("sum/1")
        .fails(&["the checker is at fault", "VERDICT"]);
}
