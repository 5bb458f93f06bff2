//! A failed case and a diagnosis, as `judge` and `stress` both show them.

use crate::difference::difference;
use crate::terminal::{BAD, STRONG, WIDTH, wrapped};
use isaac::judge::diagnose::Diagnosis;
use isaac::judge::{Outcome, Verdict};
use isaac::problem::examination::Finding;
use isaac::problem::text::{clipped, printable};
use std::io::{self, Write};

const INDENT: &str = "    ";
const INPUT_LINES: usize = 30;
const STDERR_LINES: usize = 10;
const WALK_THROUGH_LINES: usize = 48;

fn lines(text: &str) -> Vec<String> {
    let width = WIDTH - INDENT.len();
    text.lines().map(|line| clipped(line, width)).collect()
}

/// For text whose point may lie at the end of a long line, as an exception's does.
fn wrapped_lines(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines().map(printable) {
        let pieces = textwrap::wrap(&line, WIDTH - INDENT.len());
        lines.extend(pieces.into_iter().map(String::from));
    }
    lines
}

fn block(out: &mut impl Write, title: &str, lines: &[String], most: usize) -> io::Result<()> {
    let remark = if lines.is_empty() { " (empty)" } else { "" };
    writeln!(out, "  {title}:{remark}")?;
    for line in lines.iter().take(most) {
        writeln!(out, "{}", format!("{INDENT}{line}").trim_end())?;
    }
    match lines.len().saturating_sub(most) {
        0 => Ok(()),
        more => writeln!(out, "{INDENT}... and {more} more lines"),
    }
}

fn outputs(out: &mut impl Write, expected: &str, output: &str) -> io::Result<()> {
    let rows = difference(expected, output, WIDTH - INDENT.len());
    block(out, "difference", &rows, usize::MAX)
}

pub fn case(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let (code, name) = (outcome.verdict.code(), printable(&outcome.case.name));
    let heading = wrapped(&format!("{code} on {name}: {}", outcome.remark()), "");
    writeln!(out, "{BAD}{code}{BAD:#}{}", &heading[code.len()..])?;
    let input = String::from_utf8_lossy(&outcome.case.input);
    block(out, "input", &lines(&input), INPUT_LINES)?;
    if outcome.verdict == Verdict::WrongAnswer {
        outputs(out, &outcome.expected(), &outcome.output)?;
    }
    let stderr = wrapped_lines(&outcome.stderr_tail);
    if outcome.verdict == Verdict::RuntimeError || !stderr.is_empty() {
        let tail = &stderr[stderr.len().saturating_sub(STDERR_LINES)..];
        block(out, "end of stderr", tail, STDERR_LINES)?;
    }
    Ok(())
}

pub fn diagnosis(out: &mut impl Write, diagnosis: &Diagnosis) -> io::Result<()> {
    for finding in &diagnosis.rules {
        writeln!(out)?;
        broken_rule(out, finding)?;
    }
    writeln!(out)?;
    for line in &diagnosis.summary {
        writeln!(out, "{STRONG}{}{STRONG:#}", wrapped(line, ""))?;
    }
    let ids: Vec<_> = diagnosis.rules.iter().map(|finding| finding.id).collect();
    if !ids.is_empty() {
        writeln!(out, "{STRONG}broken rules: {}{STRONG:#}", ids.join(", "))?;
    }
    Ok(())
}

fn broken_rule(out: &mut impl Write, finding: &Finding) -> io::Result<()> {
    let heading = format!("breaks rule `{}`: {}", finding.id, finding.rule);
    writeln!(out, "{STRONG}{}{STRONG:#}", wrapped(&heading, ""))?;
    for note in &finding.notes {
        writeln!(out, "{}", wrapped(note, "  "))?;
    }
    block(out, "input", &lines(&finding.input), INPUT_LINES)?;
    if finding.output != finding.expected {
        outputs(out, &finding.expected, &finding.output)?;
    }
    if !finding.walk_through.is_empty() {
        let walk_through = lines(&finding.walk_through);
        block(out, "walk-through", &walk_through, WALK_THROUGH_LINES)?;
    }
    if !finding.command.is_empty() {
        writeln!(out, "  more: {}", finding.command)?;
    }
    Ok(())
}
