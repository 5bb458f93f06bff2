//! The benchmarks time only a program that works, and see the whole of it.

use crate::checkout::{Checkout, Report, SUM, doing, target};

/// Unoptimised, the benchmarks are quicker to build, and do the same.
const COMPARE: &str = "test --bench compare";

fn speed(copy: &Checkout, name: &str) -> testkit::Ran {
    copy.cargo(&format!("test --bench speed -- {name}"))
}

#[test]
fn a_program_that_crashes_or_is_wrong_is_not_timed() {
    let line = "let mut quests = Vec::new();";
    let panics = format!("{line} if true {{ panic!(\"oops\") }}");
    let copy = Checkout::with_edit("bin/rpg.rs", line, &panics);
    for name in ["rpg/cases", "rpg/N=50"] {
        speed(&copy, name).fails(&["rpg is not timed", "oops"]);
    }
    let copy = Checkout::with_isaac_doing("let seed = Seed(s1 + 1);");
    speed(&copy, "mix/solve").fails(&["isaac is not timed", "wrong answer"]);
}

#[test]
fn a_program_that_hangs_only_after_it_has_passed_is_stopped() {
    let copy = Checkout::with_settings(SUM, "time-limit = 1");
    let mark = copy.path("has-run");
    let hang = format!("if std::fs::create_dir({mark:?}).is_err() {{ std::thread::park(); }}");
    copy.write("bin/sum.rs", doing(&hang));
    speed(&copy, "sum/").fails(&["sum is not timed", "it has passed, and now hangs"]);
}

#[test]
fn a_dozen_run_by_default_and_the_rest_by_name() {
    let copy = Checkout::with_problem(SUM, &[]);
    let report = speed(&copy, "--test").passes(&["empty-program", "sum/cases"]);
    let names: Vec<&str> = report.stdout.split("Testing ").skip(1).collect();
    assert!(names.len() <= 13, "{names:?}");
    assert!(names[0].starts_with("mix/generate+solve"), "{names:?}");
    for arguments in [
        "mix/parse",
        "--quiet mix/parse",
        "--sample-size 10 mix/parse",
    ] {
        speed(&copy, arguments).passes(&["Testing mix/parse"]);
    }
    speed(&copy, "--list").passes(&["mix/parse: benchmark"]);
    speed(&copy, "mix/prase").fails(&["no benchmark has such a name"]);
}

#[test]
fn a_problem_that_cannot_be_timed_says_why_and_costs_the_others_nothing() {
    let copy = Checkout::with_problem(SUM, &[]);
    copy.write("src/main.rs", "fn main() {}");
    let parts = [
        "isaac is not timed: its stages cannot be called",
        "sum/cases/slowest\nSuccess",
    ];
    speed(&copy, "--test").fails(&parts);
}

#[test]
fn a_problem_is_timed_with_its_variables_and_an_interactive_one_only_if_named() {
    let source = doing("std::env::var(\"ONLINE_JUDGE\").unwrap();");
    let copy = Checkout::with_settings(&source, "judge = 'luogu'");
    speed(&copy, "sum/").passes(&["Success"]);
    copy.write("cases/sum/problem.toml", "interactor = ['true']");
    speed(&copy, "--test").passes(&["sum is interactive"]);
    speed(&copy, "sum/").fails(&["it is interactive"]);
}

#[test]
fn the_same_case_is_timed_until_another_is_measurably_slower() {
    let sleep = "std::thread::sleep(std::time::Duration::from_millis(sum as u64)); println";
    let copy = Checkout::new();
    copy.add_problem("nap", &SUM.replace("println", sleep));
    let _ = std::fs::remove_file(target().join("tmp/timed-nap"));
    for (times, timed) in [
        ([200, 203, 201], "a"),
        ([5, 5, 200], "c"),
        ([203, 203, 200], "c"),
    ] {
        for (name, time) in ["a", "b", "c"].into_iter().zip(times) {
            copy.write(format!("cases/nap/{name}.in"), time.to_string());
        }
        speed(&copy, "nap/").passes(&[&format!("nap is timed on {timed};")]);
    }
}

