//! When an output equals an answer, and what a near miss is told.

use crate::checkout::{Checkout, ECHO, Report};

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
    let copy = Checkout::with_problem(
        ECHO,
        &[("1.in", "y\n0.3333333"), ("1.out", "Y 0.333333333")],
    );
    let report = copy
        .test("sum/1")
        .fails(&["spaces and line breaks and letter case and late decimals;"]);
    let keys = report.after(", put ").split('`').skip(1).step_by(2);
    copy.write(
        "cases/sum/problem.toml",
        keys.collect::<Vec<_>>().join("\n"),
    );
    copy.test("sum/1").passes(&["1 passed"]);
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
