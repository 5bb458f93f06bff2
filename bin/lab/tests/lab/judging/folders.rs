//! `--cases` and `--case`. The layouts of a folder are tested in the judge.

use super::QUEST;
use crate::{Lab, lab, lab_in, list, utf_16};
use itertools::Itertools;
use serde_json::json;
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
fn test_data_that_is_in_no_case_is_an_error_that_names_it() {
    let cases = laid_out("1.in 5.out", "1.out");
    judge(&cases, "").refuses("\"5.out\" is in no pair");
    let chosen = judge(&cases, "--json --case 1").json(0);
    assert_eq!(chosen["not_run"], json!(["5.out"]));
    cases.write("problem.toml", "not-cases = ['5*']");
    assert_eq!(passed(&cases, ""), "1");
    cases.append("problem.toml", "\nno TOML");
    judge(&cases, "").refuses("problem.toml\" cannot be used");

    let suite = Scratch::with(&[("a.yml", "type: Batch")]);
    judge(&suite, "").refuses("a YAML suite");
    lab_in(&suite, "judge rpg --cases a.yml -- true").refuses("a YAML suite");
    judge(&laid_out("a.in b.in", "a.out"), "").refuses("b.in\" has no answer");
    let empty = Scratch::with(&[("a.in", QUEST), ("a.out", "\n")]);
    judge(&empty, "").refuses("a.out\" is empty");
    lab("judge rpg --cases no-such-folder -- true").refuses("is not a folder");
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
fn a_name_is_found_however_its_letters_are_composed() {
    let (composed, decomposed) = ("\u{D55C}", "\u{1112}\u{1161}\u{11AB}");
    for (on_disk, typed) in [(composed, decomposed), (decomposed, composed)] {
        let cases = laid_out(&format!("{on_disk}.in"), &format!("{typed}.out"));
        assert_eq!(passed(&cases, &format!("--case {typed}")), on_disk);
    }
}
