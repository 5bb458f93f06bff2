//! What the judge says about a program that fails.

use super::{judge, one_case};
use crate::{Lab, lab, lab_in};
use itertools::Itertools;
use testkit::{Check, Ran, Scratch, command};

fn edited(arguments: &str, edit: &str) -> Ran {
    super::edited(&Scratch::with(&[]), &format!("judge {arguments}"), edit)
}

fn assert_fits_the_width(report: &Ran) {
    let fits = report.stdout.lines().all(|line| line.len() <= 80);
    report.check(fits, "a line is too long");
}

/// What the report's command `run it` prints.
fn run_it(report: &Ran) -> String {
    let ran = command("sh", "-c").arg(report.after("run it:")).exits(0);
    ran.stdout
}

#[test]
fn the_report_shows_the_evidence() {
    let cases = one_case();
    cases.write("b.in", "1\n2 2 2\n");
    cases.write("b.out", "0\n");
    cases.write("c.in", "2\n");
    cases.write("c.out", "5\n");
    let script = r"read n; [ $n = 1 ] || { printf 'no \033[2Jluck\n' >&2; exit 3; }; echo 1";
    let [brief, verbose] = ["", "-v"].map(|flag| judge(&cases, flag, script).exits(1).stdout);
    // The failures, or all cases.
    assert_eq!(brief.matches(" ms CPU").count(), 2, "{brief}");
    assert_eq!(verbose.matches(" ms CPU").count(), 3, "{verbose}");
    let mut rest = brief.lines().filter(|line| !line.contains(" ms"));
    assert!(brief.contains("\nslowest: "), "{brief}");
    insta::assert_snapshot!(rest.join("\n"));
}

#[test]
fn a_difference_fits_the_terminal_and_a_verdict_needs_no_map() {
    let map = edited("isaac --no-diagnosis --case edges-all-four", "s/ B / b /");
    assert_fits_the_width(&map.says(" b "));
    let verdict = edited("isaac --no-diagnosis --case n-20*", "s/CLEAR/GAME OVER/");
    verdict.says(">   1  CLEAR     GAME OVER\n").lacks("#");
}

#[test]
fn a_real_program_is_diagnosed() {
    let report = edited("rpg", "s/^0$/1/")
        .says("breaks rule `none-open`: If no quest is open")
        .says("it passes this similar input")
        .says("| isaac-lab explain rpg\n");
    assert_eq!(run_it(&report), "1\n");
}

#[test]
fn the_command_that_is_printed_runs_that_very_program() {
    let mut command = lab("judge rpg --case one-quest-open --time-limit 60 -- printf %s");
    let text = "a\tb e\u{301} '%d' \\n $(id)";
    assert_eq!(run_it(&command.arg(text).exits(1)), text);
}

#[test]
fn a_report_fits_one_screen_and_shows_one_pair_of_maps() {
    for (problem, edit) in [
        ("isaac", "s/ 3 / 4 /; s/CLEAR/GAME OVER/"),
        ("isaac", "s/|/!/"),
        ("maze-tower", "s/^...*$/7/"),
        ("rpg", "s/^3.$/1/"),
    ] {
        let report = edited(problem, edit).stdout;
        assert!(report.lines().count() <= 50, "{report}");
        assert_eq!(report.matches("difference:").count(), 1, "{report}");
    }
}

#[test]
fn a_crash_shows_its_error_and_the_programs_own_line() {
    let java = "Exception in thread \"main\" java.lang.Error: 7\n\
        \tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n\
        \tat Main.pull(Main.java:31)\n\tat Main.main(Main.java:9)\n";
    let python = "Traceback (most recent call last):\n  File \"a.py\", line 9, in <module>\n    \
        f()\n  File \"a.py\", line 3, in f\n    x[7]\nIndexError: out of range\n";
    for (stack, shown) in [
        (java, "java.lang.Error: 7 (at Main.pull(Main.java:31))"),
        (python, "Error: out of range (File \"a.py\", line 3, in f)"),
    ] {
        let script = format!("echo '{stack}' >&2; exit 1");
        judge(&one_case(), "", &script).exits(1).says(shown);
    }
}

#[test]
fn a_long_line_of_stderr_is_wrapped_and_keeps_its_end() {
    let script = "echo $(seq 1000 1030) out of bounds >&2; exit 1";
    let report = judge(&one_case(), "", script).exits(1);
    assert_fits_the_width(&report.says("1030 out of bounds\n"));
}

#[test]
fn characters_that_cannot_be_seen_are_shown_escaped() {
    for hidden in "\u{200B}\u{202E}\u{2066}\u{AD}\u{FE0F}\u{3164}".chars() {
        let report = judge(&one_case(), "", &format!("echo 1{hidden}한")).exits(1);
        let shown = format!("1{}한", hidden.escape_unicode());
        report.says(&shown).lacks(&hidden.to_string());
    }
}

#[test]
fn a_program_that_logs_and_then_waits_is_told_just_that() {
    let mut command = lab("judge rpg --json --time-limit 0.5 --case one-quest-open -- sh -c");
    let report = command.arg("yes | head -c 999999 >&2; sleep 600").json(1);
    assert_eq!(report["diagnosis"]["rules"][0]["id"], "time");
    let detail = report["cases"][0]["detail"].to_string();
    assert!(detail.contains("waiting rather than"), "{detail}");
}

#[test]
fn a_command_that_builds_or_wraps_is_told_what_to_do() {
    let cases = one_case();
    cases.script("cargo", "#!/bin/sh\nsleep 600\n");
    let report = |arguments: &str| {
        let arguments = format!("judge rpg --cases . --json --time-limit 0.2 {arguments}");
        lab_in(&cases, &arguments).exits(1)
    };
    let built = report("-- ./cargo run --release");
    built.says("build it first").lacks("breaks rule");
    report("-- ./cargo").says("--language");
    report("--language c -- ./cargo").lacks("--language");
    report("-- sleep 600").lacks("--language");
}