#[test]
fn compare_sees_the_whole_run_and_every_problem() {
    let copy = Checkout::new();
    copy.commit();
    copy.add_problem("sum", SUM);
    let sleep = "std::thread::sleep(std::time::Duration::from_millis(20));";
    let line = "let mut quests = Vec::new();";
    copy.edit("bin/rpg.rs", line, &format!("{line} {sleep}"));
    copy.edit("bin/maze_tower.rs", "LENGTH: u16 = 4", "LENGTH: u16 = 5");
    let report = copy
        .cargo(COMPARE)
        .says("src/main.rs is the same as at HEAD");
    let report = report.fails(&["new since HEAD", "not timed: maze-tower\n"]);
    let mut problems = report.stdout.split("\n\n");
    let rpg = problems.find(|part| part.starts_with("rpg\n")).unwrap();
    for stage in ["  whole process", "  run"] {
        let line = rpg.lines().find(|line| line.starts_with(stage)).expect(rpg);
        assert!(line.contains("s -> ") && line.ends_with("slower"), "{line}");
        let words: Vec<&str> = line[18..].split_whitespace().collect();
        let number = |place: usize| words[place].parse::<f64>().unwrap();
        let [old, new] =
            [0, 3].map(|at| number(at) * if words[at + 1] == "ms" { 1e3 } else { 1.0 });
        assert!((new / old / number(5) - 1.0).abs() < 0.01, "{line}");
    }
}

#[test]
fn compare_times_isaacs_stages_and_only_the_problem_that_is_named() {
    let copy = Checkout::new();
    copy.commit();
    copy.append("src/main.rs", "// An edit.\n");
    for arguments in ["isaac/", "HEAD isaac"] {
        copy.cargo(&format!("{COMPARE} -- {arguments}"))
            .passes(&["\nisaac\n  generate+solve"])
            .lacks("rpg");
    }
}

#[test]
fn compare_sees_a_heavy_case_that_has_only_a_snapshot_or_that_was_too_slow() {
    let taking = |milliseconds: u64| {
        let sleep =
            format!("std::thread::sleep(std::time::Duration::from_millis({milliseconds}));");
        SUM.replace("println", &format!("if sum == 9 {{ {sleep} }} println"))
    };
    for before in [60, 1200] {
        let copy = Checkout::with_problem(
            &taking(3),
            &[("heavy.in", "9"), ("problem.toml", "time-limit = 1")],
        );
        copy.test_with("INSTA_UPDATE", "always", "sum/").exited(0);
        copy.write("bin/sum.rs", taking(before));
        copy.commit();
        copy.write("bin/sum.rs", taking(3));
        copy.cargo(&format!("{COMPARE} sum/"))
            .passes(&["  faster\n    on heavy"])
            .lacks("  no change");
    }
}

#[test]
fn on_a_case_with_no_answer_both_versions_must_print_the_same() {
    let copy = Checkout::with_problem(SUM, &[]);
    std::fs::remove_file(copy.path("cases/sum/1.out")).unwrap();
    copy.commit();
    copy.write("bin/sum.rs", doing("println!(\"0\");"));
    speed(&copy, "sum/").passes(&["timed on 1;", "has no answer to check"]);
    copy.cargo(&format!("{COMPARE} -- HEAD sum/"))
        .fails(&["the two versions differ on 1"]);
}

#[test]
fn compare_tells_of_a_time_out_that_is_cured() {
    let pause = "std::thread::sleep(std::time::Duration::from_millis(2600));";
    let copy = Checkout::with_settings(
        &doing("loop { std::hint::black_box(0); }"),
        "time-limit = 3",
    );
    copy.commit();
    copy.write("bin/sum.rs", doing(pause));
    copy.cargo(&format!("{COMPARE} sum/"))
        .passes(&["over the time limit", "now within it"])
        .lacks("noisy");
}

#[test]
fn compare_passes_on_what_git_says() {
    let copy = Checkout::new();
    copy.cargo(COMPARE).fails(&["not a git repository"]);
    copy.commit();
    let as_a_stranger = [
        ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"),
        ("GIT_CONFIG_GLOBAL", "/dev/null"),
        ("GIT_CONFIG_NOSYSTEM", "1"),
    ];
    copy.cargo_with(COMPARE, &as_a_stranger)
        .fails(&["dubious ownership"]);
}
