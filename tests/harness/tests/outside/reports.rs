//! A failure shows the bug.

use crate::checkout::{Checkout, DEEP, Report, SUM, doing, printing};
use crate::misbehaving::shown_s1;
use testkit::Check;

#[test]
fn stderr_fails_no_case_and_a_failing_case_shows_it() {
    let line = "let parsed = parse(";
    let chatty = format!("eprintln!(\"my debug line\"); {line}");
    let copy = Checkout::with_edit("bin/rpg.rs", line, &chatty);
    copy.test("rpg/").passes(&["rpg/bad-empty ... ok"]);
    copy.cargo("test --test submissions").passes(&[]);
    copy.write("cases/rpg/one-quest-open.out", "2\n");
    copy.test("one-quest-open")
        .fails(&["stderr:\n  my debug line"])
        .lacks("insta");
}

#[test]
fn a_bare_cargo_test_shows_cases_first_whatever_else_an_edit_breaks() {
    let copy = Checkout::with_edit("src/main.rs", "12_345", "12_347");
    let starts_with_cases = || {
        let report = copy.cargo("test").fails(&["input:\n", "run it again: "]);
        let first = report.stdout.lines().find(|line| line.contains("FAILED"));
        report.check(first.unwrap().starts_with("test isaac/"), "it is no case");
    };
    starts_with_cases();
    copy.append("src/main.rs", "#[test] fn mine() { panic!() }");
    copy.write(
        "src/main.rs",
        copy.read("src/main.rs")
            .replace("required_attack", "needed"),
    );
    starts_with_cases();
    copy.edit("src/main.rs", "12_347", "12_345");
    copy.cargo("test --test submissions")
        .fails(&["tests/submissions/inside.rs", " 1 failed"]);
}

#[test]
fn a_wrong_slice_names_a_wrong_seed_and_shows_both_maps() {
    let copy = Checkout::with_isaac_doing(
        "let seed = if s1 % 100_003 == 77 { Seed(s1 + 1) } else { seed };",
    );
    let report =
        copy.test("a-slice")
            .fails(&["expected", "yours", "-p isaac-lab -- explain isaac "]);
    assert_eq!(shown_s1(&report) % 100_003, 77);
    report.check(report.stdout.matches(" R ").count() == 2, "not two maps");
    let saved = report.after("cargo run-case isaac ");
    assert_eq!(copy.read(saved).trim(), report.after("input:\n"));
}

#[test]
fn a_wrong_generated_input_is_shrunk() {
    let copy = Checkout::with_edit("bin/rpg.rs", ">= state.cost()", "> state.cost()");
    copy.test("rpg/gen")
        .fails(&["input:\n  1\n", "expected  yours\n>   1  1         0"]);
}

#[test]
fn neither_the_difference_nor_a_short_input_is_cut() {
    let numbers = |seventieth: &str| {
        let numbers: Vec<String> = (1001..=1100).map(|number| number.to_string()).collect();
        numbers.join(" ").replace("1070", seventieth)
    };
    let input = (numbers("") + "\n").repeat(15) + &"more\n".repeat(24) + "last\n";
    let source = format!("fn main() {{ println!(\"{}\"); }}", numbers("7777"));
    let copy = Checkout::with_problem(&source, &[("1.in", &input), ("1.out", &numbers("1070"))]);
    let report = copy.test("sum/1").says("1100\n  more").says("\n  last\n");
    let report = report.fails(&["1069 1070 1071", "1069 7777 1071"]);
    report.says("run it again: cargo test --test cases -- --exact sum/1\n");
    copy.test("--exact sum/1").fails(&["0 passed; 1 failed"]);
}

#[test]
fn a_word_that_differs_far_down_is_shown() {
    let source = "fn main() { for n in 1..200 { println!(\"{}\", n + n / 150); } }";
    let answer: String = (1..200).map(|number| format!("{number}\n")).collect();
    let copy = Checkout::with_problem(
        source,
        &[("1.out", &answer), ("problem.toml", "compare = 'words'")],
    );
    copy.test("sum/1")
        .fails(&["yours, from line 148:\n  148\n  149\n  151\n"]);
}

#[test]
fn of_many_failures_only_the_smallest_are_shown_in_full() {
    let copy = Checkout::with_edit("src/main.rs", "{verdict}\\n{}", "{verdict}{:.0}");
    let report = copy
        .test("--quiet isaac/")
        .fails(&["isaac/n-20-clear ... FAILED: wrong answer"]);
    let (_, in_full) = report.stdout.split_once("\n---- ").unwrap();
    report.check(in_full.lines().count() < 100, "too long");
    let edges = in_full
        .lines()
        .filter(|line| line.contains("#####"))
        .count();
    assert_eq!(edges, 2 * report.stdout.matches("\n---- ").count());
}

