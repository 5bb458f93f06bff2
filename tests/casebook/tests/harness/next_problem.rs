//! A plain solution of a new problem gets the whole harness.

use crate::copy::{Copy, Report, SUM};

const ECHO: &str =
    r#"fn main() { print!("{}", std::io::read_to_string(std::io::stdin()).unwrap()); }"#;

/// A block that follows a path in backquotes is that file, a `sh` block is run, and any other
/// block is what the command before it prints as it fails.
#[test]
fn the_manuals_page_works_as_written() {
    let copy = Copy::new();
    let page = casebook::package::read("docs/next-problem.md").unwrap();
    let parts: Vec<&str> = page.split("```").collect();
    let mut reports = Vec::new();
    for [prose, block] in parts.as_chunks().0 {
        let (language, text) = block.split_once('\n').unwrap();
        let up_to_a_path = prose.trim_end().strip_suffix("`:");
        match up_to_a_path.and_then(|prose| prose.rsplit('`').next()) {
            Some("Cargo.toml") => copy.append("Cargo.toml", text),
            Some(path) => copy.write(path, text),
            None if language == "sh" => {
                reports.push(copy.cargo(text.trim().strip_prefix("cargo ").unwrap()))
            }
            None => drop(reports.pop().unwrap().fails(&[text])),
        }
    }
    assert_eq!(reports.len(), 1);
    reports.remove(0).passes(&["2 passed"]);
    copy.test("coins/stress-1").fails(&["0 passed; 1 failed"]);
    copy.write("bin/coins.rs", copy.read("cases/coins/brute.rs"));
    copy.cargo("test")
        .passes(&["coins/stress ... ok", "coins/stress-1 ... ok"]);
}

#[test]
fn a_file_that_bare_rustc_rejects_fails_with_its_message() {
    let copy = Copy::with_problem(&format!("use isaac::rpg;\n{SUM}"), &[]);
    let report = copy
        .test("sum/")
        .fails(&["sum/paste ... FAILED", "error[E0432]", "bin/sum.rs:1"]);
    assert_eq!(report.text().matches("error[E0432]").count(), 1);
}

#[test]
fn a_recursion_may_be_a_million_deep() {
    let deep = "fn deep(n: u32) -> u32 { if n == 0 { 3 } else { std::hint::black_box([deep(n - 1); 40])[0] } }";
    let source = format!("{deep} fn main() {{ println!(\"{{}}\", deep(1_000_000)); }}");
    let copy = Copy::with_problem(&source, &[]);
    copy.test("sum/").passes(&["2 passed"]);
    copy.cargo("test --bench speed -- sum/")
        .passes(&["Success"]);
}

