//! The small problems in `tests/problems`, each of which is easy to judge wrongly.

use crate::checkout::{Checkout, Report};

#[test]
fn a_right_solution_passes_together_and_case_by_case() {
    for (problem, cases) in [
        ("order-decides", "sample-1 sample-2"),
        ("empty-is-right", "1"),
        ("crlf-to-the-checker", "1 2"),
        ("points", "a"),
    ] {
        let copy = Checkout::with_stored(problem);
        copy.test("p/").passes(&["p/checker ... ok"]);
        for case in cases.split(' ') {
            copy.test(&format!("--exact p/{case}"))
                .passes(&["1 passed"]);
        }
    }
}

#[track_caller]
fn fails(problem: &str, parts: &[&str]) -> testkit::Ran {
    Checkout::with_stored(problem)
        .test("p/")
        .fails(parts)
        .lacks("at fault")
}

#[test]
fn a_checker_that_trips_over_an_output_or_knows_only_the_optimum_is_believed() {
    let overflow = "likely cause: an attempt to multiply overflows at bin/p.rs:5";
    fails(
        "checker-trips",
        &["p/1 ... FAILED: wrong answer", "InvalidDigit", overflow],
    );
    let words = "FAILED: wrong answer: the checker says: not a longest increasing";
    fails(
        "answer-is-the-optimum",
        &[words, "\nthe checker rejects the answer file too"],
    );
}

#[test]
fn an_accept_that_says_wrong_or_wants_a_second_pass_is_no_pass() {
    fails(
        "says-wrong-exits-0",
        &["wrong answer: the checker says: WRONG ANSWER"],
    );
    fails(
        "second-pass",
        &["p/1 ... FAILED", "several passes are not supported"],
    );
}

#[test]
fn no_answer_is_made_up_and_an_empty_one_counts() {
    let remedies = [
        "p/1 ... FAILED",
        "p/stress ... FAILED",
        ".out",
        "`brute-force`",
        "`needs-answer = false`",
    ];
    fails("reads-the-answer", &remedies).lacks("saved as");
    fails(
        "silent-brute-force",
        &["wrong answer", "saved as cases/p/stress-1.in"],
    );
}

#[test]
fn a_tolerance_may_be_relative_only() {
    fails(
        "relative-only",
        &["wrong answer", "with relative tolerance 1e-5"],
    );
}

#[test]
fn a_failed_dialogue_is_told_truly() {
    fails("unchecked-output", &["wrong answer", "expected 3, found 0"]);
    let headline = "wrong answer: the interactor says: query 1500: wrong reply";
    fails(
        "long-log",
        &[headline, "interactor: 1500\n  solution:   3001\n"],
    )
    .lacks("panicked");
    fails("flood", &["too slow", "does not read"]).lacks("flush");
}

#[test]
fn rusts_own_variables_reach_no_run_and_no_build_unless_the_problem_sets_them() {
    let copy = Checkout::with_stored("stack-from-a-variable");
    copy.test_with("RUST_MIN_STACK", "268435456", "p/1")
        .fails(&["overflowed its stack"]);
    copy.append(
        "cases/p/problem.toml",
        "variables = { RUST_MIN_STACK = '200000000' }",
    );
    copy.test("p/1").passes(&["1 passed"]);
    copy.write(
        "bin/p.rs",
        "#![feature(test)] fn main() { println!(\"5\") }",
    );
    copy.test_with("RUSTC_BOOTSTRAP", "1", "p/1")
        .fails(&["E0554"]);
}

/// The solution shares one core with three loops.
#[test]
#[cfg(target_os = "linux")]
fn on_a_busy_machine_a_late_run_gets_no_pass_and_a_quick_one_does() {
    let copy = Checkout::with_stored("by-the-clock");
    let core = r"sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status";
    let script = format!(
        "taskset -pc $({core}) $$; for n in 1 2 3; do sh -c 'while :; do :; done' & all=\"$all $!\"; done
        \"$0\" p/1; status=$?; kill $all; exit $status"
    );
    let under_load = || {
        // The build need not wait.
        copy.test("p/1");
        copy.test_by_script(&script)
    };
    under_load()
        .fails(&["the machine is too busy to tell"])
        .lacks("too slow");
    copy.edit("bin/p.rs", "1500", "15");
    under_load().passes(&["1 passed"]);
}
