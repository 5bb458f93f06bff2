//! The verdicts of `judge`.

use super::terminal::{BAD, GOOD, wrapped};
use crate::judge::language::LimitsInForce;
use crate::judge::session::{Row, Session};
use crate::judge::suite::Suite;
use crate::judge::{Cause, Doubt, Outcome, Verdict};
use casebook::text::{printable, where_they_differ};
use itertools::Itertools;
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
    outcome.cause.map_or_else(
        || where_they_differ(&outcome.expected(), &outcome.output),
        cause,
    )
}

pub fn cause(cause: Cause) -> String {
    let (text, doubt) = match cause {
        Cause::Status(status) => return status.to_string(),
        Cause::Time {
            was_waiting: true,
            doubt,
        } => ("over the time limit, waiting rather than computing", doubt),
        Cause::Time { doubt, .. } => ("over the time limit, which --time-limit sets", doubt),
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

pub fn line(
    Row {
        name,
        verdict,
        usage,
    }: &Row,
) -> String {
    let style = if *verdict == Verdict::Accepted {
        GOOD
    } else {
        BAD
    };
    format!(
        "{style}{verdict:<3}{style:#} {:>5} ms {:>5} ms CPU {:>6.1} MB  {}",
        usage.time.as_millis(),
        usage.cpu_time.as_millis(),
        usage.peak_bytes as f64 / f64::from(1 << 20),
        printable(name),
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
        list(
            &format!("not run, being {reason}"),
            strays.map(|s| &s.0).collect(),
        );
    }
    list(DOUBTFUL, report.doubtful_answers.iter().collect());
    list(SLOW_START, report.slow_start.iter().collect());
    let why_skipped = match report.interruption {
        Some(_) => "incomplete: interrupted before these were judged",
        None => "skipped after the time-outs, and run by --all",
    };
    list(why_skipped, report.skipped.iter().collect());

    let tally = format!("{passed} of {total} cases passed");
    lines.push(match (report.verdict(), report.failures().next()) {
        (Some(verdict), Some(Row { name, .. })) => {
            format!(
                "{BAD}{verdict}{BAD:#}: {tally}; first failure: {}",
                printable(name)
            )
        }
        (Some(verdict), None) => format!("{GOOD}{verdict}{GOOD:#}: {tally}"),
        (None, _) => format!("no verdict: {tally}"),
    });
    if let Some(slowest) = report.slowest() {
        let (name, usage) = (printable(&slowest.name), slowest.usage);
        let [time, cpu_time] = [usage.time, usage.cpu_time].map(|time| time.as_millis());
        lines.push(format!("slowest: {name} ({time} ms, {cpu_time} ms CPU)"));
    }
    lines
}
