//! A problem is built, limited and compared as the judge that it names does it.

use crate::checkout::{Checkout, DEEP, ECHO, Report, SUM, doing, printing, target};
use testkit::Check;

fn on(judge: &str, source: &str) -> Checkout {
    Checkout::with_settings(source, &format!("judge = '{judge}'"))
}

#[test]
fn a_judge_makes_itself_known() {
    for (judge, test) in [
        ("codeforces", "cfg!(ONLINE_JUDGE)"),
        ("atcoder", "cfg!(atcoder)"),
        (
            "luogu",
            "option_env!(\"ONLINE_JUDGE\").is_some() && std::env::var(\"ONLINE_JUDGE\").is_ok()",
        ),
    ] {
        let source = doing(&format!("if !({test}) {{ println!(\"debug\"); }}"));
        on(judge, &source).test("sum/").passes(&["2 passed"]);
        on("baekjoon", &source)
            .test("sum/1")
            .fails(&["wrong answer"]);
    }
}

#[test]
fn the_edition_is_the_judges_unless_the_problem_has_its_own() {
    let source = doing("static mut SEEN: Vec<u8> = Vec::new(); unsafe { SEEN.push(1) };");
    let copy = on("library-checker", &source);
    copy.test("sum/paste")
        .fails(&["does not build as on library-checker", "static_mut_refs"]);
    copy.append("cases/sum/problem.toml", "\nedition = 2021");
    copy.test("sum/").passes(&["2 passed"]);
}

#[test]
fn the_stack_and_the_size_of_the_source_are_the_judges() {
    let source = doing(&format!("{DEEP} std::hint::black_box(deep(1_000_000));"));
    on("codeforces", &source)
        .test("sum/1")
        .fails(&["overflowed its stack"]);
    let copy = Checkout::with_settings(&source, "judge = 'kattis'\nmemory-limit = 1024");
    copy.test("sum/1").passes(&["1 passed"]);

    let source = format!("{SUM}\n//{}", "x".repeat(64 << 10));
    on("codeforces", &source)
        .test("sum/")
        .fails(&["and codeforces takes 64 KB"]);
    on("kattis", &source).test("sum/").passes(&["2 passed"]);
}

#[test]
fn where_inputs_may_have_crlf_a_solution_must_be_right_both_ways() {
    let copy = on("codeforces", &printing("input.len() - 1"));
    let report = copy.test("sum/1").fails(&["only with CRLF line ends"]);
    assert_eq!(copy.read(report.after("cargo run-case sum ")), "1 2\r\n");
    copy.write("cases/sum/lone.in", "1\n");
    copy.test("sum/lone").fails(&["only with CRLF line ends"]);
    copy.write("cases/sum/problem.toml", "judge = 'baekjoon'");
    copy.test("sum/1").passes(&["1 passed"]);

    // With no answer, an output that varies from run to run is no fault.
    let settings = "judge = 'codeforces'\ngenerator = ['echo']";
    let copy = Checkout::with_settings(&printing("std::process::id()"), settings);
    copy.test("sum/stress").passes(&["1 passed"]);
}

#[test]
fn a_user_may_add_a_judge_and_outputs_are_compared_as_it_says() {
    let copy = Checkout::with_problem(ECHO, &[("1.in", "yes\n1"), ("1.out", "YES 1")]);
    copy.append(
        "cases/judges.toml",
        "\n[mine]\ncompare = 'words'\nignore-case = true\n",
    );
    for (judge, status) in [
        ("mine", 0),
        ("kattis", 0),
        ("codeforces", 101),
        ("baekjoon", 101),
    ] {
        copy.write("cases/sum/problem.toml", format!("judge = '{judge}'"));
        copy.test("sum/1").exited(status);
    }
    copy.append("cases/judges.toml", "stak = 1");
    copy.test("sum/1")
        .fails(&["cases/judges.toml cannot be used", "stak"]);
}

