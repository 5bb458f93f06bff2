//! Folders of cases, as other tools lay them out and as people save them.

use crate::{assert_refused, common, folder, json, lab, stdout, utf_16};
use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const INPUT: &str = "1\n1 1 1\n";

fn judge(cases: &TempDir, flags: &str) -> Command {
    let mut command = lab(&format!("judge rpg --time-limit 60 --cases . {flags} --"));
    command.arg(common::binary("rpg")).current_dir(cases);
    command
}

/// Every input is valid, and every answer right.
fn laid_out(inputs: &[&str], answers: &[&str]) -> TempDir {
    let inputs = inputs.iter().map(|&name| (name, INPUT));
    let answers = answers.iter().map(|&name| (name, "1\n"));
    folder(&inputs.chain(answers).collect::<Vec<_>>())
}

fn names(report: &Value) -> Vec<&str> {
    let cases = report["cases"].as_array().unwrap().iter();
    cases.map(|case| case["name"].as_str().unwrap()).collect()
}

#[test]
fn every_layout_is_read_in_natural_order() {
    let layouts: [(&[&str], &[&str], &[&str]); 5] = [
        (
            &["input2.txt", "input/big.txt", "inputs/x.txt", "t.inp"],
            &["output2.txt", "output/big.txt", "expected/x.txt", "t.out"],
            &["big", "input2", "t", "x"],
        ),
        (
            &["10.in", "2.IN", "1.in", "3.in.txt", "A.In"],
            &["10.out", "2.OUT", "1.ans", "3.out.txt", "a.out"],
            &["1", "2", "3", "10", "A"],
        ),
        (
            &["tests/01", "tests/10"],
            &["tests/01.a", "tests/10.a"],
            &["tests/01", "tests/10"],
        ),
        (
            &["a/in/sample_1.txt", "a/in/b"],
            &["a/out/sample_1.txt", "a/out/b"],
            &["a/b", "a/sample_1"],
        ),
        (
            &[
                "data/sample/1.in",
                "data/secret/g/1.in",
                "data/invalid_input/x.in",
                "data/invalid_output/y.in",
                "._1.in",
                ".git/2.in",
            ],
            &[
                "data/sample/1.ans",
                "data/secret/g/1.ans",
                "data/invalid_output/y.ans",
            ],
            &["data/sample/1", "data/secret/g/1"],
        ),
    ];
    for (inputs, answers, expected) in layouts {
        let report = json(&mut judge(&laid_out(inputs, answers), "--json"), 0);
        assert_eq!(
            (&names(&report)[..], &report["not_run"]),
            (expected, &json!([]))
        );
    }
}

#[test]
fn test_data_that_is_in_no_case_is_an_error_that_names_it() {
    for strays in [
        &["02"][..],
        &["5.out"],
        &["3.in.bak"],
        &["input.txt"],
        &["input/lone.txt"],
        &["test2.txt", "result2.txt"],
        &["입력2.txt", "출력2.txt"],
    ] {
        let cases = laid_out(&[&["1.in"], strays].concat(), &["1.out"]);
        for stray in strays {
            assert_refused(
                &mut judge(&cases, ""),
                &format!("\"{stray}\" is in no pair"),
            );
        }
        let chosen = json(&mut judge(&cases, "--json --case 1"), 0);
        assert_eq!(chosen["not_run"].as_array().unwrap().len(), strays.len());
    }
    assert_refused(
        &mut judge(&laid_out(&["a.in", "b.in"], &["a.out"]), ""),
        "b.in\" has no answer",
    );
    assert_refused(
        &mut judge(&folder(&[("a.in", INPUT), ("a.out", "\n")]), ""),
        "a.out\" is empty",
    );
    assert_refused(
        &mut lab("judge rpg --cases no-such-folder -- true"),
        "is not a folder",
    );
}

