//! A pasted file may exit, crash or hang, and only a finished answer counts.

use crate::checkout::{Checkout, Report, SUM, doing};

const SLICE: &str = "a-slice-of-every-answer";

/// The S1 of the seed that a report shows last.
pub fn shown_s1(report: &testkit::Ran) -> u64 {
    let seed = report.after("input:\n");
    u64::from_str_radix(&seed.replace('-', ""), 36).unwrap() % (1 << 31)
}

#[test]
fn a_wrong_answer_and_then_exit_0_fails() {
    let early = "if quests.len() == 70 { println!(\"0\"); std::process::exit(0) }";
    let copy = Checkout::with_rpg_doing(early);
    copy.test("rpg/").fails(&[
        "rpg/generated-inputs ... FAILED: wrong answer",
        "input:\n  70\n",
        "1 failed",
    ]);
}

#[test]
fn a_property_that_exits_early_fails() {
    let copy = Checkout::with_rpg_doing("if quests.len() == 11 { std::process::exit(0) }");
    copy.cargo("test --test submissions scaling")
        .fails(&["ended with exit status: 0; its last step was the value ([["]);
}

#[test]
fn a_rare_hang_overflow_or_exit_is_traced_to_its_seed() {
    for (fault, words) in [
        ("loop { std::hint::black_box(0); }", "too slow"),
        (
            "fn deep(n: u64) -> u64 { std::hint::black_box([deep(n + 1); 99])[0] } deep(0);",
            "stack",
        ),
        ("std::process::exit(0);", "no output"),
    ] {
        let copy = Checkout::with_isaac_doing(&format!("if s1 % 500_009 == 77 {{ {fault} }}"));
        // Filling the stack may take longer than the real limit.
        copy.write("cases/isaac/problem.toml", "time-limit = 3");
        assert_eq!(shown_s1(&copy.test(SLICE).fails(&[words])) % 500_009, 77);
    }
}

#[test]
fn a_case_over_its_time_limit_fails_and_shows_its_time() {
    let copy = Checkout::with_isaac_doing("std::thread::sleep(std::time::Duration::from_secs(2));");
    let report = copy.test("n-14").fails(&["too slow", "the limit is 0.5 s"]);
    let shows = |words| report.stdout.contains(words);
    report.check(shows("took 2.") || shows("after 2."), "no time is shown");
}

#[test]
fn a_run_that_was_late_by_the_clock_alone_is_tried_again() {
    let copy = Checkout::with_settings(SUM, "time-limit = 1");
    let warm = copy.path("warm");
    copy.write(
        "bin/sum.rs",
        doing(&format!(
            "if std::fs::create_dir({warm:?}).is_ok() {{ std::thread::park(); }}"
        )),
    );
    copy.test("sum/1").passes(&["1 passed"]);
}

#[test]
fn a_search_that_has_lost_its_memo_fails() {
    let copy = Checkout::with_edit("src/main.rs", "self.failed.insert(state.player);", "");
    copy.test("search-stays-small").fails(&["lost its memo"]);
}

#[test]
fn a_users_own_test_runs_once() {
    let copy = Checkout::new();
    let test = "\n#[test]\nfn my_very_own() { assert_eq!(run(b\"\").ok(), None); }\n";
    copy.append("src/main.rs", test);
    copy.append("bin/rpg.rs", test);
    let report = copy.cargo("test my_very_own").exited(0);
    assert_eq!(report.stdout.matches("my_very_own ... ok").count(), 2);
}

#[test]
fn a_plain_main_is_judged_and_only_what_needs_our_modules_fails_for_that() {
    let copy = Checkout::new();
    let plain = "mod text { pub const A: &str = \"CLEAR\"; }\nfn main() { println!(\"{}\", crate::text::A); }";
    copy.write("src/main.rs", plain);
    copy.cargo("test rpg/")
        .passes(&["rpg/generated-inputs ... ok"]);
    copy.cargo("test --test submissions")
        .fails(&["need our modules", " 1 failed"]);
    copy.test("isaac/gen").fails(&["wrong answer"]);
    copy.test(SLICE).fails(&["needs our modules"]);
}

#[test]
fn a_right_file_without_our_run_passes_all_its_generated_inputs() {
    let copy = Checkout::with_edit("bin/rpg.rs", "pub fn run(", "fn unused(");
    copy.test("rpg/").passes(&["rpg/generated-inputs ... ok"]);
    let wrong = "table.most_done + usize::from(quests.len() == 70) }";
    copy.edit("bin/rpg.rs", "table.most_done\n}", wrong);
    copy.test("rpg/gen").fails(&["input:\n  70\n"]);
}

#[test]
fn the_name_of_a_parameter_changes_nothing() {
    let copy = Checkout::with_edit(
        "src/main.rs",
        "pub fn run(input: &[u8]) -> Result<String, String> {",
        "pub fn run(text: &[u8]) -> Result<String, String> { let input = text;",
    );
    copy.test("isaac/gen")
        .passes(&["1 passed"])
        .lacks("a process each");
    copy.cargo("test --bench speed largest-search/generate")
        .passes(&["generate+solve\nSuccess"]);
    copy.cargo("test --test submissions library")
        .passes(&["1 passed"]);
}

#[test]
fn a_right_file_that_keeps_state_between_calls_passes() {
    let keeps = "use std::sync::atomic::*; static MOST: AtomicUsize = AtomicUsize::new(0); \
        return MOST.fetch_max(table.most_done, Ordering::Relaxed).max(table.most_done);";
    let copy = Checkout::with_rpg_doing(keeps);
    copy.test("rpg/gen").passes(&["1 passed", "a process each"]);
}

#[test]
fn a_flood_of_output_is_stopped() {
    let source = "fn main() { loop { print!(\"{}\\n\", \"y\".repeat(1 << 20)); } }";
    let copy = Checkout::with_problem(source, &[]);
    copy.test("sum/1")
        .fails(&["too much output", "the limit is 256 MB"]);
}

#[test]
fn a_file_that_is_slow_on_every_seed_does_not_hold_up_the_run() {
    let copy = Checkout::with_isaac_doing(
        "std::thread::sleep(std::time::Duration::from_millis(5 + s1 % 2));",
    );
    copy.test(SLICE).fails(&["not checked", "far slower"]);
}
