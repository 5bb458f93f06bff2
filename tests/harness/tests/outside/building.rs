//! A file is built alone, as on a judge, and no problem hinders another.

use crate::checkout::{Checkout, Report, SUM, doing, target};
use std::fs::{self, File};
use std::time::{Duration, SystemTime};
use testkit::{Check, finish, wait_until};

#[test]
fn a_file_that_bare_rustc_rejects_fails_with_its_message() {
    let copy = Checkout::with_problem(&format!("use isaac::rpg;\n{SUM}"), &[]);
    let report = copy
        .test("sum/")
        .fails(&["sum/paste ... FAILED", "error[E0432]", "bin/sum.rs:1"]);
    assert_eq!(report.text().matches("\nerror[E0432]").count(), 1);
    assert_eq!(report.text().matches("--> bin/sum.rs:1").count(), 1);

    copy.write("bin/sum.rs", doing("let count: u8 = ();"));
    let report = copy.test("sum/").fails(&[]);
    let line = report.after("sum/1 ... FAILED: ");
    report.check(line.ends_with("mismatched types"), "its line has no cause");
}

#[test]
fn a_forgotten_use_is_not_taken_for_a_crate() {
    Checkout::with_problem(&doing("io::stdin();"), &[])
        .test("sum/1")
        .fails(&["on a judge: error[E0433]", "use std::io;"])
        .lacks("no crates");
}

#[test]
fn a_file_that_reaches_another_fails() {
    let copy = Checkout::with_problem(SUM, &[]);
    copy.write("bin/fenwick.rs", "pub fn zero() {}");
    let other = copy.path("bin/fenwick.rs");
    for item in [
        "mod fenwick;".into(),
        format!("#[path = {other:?}] mod fenwick;"),
        format!("include!({other:?});"),
        format!("const _: &str = include_str!({other:?});"),
        r#"include!(concat!(env!("CARGO_MANIFEST_DIR"), "/bin/fenwick.rs"));"#.into(),
    ] {
        copy.write("bin/sum.rs", format!("{item}\n{SUM}"));
        let root = copy.path("").display().to_string();
        copy.test_with("CARGO_MANIFEST_DIR", &root, "sum/paste")
            .fails(&["a judge gets one file"])
            .lacks("create");
    }
}

#[test]
fn a_variable_of_this_machine_does_not_reach_the_build() {
    let source = doing(r#"assert!(option_env!("LOCAL").or(option_env!("A=1")).is_none());"#);
    let copy = Checkout::with_problem(&source, &[]);
    copy.test_with("LOCAL", "1", "sum/").passes(&["2 passed"]);
}

#[test]
fn flags_that_build_nothing_are_named() {
    Checkout::with_settings(SUM, "flags = ['--version']")
        .test("sum/1")
        .fails(&["rustc has built nothing; check `flags`"]);
}

#[test]
fn a_half_written_file_fails_its_own_tests_alone() {
    let only_in_2021 = format!("extern \"C\" {{}}\n{SUM}");
    let copy = Checkout::with_problem(&only_in_2021, &[]);
    copy.write("src/main.rs", "fn main() { let");
    copy.cargo("test --test cases sum/").passes(&["2 passed"]);
    copy.cargo("test --bench speed sum/").passes(&["Success"]);
    copy.cargo("run --bin rpg").fails(&["N is missing"]);
    copy.test("sum/ isaac/paste")
        .fails(&["2 passed; 1 failed", "unclosed delimiter"]);
}

#[test]
fn each_binary_that_cargo_knows_is_a_problem_from_the_next_run_on() {
    let copy = Checkout::new();
    for name in ["b", "c", "d", "e"] {
        copy.write(format!("cases/{name}/1.in"), "1 2");
        copy.write(format!("cases/{name}/1.out"), "3");
    }
    copy.write("src/bin/b.rs", SUM);
    copy.append("Cargo.toml", "\n[[bin]]\nname = \"b\"\n");
    copy.test("b/").passes(&["b/1 ... ok", "2 passed"]);
    copy.write("src/bin/c.rs", SUM);
    copy.test("c/").passes(&["c/1 ... ok", " 2 passed"]);
    copy.add_problem("d", SUM);
    copy.test("d/").passes(&["d/1 ... ok", " 2 passed"]);
    copy.write("src/bin/e/main.rs", SUM);
    copy.test("e/").passes(&["e/1 ... ok", " 2 passed"]);
    fs::remove_file(copy.path("src/bin/e/main.rs")).unwrap();
    copy.test("e/").fails(&["no [[bin]] named e"]);
    copy.test("nosuch/").fails(&["no test is named like"]);
}

#[test]
fn an_old_program_is_removed_only_when_nothing_can_be_using_it() {
    let copy = Checkout::with_problem(SUM, &[("2.in", "1 2"), ("2.out", "3")]);
    let wait = "touch began; until [ -e ../go ]; do sleep 0.01; done";
    copy.write(
        "cases/sum/problem.toml",
        format!("checker = ['sh', '-c', '{wait}']\nnot-cases = ['began']"),
    );
    let own_target = copy.path("own-target");
    assert_ne!(own_target, target());
    let harness = |arguments| {
        let mut command = copy.harness(arguments);
        command.env("CARGO_TARGET_DIR", &own_target);
        command
    };
    let running = harness("--test-threads 1 --skip checker sum/")
        .spawn()
        .unwrap();
    wait_until(|| copy.path("cases/sum/began").exists());
    let programs = fs::read_dir(own_target.join("tmp/built")).unwrap();
    let program = programs.last().unwrap().unwrap().path();
    let last_week = SystemTime::now() - Duration::from_secs(7 * 24 * 60 * 60);
    File::open(&program)
        .unwrap()
        .set_modified(last_week)
        .unwrap();

    harness("rpg/one-quest-open").exits(0);
    copy.write("cases/go", "");
    finish(running).passes(&["3 passed"]);
    harness("rpg/one-quest-open").exits(0);
    assert!(!program.exists());
}
