//! The verdicts of `judge`.

use super::terminal::{BAD, GOOD, wrapped};
use crate::judging::language::LimitsInForce;
use crate::judging::session::{Row, Session};
use crate::judging::suite::Suite;
use crate::judging::{Cause, Doubt, Outcome};
use anstyle::Style;
use itertools::Itertools;
use judge::report::usage::Most;
use judge::text::printable;
use judge::verdict::Verdict;
use serde::Serialize;
use std::fmt;

/// Without --verbose, a list shows so many failures or files.
const LISTED: usize = 4;
pub const SLOW_START: &str = "timed out at first, but not when it was run again";
const DOUBTFUL: &str = "the answer file may be at fault, as our own answer differs";
pub const FLOOD: &str = "far too much output on stdout or stderr";

impl fmt::Display for LimitsInForce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s, {} MB (language: ", self.seconds, self.megabytes)?;
        self.language.serialize(&mut *f)?;
        write!(f, ")")
    }
}

/// A few words on why a case has failed.
pub fn remark(outcome: &Outcome) -> String {
    match outcome.cause {
        Some(found) => cause(found),
        None => outcome.difference.clone(),
    }
}

pub fn cause(cause: Cause) -> String {
    let (text, doubt) = match cause {
        Cause::Status(status) => return status.to_string(),
        Cause::Waiting(doubt) => ("over the time limit, waiting rather than computing", doubt),
        Cause::Time(doubt) => ("over the time limit, which --time-limit sets", doubt),
        Cause::Memory(doubt) => ("over the memory limit, which --memory-limit sets", doubt),
        Cause::Output => (FLOOD, None),
    };
    let advice = doubt.map_or("", |doubt| match doubt {
        Doubt::MayBeBuilding => "; it may still be compiling, so build it first",
        Doubt::MayHideALanguage => {
            "; if the script runs Python, Java or Node, name it by --language"
        }
    });
    format!("{text}{advice}")
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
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

    let styled = |verdict: Verdict| format!("{0}{verdict}{0:#}", style(verdict));
    let verdict = report.verdict().map_or("no verdict".into(), styled);
    let mut tally = format!("{verdict}: {passed} of {total} cases passed");
    if let Some(first) = report.failures().next() {
        tally += &format!("; first failure: {}", printable(&first.name));
    }
    lines.push(tally);
    let usages = report.rows.iter().map(|row| (&*row.name, row.usage));
    if let Some(time) = Most::milliseconds(&usages.collect_vec()) {
        lines.push(printable(&format!(
            "slowest: {} ms{}",
            time.figure,
            time.named()
        )));
    }
    lines
}
