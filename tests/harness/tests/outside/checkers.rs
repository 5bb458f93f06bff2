//! A checker is taken at its word, and tested apart.

use crate::checkout::{Checkout, Report, SUM, printing};

const BY_SCRIPT: &str = "checker = ['sh', 'check.sh']\n";
const GENERATOR: &str = "generator = ['echo', '1']\n";

/// The solution prints 3, and the answer is `any`.
fn checked_by(script: &str, settings: &str) -> Checkout {
    let settings = format!("time-limit = 2\n{BY_SCRIPT}{settings}");
    let files = [
        ("1.out", "any\n"),
        ("problem.toml", &settings),
        ("check.sh", script),
    ];
    Checkout::with_problem(SUM, &files)
}

#[test]
fn a_checkers_status_decides_and_its_own_faults_are_told_as_such() {
    let copy = checked_by("", "");
    let with = |script: &str| {
        copy.write("cases/sum/check.sh", script);
        copy.test("sum/1 --show-output")
    };
    with("echo $(cat \"$@\")").passes(&["1 2 3 any"]);
    with("echo 'Traceback (most recent call last):' >&2").passes(&[]);
    for (ending, words) in [
        ("echo not a tree >&2; exit 1", "says: not a tree"),
        (
            "kill -SEGV $$",
            "crashes on this output, and accepts the answer file",
        ),
        (
            "echo 'Partially correct (0)' >&2; exit 0",
            "says: Partially correct (0)",
        ),
        (
            "echo 'partially correct (3)' >&2; exit 3",
            "says: partially correct (3)",
        ),
        (
            "echo a log; echo wrong answer >&2; exit 0",
            "says: wrong answer",
        ),
    ] {
        with(&format!("cmp -s $2 $3 || {{ {ending}; }}"))
            .fails(&[&format!("wrong answer: the checker {words}")])
            .lacks("answer file too");
    }
    for script in [
        "kill -SEGV $$",
        "cmp -s $2 $3 || exit 3",
        "exit 42",
        "exit 7",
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

#[test]
fn whether_a_checker_can_reject_is_a_test_of_its_own() {
    let reading = "import sys; n = int(open(sys.argv[2]).read())";
    let copy = Checkout::with_settings(SUM, "checker = ['python3', 'check.py']");
    for (script, can_reject) in [
        ("print('YES' if n == 3 else 'NO')", false),
        ("print('YES' if [0, 0, 0, 1][n] else 'NO')", false),
        ("print([0, 0, 0, 1][n])", false),
        ("pass", false),
        ("assert n == 3", true),
        ("assert n >= 3; print('ok', n)", true),
        ("sys.exit(n != 3)", true),
    ] {
        copy.write("cases/sum/check.py", format!("{reading}\n{script}"));
        let report = copy
            .test("sum/")
            .says("sum/1 ... ok")
            .says("sum/paste ... ok");
        report.exited(if can_reject { 0 } else { 101 });
    }
    // With no case, it gets the generator's inputs.
    std::fs::remove_file(copy.path("cases/sum/1.in")).unwrap();
    std::fs::remove_file(copy.path("cases/sum/1.out")).unwrap();
    copy.append(
        "cases/sum/problem.toml",
        &format!("\n{GENERATOR}needs-answer = false"),
    );
    copy.test("sum/checker").passes(&["1 passed"]);
    copy.write("cases/sum/check.py", "print('NO')");
    copy.test("sum/checker")
        .fails(&["the checker rejects none"]);
    copy.write("cases/sum/check.py", "import no_such_module");
    copy.test("sum/checker").fails(&["no_such_module"]);
}

#[test]
fn a_score_is_shown_and_summed_and_held_to_min_score() {
    let scores = "echo $(wc -w <$1).25 >${3}score.txt; exit 42";
    let copy = checked_by(scores, "judge = 'kattis'");
    copy.write("cases/sum/2.in", "7");
    copy.write("cases/sum/2.out", "any");
    copy.test("sum/ --skip checker").passes(&[
        "MB, score 2.25)",
        "MB, score 1.25)",
        "sum: total score 3.5 on 2 cases",
    ]);
    copy.append("cases/sum/problem.toml", "\nmin-score = 2");
    copy.test("sum/").fails(&[
        "sum/1 ... ok",
        "it scores 1.25, and `min-score` is 2",
        "total score 3.5",
    ]);
    copy.write("cases/sum/check.sh", "echo many >${3}score.txt; exit 42");
    copy.test("sum/1").fails(&["the checker is at fault"]);

    checked_by("echo points 0.5 >&2; exit 7", "")
        .test("sum/1")
        .fails(&["scores 0.5", "set `min-score`"])
        .lacks("at fault");
}

#[test]
fn two_failures_with_long_texts_fit_two_screens() {
    let lines = "1\n".repeat(44);
    let copy = checked_by("echo not a path; seq 100; exit 1", "");
    copy.write("bin/sum.rs", printing("\"2\\n\".repeat(sum as usize)"));
    for file in ["1.in", "1.out", "2.in", "2.out"] {
        copy.write(format!("cases/sum/{file}"), &lines);
    }
    let report = copy.test("sum/").fails(&["the checker says: not a path"]);
    report.check(report.text().lines().count() < 100, "too long");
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
fn a_checker_gets_an_answer_unless_the_problem_says_that_it_needs_none() {
    let script = "[ $(cat $2) = $(($(tr ' ' + <$1))) ] || { echo not the sum; exit 1; }";
    let copy = checked_by(script, &format!("{GENERATOR}needs-answer = false"));
    copy.write("cases/sum/lone.in", "4 4");
    copy.test("sum/")
        .passes(&["sum/lone ... ok", "sum/stress ... ok"]);
    copy.write("bin/sum.rs", printing("sum + 1"));
    for test in ["sum/lone", "sum/stress"] {
        copy.test(&format!("--exact {test}"))
            .fails(&["the checker says: not the sum", "ANSWER was empty"])
            .lacks("snapshot");
    }
    copy.write("cases/sum/check.sh", "exit 101");
    copy.test("sum/lone")
        .fails(&["yours is wrong, or the checker is at fault"]);

    // A brute force gives one, and so does a snapshot.
    let copy = checked_by(
        "cmp $2 $3",
        &format!("{GENERATOR}brute-force = ['echo', '8']"),
    );
    copy.write("cases/sum/lone.in", "4 4");
    copy.test("sum/lone").passes(&["1 passed"]);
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
        "time-limit = 1\nneeds-answer = false\nchecker = ['sh', '-c', 'sleep 1.1; test -s $1']",
    );
    for number in 2..=40 {
        copy.write(format!("cases/sum/{number}.in"), "1");
    }
    copy.test("--test-threads 8 sum/").passes(&["42 passed"]);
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
    copy.test("sum/1").passes(&["1 passed"]);
    copy.write("cases/sum/testlib.h", "#define VERDICT 1");
    copy.write("cases/sum/1.out", "4");
    copy.test("sum/1").fails(&["wrong answer"]);
    copy.test_with("CXX", "no-such-compiler", "sum/1")
        .fails(&["needs a C++ compiler", "no-such-compiler"]);
    copy.write("cases/sum/testlib.h", "");
    copy.test("sum/1")
        .fails(&["the checker is at fault", "VERDICT"]);
}

#[test]
fn cpp_is_built_as_17_unless_it_needs_20_and_finds_polygons_testlib() {
    let settings = [
        ("problem.toml", "checker = ['check.cpp']"),
        ("files/testlib.h", ""),
    ];
    let copy = Checkout::with_problem(SUM, &settings);
    for code in [
        "int main() { return __cplusplus != 201703; }",
        "#include <bit>\nint main() { return std::popcount(0u); }",
    ] {
        copy.write(
            "cases/sum/check.cpp",
            format!("#include \"testlib.h\"\n{code}"),
        );
        copy.test("sum/1").passes(&["1 passed"]);
    }
}

#[test]
fn a_kattis_validator_gets_its_flags_last_and_may_be_several_files() {
    let main = "#include <string>\nint accept();
        int main(int count, char **words) { return count == 5 && words[4] == std::string(\"flag\") ? accept() : 43; }";
    let files = [
        ("v/a.cpp", main),
        ("v/b.cc", "int accept() { return 42; }"),
        ("v.sh", "[ \"$4\" = flag ] && exit 42; exit 43"),
    ];
    let copy = Checkout::with_problem(SUM, &files);
    for words in ["'v'", "'v/a.cpp', 'v/b.cc'", "'/bin/sh', '-e', 'v.sh'"] {
        copy.write(
            "cases/sum/problem.toml",
            format!("judge = 'kattis'\nchecker = [{words}, 'flag']"),
        );
        copy.test("sum/1").passes(&["1 passed"]);
    }
    copy.edit(
        "cases/sum/problem.toml",
        "'/bin/sh', '-e', 'v.sh'",
        "'typo.cpp', 'v/b.cc'",
    );
    copy.test("sum/1")
        .fails(&["cannot read cases/sum/typo.cpp"]);
}