#[test]
fn programs_and_notes_may_lie_beside_the_cases() {
    let cases = laid_out(
        &[
            "1.in",
            "README.md",
            "gen.py",
            "gen2.py",
            "1315.cpp",
            "notes.txt",
        ],
        &["1.out"],
    );
    fs::copy(common::binary("rpg"), cases.path().join("a.out")).unwrap();
    assert_eq!(names(&json(&mut judge(&cases, "--json"), 0)), ["1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf_8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let cases = laid_out(&[], &[]);
    let write = |name: &[u8], text| {
        fs::write(cases.path().join(std::ffi::OsStr::from_bytes(name)), text).unwrap()
    };
    write(b"\xB0.in", INPUT);
    write(b"\xB0.out", "1");
    write(b"\xB1.in", "1\n2 2 2\n");
    assert_refused(&mut judge(&cases, ""), "has no answer");
    write(b"\xB1.out", "0");
    assert_eq!(
        names(&json(&mut judge(&cases, "--json"), 0)),
        ["\\xb0", "\\xb1"]
    );
}

#[test]
fn two_answers_must_agree_except_in_a_kattis_package() {
    let cases = |name: &str, out: &str| {
        let [input, out_name, ans] =
            ["in", "out", "ans"].map(|extension| format!("{name}.{extension}"));
        folder(&[(&input, INPUT), (&out_name, out), (&ans, "1\n")])
    };
    stdout(&mut judge(&cases("1", "1 \r\n"), ""), 0);
    stdout(&mut judge(&cases("data/sample/1", "2\n"), ""), 0);
    assert_refused(
        &mut judge(&cases("1", "2\n"), ""),
        "1.out\" are different answers",
    );
}

#[test]
fn files_from_any_editor_pass_a_right_program() {
    let cases = folder(&[
        ("bom.in", format!("\u{FEFF}{INPUT}").into_bytes()),
        ("bom.out", "\u{FEFF}1".into()),
        ("powershell.in", utf_16(INPUT)),
        ("powershell.out", utf_16("1\n")),
    ]);
    assert_eq!(
        names(&json(&mut judge(&cases, "--json"), 0)),
        ["bom", "powershell"]
    );
}

#[test]
fn a_wrong_answer_file_is_not_blamed_on_the_program() {
    let cases = folder(&[("a.in", INPUT), ("a.out", "9\n")]);
    let report = json(&mut judge(&cases, "--json"), 1);
    assert_eq!(report["doubtful_answers"], json!(["a"]));
    assert_eq!(
        (
            &report["diagnosis"]["matches"],
            &report["diagnosis"]["rules"]
        ),
        (&json!([]), &json!([]))
    );
    assert!(stdout(&mut judge(&cases, ""), 1).contains("the answer file may be at fault"));
}

#[test]
fn some_cases_can_be_chosen() {
    let cases = laid_out(
        &["1.in", "10.in", "big/a.in", "big/b.in", "lost.in"],
        &["1.out", "10.out", "big/a.out", "big/b.out"],
    );
    for (flags, expected) in [
        ("--case 1", &["1"][..]),
        ("--case 1* --case b.in", &["1", "10", "big/b"]),
        ("--case big", &["big/a", "big/b"]),
    ] {
        assert_eq!(
            names(&json(&mut judge(&cases, &format!("--json {flags}")), 0)),
            expected,
            "{flags}"
        );
    }
    assert_refused(&mut judge(&cases, "--case 2"), "no case is named \"2\"");
}

#[test]
fn the_built_in_cases_are_written_out_and_nothing_is_overwritten() {
    let cases = folder(&[("one-quest-open.out", "mine")]);
    let export = || {
        let mut command = lab("cases rpg");
        command.arg(cases.path());
        command
    };
    assert_refused(&mut export(), "one-quest-open.out\" exists and differs");
    assert_eq!(fs::read_dir(&cases).unwrap().count(), 1);
    assert_eq!(
        fs::read(cases.path().join("one-quest-open.out")).unwrap(),
        b"mine"
    );

    fs::remove_file(cases.path().join("one-quest-open.out")).unwrap();
    let first = stdout(&mut export(), 0);
    let count = names(&json(&mut judge(&cases, "--json"), 0)).len();
    assert!(
        count > 30 && first.starts_with(&format!("wrote {count} cases")),
        "{first}"
    );
    assert!(stdout(&mut export(), 0).ends_with(&format!("; {count} were there already\n")));
}

#[test]
fn a_yaml_suite_is_said_not_to_be_read() {
    let suite = ("a.yml", "---\ntype: Batch\ncases:\n  - in: |\n      1\n");
    let cause = "a YAML suite of cargo-compete, which is not read";
    let alone = folder(&[suite]);
    assert_refused(&mut judge(&alone, ""), cause);
    assert_refused(
        lab("judge rpg --cases a.yml -- true").current_dir(&alone),
        cause,
    );
    let beside = folder(&[
        suite,
        ("1.in", INPUT),
        ("1.out", "1"),
        ("problem.yaml", "name: x"),
    ]);
    assert_refused(&mut judge(&beside, ""), cause);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_differ_in_letter_case_leave_nothing_to_chance() {
    let two_answers = folder(&[("Ab.in", INPUT), ("ab.out", "1"), ("AB.out", "2")]);
    assert_refused(&mut judge(&two_answers, ""), "are different answers");
    let two_inputs = laid_out(&["a.in", "A.in"], &["a.out"]);
    assert_refused(&mut judge(&two_inputs, ""), "A.in\" has no answer");
    let two_cases = folder(&[
        ("a.in", INPUT),
        ("a.out", "1"),
        ("A.in", "1\n2 2 2"),
        ("A.out", "0"),
    ]);
    assert_eq!(names(&json(&mut judge(&two_cases, "--json"), 0)).len(), 2);
}

#[test]
#[cfg(unix)]
fn a_link_to_nowhere_is_an_error() {
    let cases = laid_out(&["1.in", "2.in"], &["1.out", "3.out"]);
    for link in ["2.out", "3.in", "more", ".#lock"] {
        std::os::unix::fs::symlink("nowhere", cases.path().join(link)).unwrap();
    }
    for link in ["2.out", "3.in", "more"] {
        assert_refused(
            &mut judge(&cases, ""),
            &format!("{link:?} is a link to nowhere"),
        );
    }
}

#[test]
#[cfg(unix)]
fn a_link_back_to_the_folder_runs_no_case_twice() {
    let cases = laid_out(&["1.in"], &["1.out"]);
    std::os::unix::fs::symlink(".", cases.path().join("again")).unwrap();
    assert_eq!(names(&json(&mut judge(&cases, "--json"), 0)), ["1"]);
}

#[test]
fn a_name_is_found_however_its_letters_are_composed() {
    let (composed, decomposed) = ("\u{D55C}", "\u{1112}\u{1161}\u{11AB}");
    for (on_disk, typed) in [(composed, decomposed), (decomposed, composed)] {
        let cases = laid_out(&[&format!("{on_disk}.in")], &[&format!("{typed}.out")]);
        let report = json(&mut judge(&cases, &format!("--json --case {typed}")), 0);
        assert_eq!(names(&report), [on_disk]);
    }
}

#[test]
#[cfg(unix)]
fn any_line_end_reaches_the_program_as_lf() {
    for end in ["\r", "\r\n", "\r\r\n"] {
        let cases = folder(&[
            ("a.in", INPUT.replace('\n', end)),
            ("a.out", format!("2{end}")),
        ]);
        stdout(
            lab("judge rpg --time-limit 60 --cases . -- grep -c 1$").current_dir(&cases),
            0,
        );
    }
}
