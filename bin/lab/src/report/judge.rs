//! The verdicts of `judge`.

use super::terminal::{BAD, GOOD, wrapped};
use crate::judging::language::LimitsInForce;
use crate::judging::session::{Row, Session};
use crate::judging::suite::Suite;
use crate::judging::{Cause, Hint};
use anstyle::Style;
use itertools::Itertools;
use judge::text::printable;
use judge::verdict::Code;
use serde::Serialize;
use std::fmt;

/// Without --verbose, a list shows so many failures or files.
const LISTED: usize = 4;
pub const SLOW_START: &str = "timed out at first, but not when it was run again";
const DOUBTFUL: &str = "the answer file may be at fault, as our own answer differs";

impl fmt::Display for LimitsInForce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s, {} MB (language: ", self.seconds, self.megabytes)?;
        self.language.serialize(&mut *f)?;
        write!(f, ")")
    }
}

/// The judge's words, and what the lab can add.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = match self.verdict.code() {
            Code::TimeLimit => ", which --time-limit sets",
            Code::MemoryLimit => "; see --memory-limit",
            _ => "",
        };
        let hint = self.hint.map_or("", |hint| match hint {
            Hint::MayBeBuilding => "; it may still be compiling, so build it first",
            Hint::MayHideALanguage => {
                "; if the script runs Python, Java or Node, name it by --language"
            }
            Hint::JavasHeapIsFull => "; Java's heap is full",
        });
        write!(f, "{}{flag}{hint}", self.verdict)
    }
}

fn style(verdict: Code) -> Style {
    match verdict {
        Code::Accepted => GOOD,
        _ => BAD,
    }
}

pub fn line(row: &Row) -> String {
    let (verdict, style, usage) = (row.verdict, style(row.verdict), row.usage);
    format!(
        "{style}{verdict:<3}{style:#} {:>5} ms {:>5} ms CPU {:>6.1} MB  {}",
        usage.time.as_millis(),
        usage.cpu_time.as_millis(),
        usage.peak_bytes as f64 / f64::from(1 << 20),
        printable(&row.name),
    )
}

/// The first few failures, unless all cases have had a line; what was not run; and the verdict.
pub fn overview(report: &Session, suite: &Suite, verbose: bool) -> Vec<String> {
    let mut lines = report.failures().map(line).collect_vec();
    let (passed, total) = (report.rows.len() - lines.len(), suite.sources.len());
    if verbose {
        lines.clear();
    } else if let more @ 1.. = lines.len().saturating_sub(LISTED) {
        lines.truncate(LISTED);
        lines.push(format!("... and {more} more; --verbose shows everything"));
    }
    lines.push(String::new());

    let mut list = |remark: &str, names: Vec<&String>| {
        let most = if verbose { usize::MAX } else { LISTED };
        let mut text = format!("{remark}: {}", names.iter().take(most).join(", "));
        if let more @ 1.. = names.len().saturating_sub(most) {
            text += &format!(" and {more} more");
        }
        lines.extend(wrapped(&text, "").into_iter().filter(|_| !names.is_empty()));
    };
    for reason in suite.strays.iter().map(|stray| stray.1).unique() {
        let strays = suite.strays.iter().filter(|stray| stray.1 == reason);
        let names = strays.map(|stray| &stray.0).collect();
        list(&format!("not run, being {reason}"), names);
    }
    list(DOUBTFUL, report.doubtful_answers.iter().collect());
    list(SLOW_START, report.slow_start.iter().collect());
    let why_skipped = match report.interruption {
        Some(_) => "incomplete: interrupted before these were judged",
        None => "skipped after the time-outs, and run by --all",
    };
    list(why_skipped, report.skipped.iter().collect());

    let styled = |verdict: Code| format!("{0}{verdict}{0:#}", style(verdict));
    let verdict = report.verdict().map_or("no verdict".into(), styled);
    let mut tally = format!("{verdict}: {passed} of {total} cases passed");
    if let Some(first) = report.failures().next() {
        tally += &format!("; first failure: {}", printable(&first.name));
    }
    lines.push(tally);
    if let Some(time) = report.slowest() {
        lines.push(printable(&format!(
            "slowest: {} ms{}",
            time.figure,
            time.named()
        )));
    }
    lines
}
