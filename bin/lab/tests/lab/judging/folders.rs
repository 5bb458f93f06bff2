//! Folders of cases, as other tools lay them out and as people save them.

use super::QUEST;
use crate::{Lab, lab, lab_in, list, utf_16};
use itertools::Itertools;
use serde_json::json;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;
use testkit::{Check, Scratch, binary};

/// Judges our own RPG.
pub fn judge(cases: &Scratch, flags: &str) -> Command {
    let arguments = format!("judge rpg --time-limit 60 --cases . {flags} --");
    let mut command = lab_in(cases, &arguments);
    command.arg(binary("rpg"));
    command
}

/// The files with these names, of which every input is valid and every answer right.
fn laid_out(inputs: &str, answers: &str) -> Scratch {
    let inputs = inputs.split_whitespace().map(|name| (name, QUEST));
    let answers = answers.split_whitespace().map(|name| (name, "1\n"));
    Scratch::with(&inputs.chain(answers).collect_vec())
}

/// The names of the cases, once all have passed.
fn passed(cases: &Scratch, flags: &str) -> String {
    let report = judge(cases, &format!("--json {flags}")).json(0);
    let cases = list(&report["cases"]).iter();
    cases.map(|case| case["name"].as_str().unwrap()).join(" ")
}

#[test]
fn every_layout_is_read_in_natural_order() {
    for (inputs, answers, names) in [
        (
            "input2.txt input/big.txt inputs/x.txt t.inp",
            "output2.txt output/big.txt expected/x.txt t.out",
            "big input2 t x",
        ),
        (
            "10.in 2.IN 1.in 3.in.txt A.In",
            "10.out 2.OUT 1.ans 3.out.txt a.out",
            "1 2 3 10 A",
        ),
        ("t/01 t/10", "t/01.a t/10.a", "t/01 t/10"),
        ("a/in/1.txt a/in/b", "a/out/1.txt a/out/b", "a/1 a/b"),
        (
            "sample/1.in secret/g/1.in invalid_input/x.in invalid_output/y.in ._1.in .git/2.in",
            "sample/1.ans secret/g/1.ans invalid_output/y.ans",
            "sample/1 secret/g/1",
        ),
    ] {
        assert_eq!(passed(&laid_out(inputs, answers), ""), names);
    }
}

#[test]
fn test_data_that_is_in_no_case_is_an_error_that_names_it() {
    let strays = "02 5.out 3.in.bak input.txt input/lone.txt test2.txt result2.txt 입력2.txt";
    let cases = laid_out(&format!("1.in {strays} 출력2.txt"), "1.out");
    for stray in strays.split(' ') {
        judge(&cases, "").refuses(&format!("{stray:?} is in no pair"));
    }
    let chosen = judge(&cases, "--json --case 1").json(0);
    assert_eq!(list(&chosen["not_run"]).len(), 9);

    judge(&laid_out("a.in b.in", "a.out"), "").refuses("b.in\" has no answer");
    let empty = Scratch::with(&[("a.in", QUEST), ("a.out", "\n")]);
    judge(&empty, "").refuses("a.out\" is empty");
    lab("judge rpg --cases no-such-folder -- true").refuses("is not a folder");
}

