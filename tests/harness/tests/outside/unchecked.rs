//! What was not checked has not passed.

use crate::checkout::{Checkout, Report, SUM, target};

#[test]
fn a_copy_is_tested_on_its_own_cases_and_its_own_code() {
    let copy = Checkout::new();
    copy.test("").passes(&["isaac/paste ... ok"]).lacks("note:");
    copy.write("cases/rpg/one-quest-open.out", "77\n");
    copy.test("one-quest-open").fails(&["77"]);
}

#[test]
fn a_list_of_answers_that_is_cut_short_fails() {
    for (file, test) in [
        ("close-calls.txt", "isaac/generated"),
        ("digests.txt", "a-slice"),
    ] {
        let (copy, path) = (Checkout::new(), format!("cases/isaac/{file}"));
        copy.write(&path, first_lines(&copy.read(&path), 40));
        copy.test(test).fails(&[&format!("{path} holds 40 of")]);
    }
}

#[test]
fn a_renamed_binary_leaves_no_case_passing() {
    let copy = Checkout::new();
    copy.test("rpg/paste").passes(&["1 passed"]);
    copy.edit("Cargo.toml", "name = \"rpg\"", "name = \"quests\"");
    copy.test("rpg quests/")
        .fails(&["no [[bin]] named rpg", "quests has no case"]);
    copy.test("--skip rpg/ saving-a-bomb")
        .passes(&[" 0 failed"]);
}

#[test]
fn the_paste_test_runs_every_case_and_heeds_the_exit_status() {
    let copy = Checkout::with_problem(SUM, &[("2.in", "2 2"), ("2.out", "5")]);
    copy.test("sum/paste").fails(&["fails 1 of its 2 cases"]);
    let source = SUM.replace("{sum}\");", "{sum}\"); std::process::exit(3);");
    let copy = Checkout::with_problem(&source, &[]);
    copy.test("sum/paste").fails(&["fails 1 of its 1 cases"]);
}

#[test]
fn an_empty_answer_is_named() {
    let copy = Checkout::new();
    copy.write("cases/rpg/one-quest-open.out", "\n");
    copy.test("one-quest-open").fails(&["is empty"]);
}

fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}

/// A copy with code of its own, whose bookmark holds this text.
fn with_bookmark(name: &str, text: &str) -> Checkout {
    let copy = Checkout::new();
    copy.append("src/main.rs", &format!("const _: &str = \"{name}\";\n"));
    let fingerprint = models::digest::fingerprint(&copy.read("src/main.rs"));
    let scratch = target().join("tmp");
    copy.write(scratch.join(format!("every-answer-{fingerprint}")), text);
    copy
}

fn all_but_the_last_slice() -> String {
    first_lines(
        &judge::problem::read("cases/isaac/digests.txt").unwrap(),
        2038,
    )
}

#[test]
fn every_answer_is_recorded_only_after_all_slices() {
    let copy = with_bookmark("damaged", "99999");
    copy.test("--every-answer --from 2038")
        .passes(&["earlier ones are not checked"]);
    copy.test("n-14").passes(&["note: src/main.rs has changed"]);
    copy.test("--ignored").fails(&["src/main.rs has changed"]);

    let copy = with_bookmark("stopped", &all_but_the_last_slice());
    copy.test("--every-answer")
        .passes(&["From slice 2038", "all 2^31 states are right"]);
    copy.test("--ignored").passes(&["1 passed"]);
}

#[test]
fn a_file_that_is_edited_during_the_build_is_not_credited() {
    let copy = with_bookmark("edited", &all_but_the_last_slice());
    let edit = format!("echo 'const _: u8 = 0;' >> {:?}", copy.path("src/main.rs"));
    copy.script(
        "rustc",
        &format!("#!/bin/sh\n[ $1 = -vV ] || {edit}\nexec rustc \"$@\""),
    );
    let rustc = copy.path("rustc").display().to_string();
    copy.test_with("PASTE_RUSTC", &rustc, "--every-answer")
        .fails(&["edited meanwhile"]);
    copy.test("--ignored").fails(&["src/main.rs has changed"]);
}