#[test]
fn the_judges_compiler_is_used_if_it_is_installed_and_any_other_is_named() {
    let copy = Checkout::with_settings(SUM, "judge = 'kattis'\nrust = '1.8'");
    let sysroot = testkit::command("rustc", "--print sysroot").exits(0).stdout;
    let install = |name: &str, version: &str, flags: &str| {
        let rustc = format!("'{}/bin/rustc' {flags}", sysroot.trim());
        let script = format!("#!/bin/sh\n[ $1 = -vV ] && echo rustc {version} x || {rustc} \"$@\"");
        copy.script(&format!("toolchains/{name}-x86_64/bin/rustc"), &script);
        let mut harness = copy.harness("sum/");
        harness.env("RUSTUP_HOME", copy.path(""));
        harness.env("RUSTUP_TOOLCHAIN", "stable-x86_64").built()
    };
    install("stable", "1.89.0", "").passes(&[
        "built with Rust 1.89.0, but kattis has 1.8;",
        "was not checked",
    ]);
    copy.write("bin/sum.rs", doing("assert!(cfg!(old));"));
    install("stable", "1.90.0", "").fails(&["built with Rust 1.90.0"]);
    install("1.8.0", "1.8.0", "--cfg old")
        .passes(&["2 passed"])
        .lacks("built with");
    copy.edit("cases/sum/problem.toml", "1.8", "nightly");
    install("nightly", "1.99.0-nightly", "--cfg old")
        .passes(&["2 passed"])
        .lacks("built with");
}

#[test]
fn a_function_that_is_newer_than_the_judges_rust_fails_paste() {
    let source = doing("#[allow(clippy::all)] let _ = [1, 2].array_windows::<2>();");
    let copy = on("codeforces", &source);
    copy.test("sum/paste")
        .fails(&["sum/paste ... FAILED", "1.89", "bin/sum.rs:1"]);
    copy.write("bin/sum.rs", SUM);
    copy.test("sum/").passes(&["2 passed"]).lacks("built with");
}

#[test]
fn only_the_benchmarks_wait_for_lto() {
    let copy = Checkout::with_settings(SUM, "flags = ['-C', 'lto=mistyped', '-Clto=mistyped']");
    copy.test("sum/").passes(&["2 passed"]);
    copy.cargo("test --bench speed sum/").fails(&["mistyped"]);
}

#[test]
fn crates_are_built_once_and_only_for_a_judge_that_has_them() {
    let copy = on("atcoder", &doing("assert_eq!(fastrand::u8(7..8), 7);"));
    copy.append("cases/sum/problem.toml", "\ncrates = true");
    copy.test("sum/1").fails(&["`cargo add -p isaac fastrand`"]);
    copy.cargo("add --offline -p isaac fastrand").exited(0);
    let dates = || {
        let arguments = "-path */crates-* -name libfastrand*.rlib -printf %T@";
        copy.test("sum/").passes(&["2 passed"]);
        testkit::command("find", "")
            .arg(target())
            .args(arguments.split(' '))
            .exits(0)
            .stdout
    };
    let first = dates();
    assert!(!first.is_empty() && first == dates());
    copy.write("cases/sum/problem.toml", "judge = 'AtCoder'");
    copy.test("sum/1").fails(&["atcoder has no crate fastrand"]);
    copy.write("cases/sum/problem.toml", "judge = 'codeforces'");
    copy.test("sum/1").fails(&["codeforces has no crates"]);

    // A helper is sent to no judge.
    copy.append("cases/sum/problem.toml", "\ngenerator = ['gen.rs']");
    copy.write("bin/sum.rs", SUM);
    let generator =
        r#"fn main() { println!("{} {}", fastrand::u8(7..8), std::env::args().last().unwrap()); }"#;
    copy.write("cases/sum/gen.rs", generator);
    copy.test_with("STRESS_RUNS", "1", "sum/stress")
        .passes(&["stress passes, but no output was checked"]);
}
