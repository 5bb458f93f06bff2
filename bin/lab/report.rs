//! A failed case and a diagnosis, as `judge` and `stress` both show them.

use crate::terminal::{BAD, GOOD, STRONG, printable};
use anstyle::Style;
use isaac::judge::diagnose::Diagnosis;
use isaac::judge::{Outcome, Verdict, normal_text};
use isaac::reference::Stage;
use itertools::Itertools;
use std::io::{self, Write};

const MAX_LINES: usize = 30;
const MAX_COLUMNS: usize = 120;
const STDERR_LINES: usize = 10;

fn shown(line: &str) -> String {
    let cut = line
        .char_indices()
        .nth(MAX_COLUMNS)
        .map(|(at, _)| printable(&line[..at]) + "...");
    cut.unwrap_or_else(|| printable(line))
}

fn block(out: &mut impl Write, title: &str, lines: &[String]) -> io::Result<()> {
    writeln!(
        out,
        "  {title}:{}",
        if lines.is_empty() { " (empty)" } else { "" }
    )?;
    lines
        .iter()
        .take(MAX_LINES)
        .try_for_each(|line| writeln!(out, "    {line}"))?;
    match lines.len().saturating_sub(MAX_LINES) {
        0 => Ok(()),
        more => writeln!(out, "    ... and {more} more lines"),
    }
}

/// The first line that differs, counting from 1.
fn first_difference(outcome: &Outcome) -> usize {
    let answer = normal_text(&outcome.case.answer);
    answer
        .lines()
        .zip(outcome.output.lines())
        .take_while(|(a, b)| a == b)
        .count()
        + 1
}

/// A few words on why a case failed.
pub fn remark(outcome: &Outcome) -> String {
    match outcome.verdict {
        Verdict::Accepted => String::new(),
        Verdict::WrongAnswer if outcome.output.is_empty() => "no output".into(),
        Verdict::WrongAnswer => format!("differs at line {}", first_difference(outcome)),
        Verdict::RuntimeError => outcome.status.to_string(),
        Verdict::TimeLimit => "over the time limit, which --time-limit sets".into(),
        Verdict::MemoryLimit => "over the memory limit, which --memory-limit sets".into(),
        Verdict::OutputLimit => "far too much output on stdout or stderr".into(),
    }
}

/// The two texts side by side from just before their first difference: a map stays a picture that way.
fn difference(outcome: &Outcome) -> Vec<String> {
    let answer = normal_text(&outcome.case.answer);
    let [expected, got] = [&answer, &outcome.output].map(|text| text.lines().collect_vec());
    let width = expected
        .iter()
        .map(|line| shown(line).chars().count())
        .fold(8, usize::max);
    let differs = |index: &usize| expected.get(*index) != got.get(*index);
    let length = expected.len().max(got.len());
    let (first, last) = (0..length)
        .filter(differs)
        .minmax()
        .into_option()
        .unwrap_or_default();
    let row = |index: usize| {
        let [left, right] = [&expected, &got]
            .map(|lines| lines.get(index).map_or("(none)".into(), |line| shown(line)));
        let (mark, good, bad) = if differs(&index) {
            ('>', GOOD, BAD)
        } else {
            (' ', Style::new(), Style::new())
        };
        format!(
            "{mark}{:>4}  {good}{left:<width$}{good:#}  {bad}{right}{bad:#}",
            index + 1
        )
    };
    let rows = (first.saturating_sub(3)..length.min(last + 4)).map(row);
    [format!(" line  {:<width$}  yours", "expected")]
        .into_iter()
        .chain(rows)
        .collect()
}

pub fn failure(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let lines = |text: &str| text.lines().map(shown).collect_vec();
    writeln!(
        out,
        "{BAD}{}{BAD:#} on {}: {}",
        outcome.verdict.code(),
        printable(&outcome.case.name),
        remark(outcome)
    )?;
    block(
        out,
        "input",
        &lines(&String::from_utf8_lossy(&outcome.case.input)),
    )?;
    if outcome.verdict == Verdict::WrongAnswer {
        block(out, "difference", &difference(outcome))?;
    }
    let stderr = lines(&outcome.stderr_tail);
    if outcome.verdict == Verdict::RuntimeError || !stderr.is_empty() {
        block(
            out,
            "end of stderr",
            &stderr[stderr.len().saturating_sub(STDERR_LINES)..],
        )?;
    }
    Ok(())
}

/// The diagnosis of a program that failed, in sentences.
pub fn sentences(diagnosis: &Diagnosis) -> Vec<String> {
    let mut lines = diagnosis
        .mistakes
        .iter()
        .map(|m| format!("matches: {}; the rule is {}", m.wrong, m.rule))
        .collect_vec();
    let matches = lines.len();
    if matches > 1 {
        lines.push("the cases that were run cannot tell these apart".into());
    }
    if matches > 0 && !diagnosis.reproduced {
        lines.push(
            "this is a guess: the program fails only where that mistake would, but so might another fault".into(),
        );
    }
    if matches == 0 {
        lines.push("no known mistake explains the failures".into());
        lines.extend(diagnosis.stage.iter().map(|(stage, case)| {
            let advice = match stage {
                Stage::Layout | Stage::RoomKinds => {
                    "; `isaac-lab trace SEED` lists the right draws"
                }
                Stage::Verdict => "; `isaac-lab explain SEED` shows why",
                Stage::Format | Stage::Drawing => "",
            };
            format!(
                "first differs in: {} (on {}){advice}",
                stage.name(),
                printable(case)
            )
        }));
    }
    if diagnosis.unfinished > 0 {
        lines.push(format!(
            "not counted, as they ran out of time or memory: {} of the runs",
            diagnosis.unfinished
        ));
    }
    lines
}

pub fn diagnosis(out: &mut impl Write, diagnosis: &Diagnosis) -> io::Result<()> {
    sentences(diagnosis)
        .iter()
        .try_for_each(|line| writeln!(out, "{STRONG}{line}{STRONG:#}"))
}
