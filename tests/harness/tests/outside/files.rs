//! Every file of a problem's folder is a case, is known to be something else, or fails the run.

use crate::checkout::{Checkout, Report, SUM, doing};
use testkit::Check;

#[test]
fn a_bad_setting_is_named() {
    let copy = Checkout::with_problem(SUM, &[]);
    copy.write("cases/sum/problem.toml", "timelimit = 1");
    copy.test("sum/1")
        .fails(&["cases/sum/problem.toml", "`timelimit`"]);
    copy.test("stress").fails(&["cases/sum/problem.toml"]);
    copy.write("cases/sum/problem.toml", "\u{FEFF}time-limit = 30\r\n");
    copy.test("sum/").passes(&["2 passed"]);
    let script = "rm cases/sum/problem.toml; mkfifo cases/sum/problem.toml";
    copy.command("sh", "-c").arg(script).exits(0);
    copy.harness("sum/").exits(101).says("not a regular file");
}

#[test]
fn data_that_is_in_no_case_fails_by_name() {
    let files = [
        ("t/input2.txt", "1 1"),
        ("t/output2.txt", "2"),
        ("in.txt", ""),
    ];
    let copy = Checkout::with_problem(SUM, &files);
    copy.test("sum/").fails(&[
        "cases/sum/in.txt is in no pair",
        "NAME.in and NAME.out",
        "2 passed; 2 failed",
    ]);
    copy.write("cases/sum/problem.toml", "not-cases = ['in*']");
    copy.test("sum/")
        .passes(&["sum/t/input2 ... ok", "3 passed"]);
    copy.write("cases/lost.in", "1");
    copy.test("lost").fails(&["cases/lost.in is not run"]);
}

#[test]
fn settings_under_another_name_fail() {
    let copy = Checkout::with_problem(SUM, &[("problem.TOML", "time-limit = 1")]);
    copy.test("sum/1").fails(&["problem.TOML is not read"]);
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
    for settings in ["", "tolerance = 0.1", "checker = ['sh', '-c', 'cmp $1 $2']"] {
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

#[test]
fn a_packages_scratch_files_fail_nothing_and_its_lone_inputs_are_named() {
    let files = [
        ("problem.yaml", ""),
        ("submissions/a.ml", ""),
        ("manual_tests/a1.in", ""),
    ];
    Checkout::with_problem(SUM, &files).test("sum/").passes(&[
        "2 passed",
        "sum: not run",
        "manual_tests/a1.in",
    ]);
}