#[test]
fn an_input_alone_gets_a_snapshot_unless_it_crashes() {
    let copy = Checkout::with_problem(SUM, &[("lone.in", "4 4\n"), ("crash.in", "x\n")]);
    copy.test("sum/crash")
        .fails(&["crash: it ended", "ParseIntError"])
        .lacks("insta");
    let offer = |case| copy.path(format!("tests/cases/snapshots/sum__{case}.snap.new"));
    assert!(!offer("crash").exists());

    let advice = "INSTA_UPDATE=always cargo test --test cases -- --exact sum/lone";
    copy.test("sum/lone")
        .fails(&["yours:\n  8", "cargo insta review", advice])
        .lacks("panicked");
    assert!(offer("lone").exists());
    copy.test_with("INSTA_UPDATE", "always", "--exact sum/lone")
        .exited(0);
    copy.test("sum/lone snapshots").passes(&["2 passed"]);

    copy.write("cases/sum/lone.in", "4 5\n");
    copy.test("sum/lone").fails(&[">   1  8         9"]);
    std::fs::remove_file(copy.path("cases/sum/lone.in")).unwrap();
    copy.test("snapshots")
        .fails(&["have no case", "sum__lone.snap"]);
}

#[test]
fn a_snapshot_pins_any_output_and_is_one_cases_alone() {
    let source =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let copy = Checkout::with_problem(source, &[]);
    copy.write("cases/sum/a/b.in", b"1\r\r\n\xFF\n");
    copy.test_with("INSTA_UPDATE", "always", "sum/a").exited(0);
    copy.test("sum/a").passes(&["1 passed"]);
    copy.write("cases/sum/a/b.in", b"1\n\xFE\n");
    copy.test("sum/a").fails(&[r"\xfe"]);
    copy.write("cases/sum/a/b.in", b"1 \n\xFF\n");
    copy.test("sum/a").fails(&["only in blanks at the ends"]);
    copy.write("cases/sum/a__b.in", "2");
    copy.test_with("INSTA_UPDATE", "always", "sum/a")
        .fails(&["sum/a/b and sum/a__b would share a snapshot", "2 failed"]);
}

#[test]
fn a_reader_that_leaves_ends_the_tests_quietly() {
    let copy = Checkout::with_problem(SUM, &[]);
    for arguments in ["sum/", "--run-case sum cases/sum/1.in"] {
        let (_, writer) = std::io::pipe().unwrap();
        let ran = copy.harness(arguments).stdout(writer).exits(141);
        ran.lacks("panicked").lacks("error");
    }
}

#[test]
fn the_flags_of_rusts_own_harness_work() {
    let copy = Checkout::new();
    copy.test("n-14 n-16 --no-capture --test-threads=1 --color never")
        .passes(&["2 passed"]);
    copy.test("n-1 --skip n-10 --list")
        .passes(&["isaac/n-14: test"])
        .lacks("n-10");
    copy.test("--help").passes(&["--exact"]);
    copy.test_with("INSTA_UPDATE", "yes", "n-14")
        .fails(&["INSTA_UPDATE is \"yes\"", "always"]);
    copy.test("--nonsense").fails(&["unknown flag --nonsense"]);
}

#[test]
fn an_overflow_is_named_with_its_line() {
    for expression in [
        "sum as i32 * 1_000_000_000",
        "[sum as i32, i32::MAX].iter().sum::<i32>()",
    ] {
        let copy = Checkout::with_problem(&printing(expression), &[]);
        copy.test("sum/").fails(&[
            "likely cause: an attempt to",
            " overflows at bin/sum.rs:4\n",
        ]);
    }
    let copy = Checkout::with_problem(&printing("sum + 1"), &[]);
    copy.test("sum/").fails(&["wrong answer"]).lacks("overflow");
}

#[test]
fn an_overflow_is_not_called_the_cause_of_what_has_another() {
    let source = printing("{ std::hint::black_box(sum as u32 - 9); 'y' }");
    let copy = Checkout::with_problem(&source, &[("1.out", "Y\n"), ("lone.in", "1 1\n")]);
    let [_, lone] = ["sum/1", "sum/lone"].map(|case| {
        copy.test(case)
            .fails(&["besides, an attempt to subtract overflows"])
            .lacks("likely cause")
    });
    // It is a reason not to accept the output, so it comes before the offer.
    lone.says("at bin/sum.rs:4\nif this output is right");
}

#[test]
fn the_command_that_a_failure_prints_works_on_that_case() {
    let source = doing(&format!(
        "{DEEP} eprintln!(\"depth {{}}\", deep(1_000_000));"
    ));
    let copy = Checkout::with_problem(&source, &[("1.in", "\u{FEFF}20 22\r\n")]);
    let report = copy.test("sum/1").fails(&["wrong answer"]);
    let again = copy
        .cargo(report.after("debug it:     cargo "))
        .passes(&["depth 3"]);
    assert_eq!(again.stdout, "42\n");
    copy.write("cases/sum/problem.toml", "memory-limit = 64");
    copy.test("--run-case sum cases/sum/1.in")
        .fails(&["the limit is 64 MB"]);
    copy.test("--run-case sum 1.in").fails(&["cannot find"]);
}
