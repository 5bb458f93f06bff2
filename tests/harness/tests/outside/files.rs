//! Every file of a problem's folder is a case, is known to be something else, or fails the run.

use crate::checkout::{Checkout, Report, SUM, doing};
use testkit::Check;

#[test]
fn a_bad_setting_is_named() {
    let copy = Checkout::with_problem(SUM, &[]);
    for (text, name) in [
        ("timelimit = 1", "unknown field `timelimit`"),
        ("time-limit = \"2s\"", "time-limit"),
        ("time-limit = 2000", "`time-limit` is in seconds"),
        ("time-limit = nan", "`time-limit`"),
        ("memory-limit = 0", "`memory-limit` is in MB"),
        ("stack = 'large'", "`stack`"),
        ("edition = 2020", "`edition`"),
        ("compare = 'tokens'", "`lines` or `words`"),
        (
            "judge = 'topcoder'",
            "atcoder, baekjoon, codeforces, kattis",
        ),
        ("tolerance = -1", "`tolerance`"),
        ("checker = \"python3 check.py\"", "checker"),
        ("generator = []", "`generator`"),
        ("brute-force = [\"a.rs\"]", "needs a `generator`"),
        (
            "tolerance = 0.1\nchecker = [\"true\"]",
            "remove `tolerance`",
        ),
    ] {
        copy.write("cases/sum/problem.toml", text);
        copy.test("sum/1").fails(&["cases/sum/problem.toml", name]);
    }
    copy.test("stress").fails(&["cases/sum/problem.toml"]);
    copy.write("cases/sum/problem.toml", "\u{FEFF}time-limit = 30\r\n");
    copy.test("sum/").passes(&["2 passed"]);
    let script = "rm cases/sum/problem.toml; mkfifo cases/sum/problem.toml";
    copy.command("sh", "-c").arg(script).exits(0);
    copy.harness("sum/").exits(101).says("not a regular file");
}

#[test]
fn cms_pairs_are_cases_and_polygons_own_tests_are_not() {
    let files = [
        ("input2.txt", "1 1"),
        ("output2.txt", "2"),
        ("input/input3.txt", "1 2"),
        ("output/output3.txt", "3"),
        ("files/checker-tests/01", "x"),
        ("files/checker-tests/01.a", "x"),
        ("files/validator-tests/01", "x"),
    ];
    Checkout::with_problem(SUM, &files).test("sum/").passes(&[
        "sum/input2 ... ok",
        "sum/input3 ... ok",
        "4 passed",
    ]);
}

#[test]
fn data_that_is_in_no_case_fails_by_name() {
    let strays =
        "test2.txt in.txt out.txt 2/in.txt 2/out.txt edge_in.txt big big.expected tests.zip";
    let others = "README.md LICENSE gen2.py 1.in.statement 1.ans.download 1.in~ stresses/001";
    let copy = Checkout::with_problem(SUM, &[]);
    for name in strays.split(' ').chain(others.split(' ')) {
        copy.write(format!("cases/sum/{name}"), "1");
    }
    let mut report = copy
        .test("sum/")
        .fails(&["1 passed; 10 failed", "NAME.in and NAME.out"]);
    for stray in strays.split(' ') {
        report = report.says(&format!("cases/sum/{stray} is in no pair"));
    }
    copy.write(
        "cases/sum/problem.toml",
        "not-cases = ['*.txt', 'big*', 'tests.zip']",
    );
    copy.test("sum/").passes(&["2 passed"]);
    copy.write("cases/lost.in", "1");
    copy.test("lost").fails(&["cases/lost.in is not run"]);
}

#[test]
fn settings_under_another_name_fail() {
    for name in [
        "problem.TOML",
        "Problem.toml",
        "problems.toml",
        "problem.toml.txt",
    ] {
        let copy = Checkout::with_problem(SUM, &[(name, "time-limit = 1")]);
        copy.test("sum/1").fails(&[&format!("{name} is not read")]);
    }
    for name in ["data/problem.TOML", "data/problem.toml"] {
        Checkout::with_problem(SUM, &[("problem.toml", ""), (name, "")])
            .test("sum/")
            .fails(&[&format!("{name} is not read")]);
    }
}

#[test]
fn no_two_cases_have_one_name_and_no_folder_hides_a_pair() {
    let files = [
        ("1.txt", "3"),
        ("stresses/2.in", "1 1"),
        ("stresses/2.out", "2"),
        ("input/Input3.txt", "1 2"),
        ("output/Output3.txt", "3"),
    ];
    Checkout::with_problem(SUM, &files).test("sum/").fails(&[
        "1.txt is in no pair",
        "sum/stresses/2 ... ok",
        "3 passed; 2 failed",
    ]);
}

#[test]
fn a_failure_names_its_own_test_and_a_mistyped_filter_is_refused() {
    let copy = Checkout::with_problem(SUM, &[("paste.in", "1")]);
    copy.test("sum/paste.in")
        .fails(&["INSTA_UPDATE=always cargo test --test cases -- --exact sum/paste.in\n"]);
    copy.test("sum/1 rgp/")
        .fails(&["no test is named like \"rgp/\""]);
}

#[test]
fn only_what_is_declared_must_be_refused() {
    let files = [
        ("stuck-in-corner.in", "2 2"),
        ("paste.in", "1"),
        ("paste.out", "1"),
    ];
    let copy = Checkout::with_problem(SUM, &files);
    copy.test_with("INSTA_UPDATE", "always", "sum/")
        .passes(&["sum/paste.in ... ok", "4 passed"]);
    copy.write("cases/sum/problem.toml", "refused = ['stuck-*']");
    copy.test("sum/stuck").fails(&["must get exit status 1"]);

    copy.write(
        "bin/sum.rs",
        doing("eprintln!(\"no way\"); std::process::exit(1);"),
    );
    copy.test_with("INSTA_UPDATE", "always", "sum/stuck")
        .passes(&["1 passed"]);
    copy.write("cases/sum/problem.toml", "");
    copy.test("sum/stuck").passes(&["1 passed"]);

    let copy = Checkout::with_edit(
        "bin/rpg.rs",
        "return ExitCode::FAILURE",
        "return ExitCode::SUCCESS",
    );
    copy.test_with("INSTA_UPDATE", "always", "rpg/bad-empty")
        .fails(&["must get exit status 1"]);
}

#[test]
fn insta_is_told_of_every_snapshot_that_is_in_use() {
    let copy = Checkout::with_problem(SUM, &[("lone.in", "4 4")]);
    copy.test_with("INSTA_UPDATE", "always", "sum/lone")
        .exited(0);
    for settings in ["", "tolerance = 0.1", "checker = ['true']"] {
        copy.write("cases/sum/problem.toml", settings);
        copy.write("references", "");
        let file = copy.path("references").display().to_string();
        copy.test_with("INSTA_SNAPSHOT_REFERENCES_FILE", &file, "sum/")
            .exited(0);
        assert!(
            copy.read("references").contains("sum__lone.snap"),
            "{settings}"
        );
    }
}
