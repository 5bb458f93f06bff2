//! What was not checked has not passed.

use crate::copy::{Copy, SUM};
use std::fs;

#[test]
fn a_copy_is_tested_on_its_own_cases_and_its_own_code() {
    let copy = Copy::new();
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
        let (copy, path) = (Copy::new(), format!("cases/isaac/{file}"));
        copy.write(
            &path,
            copy.read(&path)
                .split_inclusive('\n')
                .take(40)
                .collect::<String>(),
        );
        copy.test(test).fails(&[&format!("{path} holds 40 of")]);
    }
}

#[test]
fn a_renamed_binary_leaves_no_case_passing() {
    let copy = Copy::new();
    copy.test("rpg/paste").passes(&["1 passed"]);
    copy.edit("Cargo.toml", "name = \"rpg\"", "name = \"quests\"");
    copy.test("rpg quests/")
        .fails(&["no [[bin]] named rpg", "quests has no case"]);
}

#[test]
fn the_paste_test_runs_every_case_and_heeds_the_exit_status() {
    let copy = Copy::with_problem(SUM, &[("2.in", "2 2"), ("2.out", "5")]);
    copy.test("sum/paste").fails(&["fails 1 of its 2 cases"]);
    let copy = Copy::with_problem(
        &SUM.replace("{sum}\");", "{sum}\"); std::process::exit(3);"),
        &[],
    );
    copy.test("sum/paste").fails(&["fails 1 of its 1 cases"]);
}

#[test]
fn data_that_is_in_no_case_fails_by_name() {
    let files = [
        ("test2.txt", "1"),
        ("result2.txt", "1"),
        ("README.md", ""),
        ("gen2.py", ""),
    ];
    let report = Copy::with_problem(SUM, &files).test("sum/");
    report
        .fails(&["test2.txt is in no pair", "result2.txt is in no pair"])
        .lacks("README")
        .lacks("gen2");
    let copy = Copy::new();
    copy.write("cases/rpg/one-quest-open.out", "\n");
    copy.test("one-quest-open").fails(&["is empty"]);
}

/// A copy with code of its own, whose bookmark holds this text.
fn with_bookmark(name: &str, text: impl Fn(&str) -> String) -> Copy {
    let copy = Copy::new();
    copy.append("src/main.rs", &format!("const _: &str = \"{name}\";\n"));
    let source = copy.read("src/main.rs");
    let code = source
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//"));
    let fingerprint = casebook::digest::Digest::of_lines(code).0;
    let scratch = casebook::build::scratch().unwrap().join("copies/tmp");
    fs::create_dir_all(&scratch).unwrap();
    let text = text(&copy.read("cases/isaac/digests.txt"));
    fs::write(
        scratch.join(format!("every-answer-{fingerprint:016x}")),
        text,
    )
    .unwrap();
    copy
}

fn all_but_the_last_slice(digests: &str) -> String {
    digests.split_inclusive('\n').take(2038).collect()
}

#[test]
fn every_answer_is_recorded_only_after_all_slices() {
    let copy = with_bookmark("damaged", |_| "99999".into());
    copy.test("--every-answer --from 2038")
        .passes(&["earlier ones are not checked"]);
    copy.test("n-14").passes(&["note: src/main.rs has changed"]);
    copy.test("--ignored").fails(&["src/main.rs has changed"]);

    let copy = with_bookmark("stopped", all_but_the_last_slice);
    copy.test("--every-answer")
        .passes(&["From slice 2038", "all 2^31 states are right"]);
    copy.test("--ignored").passes(&["1 passed"]);
}

#[test]
fn a_file_that_is_edited_during_the_build_is_not_credited() {
    use std::os::unix::fs::PermissionsExt;
    let copy = with_bookmark("edited", all_but_the_last_slice);
    let rustc = copy.path("rustc");
    copy.write(
        &rustc,
        format!(
            "#!/bin/sh\necho 'const _: u8 = 0;' >> {:?}\nexec rustc \"$@\"",
            copy.path("src/main.rs")
        ),
    );
    fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
    copy.run(copy.harness("--every-answer").env("PASTE_RUSTC", rustc))
        .fails(&["edited meanwhile"]);
    copy.test("--ignored").fails(&["src/main.rs has changed"]);
}