#[test]
fn a_bad_setting_is_named() {
    let copy = Copy::with_problem(SUM, &[]);
    for (text, name) in [
        ("timelimit = 1", "unknown field `timelimit`"),
        ("time-limit = \"2s\"", "time-limit"),
        ("time-limit = 2000", "`time-limit` is in seconds"),
        ("time-limit = nan", "`time-limit`"),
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
    std::fs::remove_file(copy.path("cases/sum/problem.toml")).unwrap();
    copy.write("cases/sum/problems.toml", "");
    copy.test("sum/1").fails(&["problems.toml is not read"]);
    copy.write("cases/sum/problem.toml", "\u{FEFF}time-limit = 30\r\n");
    copy.test("sum/").passes(&["2 passed"]);
}

#[test]
fn numbers_match_within_the_tolerance() {
    let copy = Copy::with_problem(ECHO, &[("problem.toml", "tolerance = 1e-6")]);
    for (output, answer, matches) in [
        ("75.000000000", "75.0", true),
        ("Yes 0.0000009 -0", "Yes 0 0", true),
        ("1000000900", "1e9", true),
        ("inf", "inf", true),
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
fn a_checker_decides_and_its_own_faults_are_told_as_such() {
    let settings = "time-limit = 2\nchecker = [\"sh\", \"check.sh\"]";
    let copy = Copy::with_problem(SUM, &[("1.out", "any\n"), ("problem.toml", settings)]);
    let with = |script: &str| {
        copy.write("cases/sum/check.sh", script);
        copy.test("sum/1 --show-output")
    };
    with("echo $(cat \"$@\")").passes(&["1 2 3 any"]);
    with("cmp -s $2 $3 || { echo not a tree >&2; exit 1; }")
        .fails(&["wrong answer: the checker says: not a tree"]);
    for script in [
        "kill -SEGV $$",
        "exit 3",
        "if then",
        "echo 'Traceback (most recent call last):' >&2; exit 1",
        "exec sleep 600",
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

/// The generator's inputs get shorter: 1000 / K, and then K.
fn stressed(source: &str, more_settings: &str) -> Copy {
    let settings = format!("generator = [\"sh\", \"gen.sh\"]\n{more_settings}");
    let files = [
        ("problem.toml", &*settings),
        ("gen.sh", "echo $((1000 / $1)) $1"),
        ("brute.rs", SUM),
    ];
    Copy::with_problem(source, &files)
}

/// It prints the value of an expression in place of the sum.
fn printing(expression: &str) -> String {
    SUM.replace("\"{sum}\"", &format!("\"{{}}\", {expression}"))
}

#[test]
fn stress_saves_the_shortest_failure_once_and_overwrites_nothing() {
    let copy = stressed(&printing("sum.min(400)"), "brute-force = [\"brute.rs\"]");
    copy.write("cases/sum/stress-1.in", "0 0\n");
    copy.write("cases/sum/stress-1.out", "0\n");
    for _ in 0..2 {
        copy.test("--exact sum/stress")
            .fails(&["input:\n  500 2\n", "saved as cases/sum/stress-2.in"]);
    }
    let saved =
        ["1.in", "2.in", "2.out"].map(|name| copy.read(&format!("cases/sum/stress-{name}")));
    assert_eq!(saved, ["0 0\n", "500 2\n", "502\n"]);
}

#[test]
fn stress_uses_the_tolerance_and_runs_more_on_request() {
    let source = printing(r#"if input.ends_with(" 150\n") { 0.0 } else { sum as f64 + 0.001 }"#);
    let copy = stressed(&source, "brute-force = [\"brute.rs\"]\ntolerance = 0.01");
    copy.test("--exact sum/stress").passes(&["1 passed"]);
    for (runs, words) in [("200", "6 150"), ("0", "STRESS_RUNS")] {
        copy.test_with("STRESS_RUNS", runs, "--exact sum/stress")
            .fails(&[words]);
    }
}

#[test]
fn a_generator_alone_finds_crashes_and_a_helpers_fault_is_its_own() {
    let copy = stressed(&printing("9 / (sum - 110)"), "");
    copy.test("--exact sum/stress")
        .fails(&["input:\n  100 10\n", "divide by zero"]);
    for script in ["exit 1", "true", "echo 1 1"] {
        copy.write("cases/sum/gen.sh", script);
        copy.test("--exact sum/stress")
            .fails(&["the generator is at fault"]);
    }
    let copy = stressed(SUM, "brute-force = [\"false\"]");
    copy.test("--exact sum/stress")
        .fails(&["the brute force is at fault", "input:\n  1000 1"]);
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
    Copy::with_problem(SUM, &files).test("sum/").passes(&[
        "sum/input2 ... ok",
        "sum/input3 ... ok",
        "4 passed",
    ]);
}

#[test]
fn a_snapshot_keeps_the_tolerance_and_static_mut_compiles() {
    let start = "static mut SEEN: Vec<u8> = Vec::new(); fn main() { unsafe { SEEN.push(1) };";
    let files = [("problem.toml", "tolerance = 1e-6"), ("lone.in", "0.5\n")];
    let copy = Copy::with_problem(&ECHO.replace("fn main() {", start), &files);
    copy.test_with("INSTA_UPDATE", "always", "sum/lone")
        .passes(&["1 passed"]);
    copy.write("cases/sum/lone.in", "0.5000001\n");
    copy.cargo("test --test cases sum/lone")
        .passes(&["1 passed"]);
    copy.write("cases/sum/lone.in", "0.51\n");
    copy.test("sum/lone").fails(&["0.51"]);
}
