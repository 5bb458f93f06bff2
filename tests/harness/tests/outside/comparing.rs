//! When an output equals an answer, and what a near miss is told.

use crate::checkout::{Checkout, ECHO, Report};

#[test]
fn numbers_match_within_the_tolerance() {
    let copy = Checkout::with_problem(ECHO, &[("problem.toml", "tolerance = 1e-6")]);
    for (output, answer, matches) in [
        ("75.000000000", "75.0", true),
        ("Yes 0.0000009 -0", "Yes 0 0", true),
        ("1000000900", "1e9", true),
        ("inf", "inf", true),
        ("0.500001", "0.5", true),
        ("100.0001", "100", true),
        ("0.50000101", "0.5", false),
        ("1000000008", "1000000007", false),
        ("101", "0101", false),
        ("-1", "1", false),
        ("1000001100", "1e9", false),
        ("0.0000011", "0", false),
        ("yes 1", "Yes 1", false),
        ("1 2", "1", false),
        ("1", "1\n2", false),
        ("NaN", "NaN", false),
        ("NaN", "1", false),
        ("1e308", "inf", false),
    ] {
        copy.write("cases/sum/1.in", output);
        copy.write("cases/sum/1.out", answer);
        copy.test("sum/1").exited(if matches { 0 } else { 101 });
    }
}

#[test]
fn a_snapshot_keeps_the_tolerance_and_static_mut_compiles() {
    let start = "static mut SEEN: Vec<u8> = Vec::new(); fn main() { unsafe { SEEN.push(1) };";
    let files = [("problem.toml", "tolerance = 1e-6"), ("lone.in", "0.5\n")];
    let copy = Checkout::with_problem(&ECHO.replace("fn main() {", start), &files);
    copy.test_with("INSTA_UPDATE", "always", "sum/lone")
        .passes(&["1 passed"]);
    copy.write("cases/sum/lone.in", "0.5000001\n");
    copy.cargo("test --test cases sum/lone")
        .passes(&["1 passed"]);
    copy.write("cases/sum/lone.in", "0.51\n");
    copy.test("sum/lone").fails(&["0.51"]);
}

#[test]
fn a_near_miss_names_the_key_that_allows_it() {
    let copy = Checkout::with_problem(ECHO, &[]);
    for (output, answer, slip, key) in [
        ("Yes", "YES", "letter case", "ignore-case = true"),
        (
            "1\n2",
            "1 2",
            "spaces and line breaks",
            "compare = \"words\"",
        ),
        (
            "0.3333333",
            "0.333333333",
            "late decimals",
            "tolerance = 1e-6",
        ),
    ] {
        copy.write("cases/sum/1.in", output);
        copy.write("cases/sum/1.out", answer);
        copy.write("cases/sum/problem.toml", "");
        copy.test("sum/1").fails(&[
            &format!("differ only in {slip};"),
            &format!("put `{key}` into"),
        ]);
        copy.write("cases/sum/problem.toml", key);
        copy.test("sum/1").passes(&["1 passed"]);
    }
    // The statement's own tolerance is not to be loosened.
    for answer in ["0.4", "0.33335"] {
        copy.write("cases/sum/1.out", answer);
        copy.test("sum/1")
            .fails(&["wrong answer"])
            .lacks("differ only");
    }
}

#[test]
fn a_pass_says_so_if_it_rests_on_ignoring_spaces() {
    let files = [("problem.toml", "judge = 'codeforces'"), ("1.in", " 3\n")];
    let copy = Checkout::with_problem(ECHO, &files);
    copy.test("sum/")
        .passes(&["sum: 1 passes, but its spaces or line breaks differ"]);
    copy.write("cases/sum/1.in", "3 \n");
    copy.test("sum/").passes(&["2 passed"]).lacks("differ");
}
