//! The judge's verdicts on well and badly behaved programs.

use super::{judge, one_case};
use crate::{Lab, lab, lab_in, list};
use isaac_lab::problem::PROBLEMS;
use testkit::{Check, Scratch, binary};

#[test]
fn our_submissions_are_accepted() {
    for name in PROBLEMS.iter().map(|problem| problem.name) {
        let mut command = lab(&format!("judge {name} --json --time-limit 30 --"));
        let report = command.arg(binary(name)).json(0);
        assert!(report["verdict"] == "AC" && list(&report["cases"]).len() >= 15);
        for case in list(&report["cases"]) {
            assert!(case["verdict"] == "AC" && case["memory_kb"].as_u64() > Some(0));
        }
    }
}

#[test]
fn each_behaviour_gets_its_verdict() {
    let (quick, small) = ("--time-limit 0.1", "--memory-limit 50");
    for (verdict, flags, script) in [
        ("WA", "", r"printf '\377'"),
        ("RE", "", "echo 1; exit 3"),
        ("TLE", quick, "echo 1; sleep 600"),
        ("OLE", "", "yes >&2"),
        ("MLE", small, "setsid tail /dev/zero & sleep 600"),
    ] {
        let report = judge(&one_case(), &format!("--json {flags}"), script).json(1);
        assert_eq!(report["verdict"], verdict, "{script}");
        assert_eq!(report["cases"][0]["verdict"], verdict, "{script}");
    }
}

#[test]
fn arguments_reach_the_program_as_text() {
    let cases = Scratch::with(&[("a.in", ""), ("a.ans", "$(id) ; * --json\n")]);
    lab_in(
        &cases,
        "judge rpg --time-limit 60 --cases . -- echo $(id) ; * --json",
    )
    .exits(0);
}

#[test]
fn a_slow_first_start_is_run_again_and_told() {
    let script = "[ -e warm ] || { touch warm; sleep 600; }; echo 1";
    let report = judge(&one_case(), "--json --time-limit 2", script).json(0);
    assert_eq!(report["slow_start"], "a");
    let report = judge(&one_case(), "--time-limit 2", script).exits(0);
    report.says("not when it was run again: a");
}

fn two_cases() -> Scratch {
    Scratch::with(&[("a.in", ""), ("a.out", "1"), ("b.in", ""), ("b.out", "1")])
}

#[test]
fn a_program_that_always_waits_gets_three_tries_on_each_case() {
    let cases = two_cases();
    let report = judge(&cases, "--json --time-limit 0.5", "echo >> runs; sleep 600").json(1);
    assert!(report["slow_start"].is_null());
    assert_eq!(cases.read("runs").len(), 6);
}

#[test]
fn a_run_that_computes_for_too_long_is_not_forgiven() {
    let script = "echo >> runs; [ $(wc -l < runs) = 2 ] && while :; do :; done; echo 1";
    let report = judge(&two_cases(), "--json --time-limit 2", script).json(1);
    assert_eq!([&report["verdict"], &report["first_failure"]], ["TLE", "b"]);
}

#[test]
fn a_program_that_hangs_is_not_run_on_every_case() {
    let report = lab("judge maze-tower --json -- sleep 600").json(1);
    let count = |key: &str| list(&report[key]).len();
    assert!(count("cases") <= 5 && count("skipped") > 30, "{report}");
    assert_eq!(report["diagnosis"]["rules"][0]["id"], "time");
}

#[test]
fn what_the_judge_cannot_run_is_refused() {
    lab("judge rpg -- true")
        .env("TMPDIR", "/no/such/folder")
        .refuses("check TMPDIR");
    lab("judge rpg -- no-such-program").refuses("no such executable");
    lab("judge rpg -- ./Cargo.toml").refuses("not executable");
    lab("judge rpg -- Cargo.toml").refuses("not on the PATH");
    lab("judge rpg --").arg("java Main").refuses("do not quote");
    lab("judge chess -- true").refuses("isaac, rpg, maze-tower");
    lab("judge rpg").refuses("<COMMAND>");
    lab("judge rpg --memory-limit 0 -- true").refuses("invalid value");
    for seconds in ["0", "-1", "nan", "1e300"] {
        lab(&format!("judge rpg --time-limit {seconds} -- true")).refuses("invalid value");
    }
    for (script, cause) in [
        ("echo 1\n", "no #! line"),
        ("#!/no/such/interpreter\n", "names \"/no/such/interpreter\""),
        ("#!/usr/bin/env no-python\n", "names \"no-python\""),
        ("#!/bin/sh\r\necho 1\r\n", "ends in CRLF"),
        ("\u{FEFF}#!/bin/sh\n", "a BOM stands before"),
    ] {
        let folder = Scratch::with(&[]);
        folder.script("script", script);
        lab_in(&folder, "judge rpg -- ./script").refuses(cause);
    }
}
