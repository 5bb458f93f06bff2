use super::*;
use std::fs;
use tempfile::TempDir;

/// Files with these names. Each holds `1`, or what follows a `=`.
fn laid_out(files: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files.split(' ') {
        let (name, text) = file.split_once('=').unwrap_or((file, "1"));
        let path = folder.path().join(name);
        fs::create_dir_all(path.with_file_name("")).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The cases, with a `?` for a missing answer; and the strays.
fn found_in(folder: &TempDir) -> [String; 2] {
    let found = scan(folder.path(), &Settings::in_folder(folder.path()).unwrap()).unwrap();
    let name = |case: &Files| case.name.clone() + case.answer.as_ref().map_or("?", |_| "");
    let cases: Vec<_> = found.cases.iter().map(name).collect();
    let strays: Vec<_> = found
        .strays
        .iter()
        .map(|path| relative(path, folder.path()))
        .collect();
    [cases.join(" "), strays.join(" ")]
}

fn error_in(files: &str) -> String {
    let error = scan(laid_out(files).path(), &Settings::default()).err();
    error.unwrap().to_string()
}

#[test]
fn every_layout_is_read_in_natural_order() {
    for (files, cases) in [
        ("input2.txt output2.txt t.inp t.out", "input2 t"),
        (
            "input/big.txt output/big.txt inputs/x.txt expected/x.txt",
            "big x",
        ),
        (
            "input/input3.txt output/output3.txt input/Input4.txt output/Output4.txt",
            "input3 Input4",
        ),
        (
            "10.in 10.out 2.IN 2.OUT 1.in 1.ans 3.in.txt 3.out.txt A.In a.out",
            "1 2 3 10 A",
        ),
        ("t/01 t/10 t/01.a t/10.a", "t/01 t/10"),
        ("a/in/1.txt a/in/b a/out/1.txt a/out/b", "a/1 a/b"),
        (
            "sample/1.in sample/1.ans secret/g/1.in secret/g/1.ans",
            "sample/1 secret/g/1",
        ),
        ("stresses/2.in stresses/2.out a.in", "a? stresses/2"),
        ("\u{D55C}.in \u{1112}\u{1161}\u{11AB}.out", "\u{D55C}"),
        (
            "\u{1112}\u{1161}\u{11AB}.in \u{D55C}.out",
            "\u{1112}\u{1161}\u{11AB}",
        ),
        ("a.out=\x7FELF a.in a.ans", "a"),
    ] {
        assert_eq!(found_in(&laid_out(files)), [cases, ""]);
    }
}

#[test]
fn what_is_known_to_be_something_else_is_left_alone() {
    for others in [
        "README.md LICENSE gen.py gen2.py 1315.cpp a.out=\x7FELF 1.in~ ._1.in .git/2.in",
        "1.in.statement 1.ans.download invalid_input/x.in invalid_output/y.in invalid_output/y.ans",
        "stresses/001 files/checker-tests/01 files/checker-tests/01.a files/validator-tests/01",
        "in.txt 2/out.txt tests.zip problem.toml=not-cases=['*.txt','tests.zip']",
        "big big.expected problem.toml=not-cases=['big*']\nanother-tools-key=1",
    ] {
        let files = format!("1.in 1.out {others}");
        assert_eq!(found_in(&laid_out(&files)), ["1", ""]);
    }
}

#[test]
fn any_other_file_is_a_stray() {
    for strays in [
        "02 1.txt 3.in.bak 5.out input/lone.txt input.txt",
        "result2.txt test2.txt 입력2.txt 출력2.txt",
        "2/in.txt 2/out.txt edge_in.txt in.txt out.txt",
        "big big.expected notes.txt tests.zip",
    ] {
        let files = format!("1.in 1.out {strays}");
        assert_eq!(found_in(&laid_out(&files)), ["1", strays]);
    }
}

#[test]
fn in_a_package_only_its_test_data_can_be_a_stray() {
    let others = "a/b.ml gen/GEN data/g1 manual/a1.in manual/2.out x.in x.out x.ans=2 own.in own.out stress-1.in";
    for (mark, cases, stray) in [
        (
            "problem.yaml",
            "data/sample/1.in data/secret/g/1.in",
            "data/secret/2.ans",
        ),
        ("problem.xml", "tests/1.in", "tests/02"),
        ("task.yaml", "input/1.in", "output/output3.txt"),
    ] {
        let files = format!("{mark} {cases} {stray} {others}");
        let [found, strays] = found_in(&laid_out(&files));
        assert_eq!(
            found.matches('?').count(),
            cases.split(' ').count() + 1,
            "{found}"
        );
        assert!(
            found.contains("own ") && found.contains("stress-1?"),
            "{found}"
        );
        assert_eq!(strays, stray);
    }
    let below = laid_out("p/problem.yaml p/notes.txt notes.txt");
    assert_eq!(found_in(&below), ["", "notes.txt"]);
}

#[test]
fn a_stray_is_told_why() {
    let misnamed = "problem.TOML problems.toml problem.toml.txt a/Problem.toml b/problem.toml";
    let folder = laid_out(misnamed);
    fs::write(folder.path().join("a.yml"), "---\ntype: Batch\n").unwrap();
    let why = |name| WhyNotRun::of(&folder.path().join(name));
    assert!(
        misnamed
            .split(' ')
            .all(|name| why(name) == WhyNotRun::MisnamedSettings)
    );
    assert!(why("a.yml") == WhyNotRun::YamlSuite);
    for name in misnamed.split(' ').chain(["a.yml"]) {
        assert!(!is_something_else(&folder.path().join(name)), "{name}");
    }
}

#[test]
fn two_answers_must_agree_except_in_a_kattis_package() {
    assert_eq!(found_in(&laid_out("1.in 1.ans 1.out=1\t\r\n")), ["1", ""]);
    assert!(error_in("1.in 1.ans 1.out=2").contains("1.out\" are different answers"));
    let folder = laid_out("data/sample/1.in data/sample/1.ans data/sample/1.out=2");
    let cases = scan(folder.path(), &Settings::default()).unwrap().cases;
    assert!(cases[0].answer.as_ref().unwrap().ends_with("1.ans"));
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_differ_in_letter_case_or_are_not_utf_8_stay_apart() {
    assert!(error_in("Ab.in ab.out AB.out=2").contains("are different answers"));
    assert_eq!(found_in(&laid_out("a.in a.out A.in")), ["A? a", ""]);
    assert_eq!(found_in(&laid_out("a.in a.out A.in A.out=0")), ["A a", ""]);

    let folder = tempfile::tempdir().unwrap();
    for name in [&b"\xB0.in"[..], b"\xB0.out", b"\xB1.in"] {
        let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(name);
        fs::write(folder.path().join(name), "1").unwrap();
    }
    assert_eq!(found_in(&folder), [r"\xb0 \xb1?", ""]);
}

#[test]
#[cfg(unix)]
fn a_link_to_nowhere_is_a_stray_and_a_loop_runs_no_case_twice() {
    let folder = laid_out("1.in 1.out 2.in 3.out");
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
    link(".", "again");
    for name in ["2.out", "3.in", "more", ".#lock"] {
        link("nowhere", name);
        assert!(WhyNotRun::of(&folder.path().join(name)) == WhyNotRun::LinkToNowhere);
    }
    assert_eq!(found_in(&folder), ["1", "2.in 2.out 3.in 3.out more"]);
}