#[test]
fn a_file_of_no_known_kind_is_an_error_until_it_is_declared() {
    let others = "in.txt out.txt 2/in.txt 2/out.txt edge_in.txt notes.txt tests.zip";
    let cases = laid_out(&format!("1.in {others}"), "1.out");
    for other in others.split(' ') {
        judge(&cases, "").refuses(&format!("{other:?} is in no pair"));
    }
    cases.write("problem.toml", r#"not-cases = ["*.txt", "tests.zip"]"#);
    assert_eq!(passed(&cases, ""), "1");
    cases.append("problem.toml", "\nanother-tools-key = 1");
    assert_eq!(passed(&cases, ""), "1");
    cases.append("problem.toml", "\nno TOML");
    judge(&cases, "").refuses("problem.toml\" cannot be used");
}

#[test]
fn programs_and_notes_may_lie_beside_the_cases() {
    let cases = laid_out(
        "1.in README.md gen.py gen2.py 1315.cpp LICENSE 1.in.statement 1.ans.download stresses/001",
        "1.out",
    );
    std::fs::copy(binary("rpg"), cases.path("a.out")).unwrap();
    assert_eq!(passed(&cases, ""), "1");
    cases.write("a.in", QUEST);
    cases.write("a.ans", "1");
    assert_eq!(passed(&cases, ""), "1 a");
}

#[test]
fn names_that_are_not_utf_8_stay_apart() {
    let cases = Scratch::with(&[]);
    let write = |name: &[u8], text| cases.write(OsStr::from_bytes(name), text);
    write(b"\xB0.in", QUEST);
    write(b"\xB0.out", "1");
    write(b"\xB1.in", "1\n2 2 2\n");
    judge(&cases, "").refuses("has no answer");
    write(b"\xB1.out", "0");
    assert_eq!(passed(&cases, ""), r"\xb0 \xb1");
}

#[test]
fn two_answers_must_agree_except_in_a_kattis_package() {
    let cases = |name: &str, out: &str| {
        let cases = laid_out(&format!("{name}.in"), &format!("{name}.ans"));
        cases.write(format!("{name}.out"), out);
        cases
    };
    judge(&cases("1", "1 \r\n"), "").exits(0);
    judge(&cases("data/sample/1", "2\n"), "").exits(0);
    judge(&cases("1", "2\n"), "").refuses("1.out\" are different answers");
}

#[test]
fn files_from_any_editor_reach_the_program_as_utf_8_with_lf() {
    let editors: [fn(&str) -> Vec<u8>; 5] = [
        utf_16,
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r\r\n").into(),
    ];
    for saved in editors {
        let cases = Scratch::with(&[(".plain", QUEST)]);
        cases.write("a.in", saved(QUEST));
        cases.write("a.out", saved("1\n"));
        super::judge(&cases, "", "cmp .plain && echo 1").exits(0);
    }
}

#[test]
fn a_wrong_answer_file_is_not_blamed_on_the_program() {
    let cases = Scratch::with(&[("a.in", QUEST), ("a.out", "9\n")]);
    let report = judge(&cases, "--json").json(1);
    assert_eq!(report["doubtful_answers"], json!(["a"]));
    assert_eq!(report["diagnosis"]["matches"], json!([]));
    assert_eq!(report["diagnosis"]["rules"], json!([]));
    judge(&cases, "").exits(1).says("file may be at fault");
}

#[test]
fn some_cases_can_be_chosen() {
    let inputs = "1.in 10.in big/a.in big/b.in lost.in";
    let cases = laid_out(inputs, "1.out 10.out big/a.out big/b.out");
    assert_eq!(passed(&cases, "--case 1"), "1");
    assert_eq!(passed(&cases, "--case 1* --case b.in"), "1 10 big/b");
    assert_eq!(passed(&cases, "--case big"), "big/a big/b");
    judge(&cases, "--case 2").refuses("no case is named \"2\"");
}

#[test]
fn a_yaml_suite_is_said_not_to_be_read() {
    let cause = "a YAML suite of cargo-compete, which is not read";
    let cases = Scratch::with(&[("a.yml", "---\ntype: Batch\ncases:\n  - in: |\n      1\n")]);
    judge(&cases, "").refuses(cause);
    lab_in(&cases, "judge rpg --cases a.yml -- true").refuses(cause);
    cases.write("1.in", QUEST);
    cases.write("1.out", "1");
    judge(&cases, "").refuses(cause);
}

#[test]
fn names_that_differ_in_letter_case_leave_nothing_to_chance() {
    let two_answers = Scratch::with(&[("Ab.in", QUEST), ("ab.out", "1"), ("AB.out", "2")]);
    judge(&two_answers, "").refuses("are different answers");
    let two_inputs = laid_out("a.in", "a.out");
    two_inputs.write("A.in", "1\n2 2 2");
    judge(&two_inputs, "").refuses("A.in\" has no answer");
    two_inputs.write("A.out", "0");
    assert_eq!(passed(&two_inputs, ""), "A a");
}

#[test]
fn a_link_to_nowhere_is_an_error() {
    let cases = laid_out("1.in 2.in", "1.out 3.out");
    for link in ["2.out", "3.in", "more", ".#lock"] {
        cases.link(link, "nowhere");
    }
    for link in ["2.out", "3.in", "more"] {
        judge(&cases, "").refuses(&format!("{link:?} is a link to nowhere"));
    }
}

#[test]
fn a_link_back_to_the_folder_runs_no_case_twice() {
    let cases = laid_out("1.in", "1.out");
    cases.link("again", ".");
    assert_eq!(passed(&cases, ""), "1");
}

#[test]
fn a_name_is_found_however_its_letters_are_composed() {
    let (composed, decomposed) = ("\u{D55C}", "\u{1112}\u{1161}\u{11AB}");
    for (on_disk, typed) in [(composed, decomposed), (decomposed, composed)] {
        let cases = laid_out(&format!("{on_disk}.in"), &format!("{typed}.out"));
        assert_eq!(passed(&cases, &format!("--case {typed}")), on_disk);
    }
}
