//! A failure in full: its verdict, the texts that show it, and what to do about it.

use super::{shell, verdict};
use crate::files::data::Data;
use crate::problem::settings::Role;
use crate::problem::shown;
use crate::run::Usage;
use crate::text::clipped;
use crate::text::compare::{Comparison, NearMiss};
use crate::text::excerpt::{Screen, titled};
use crate::trial::failure::{Failure, Note};
use crate::trial::overflow::Overflow;
use crate::verdict::helper::HelperFault;
use crate::verdict::{Case, Code, Dialogue, Side, Verdict};
use anyhow::Result;
use std::error::Error;
use std::fmt::{self, Display, Formatter};

pub struct Texts<'a> {
    pub input: &'a [u8],
    pub answer: &'a [u8],
    pub output: &'a [u8],
    pub stderr: &'a [u8],
}

/// The parts of the texts that bear on a verdict.
pub fn evidence(verdict: &Verdict, texts: &Texts, screen: Screen) -> Vec<String> {
    let &Texts { answer, output, .. } = texts;
    // For where a difference need not be a fault.
    let one_above_the_other = |lines: [usize; 2]| {
        [
            screen.around("expected", answer, lines[0]),
            screen.around("yours", output, lines[1]),
        ]
        .concat()
    };
    let outputs = match verdict {
        Verdict::Differs(difference, comparison) if *comparison != Comparison::default() => {
            one_above_the_other(difference.lines())
        }
        Verdict::Differs(..) | Verdict::DiffersFromSnapshot { .. } => {
            screen.side_by_side(answer, output)
        }
        Verdict::NoSnapshot => Screen {
            rows: screen.whole,
            ..screen
        }
        .around("yours", output, 1),
        Verdict::EndedBadly(_) | Verdict::ThreadPanicked => screen.end_of("stdout", output),
        _ => one_above_the_other([1, 1]),
    };
    let mut lines = [screen.input(texts.input), outputs].concat();
    if let Some(said) = verdict.said().filter(|said| said.role == Role::Checker)
        && !verdict.to_string().contains(&said.text())
    {
        lines.extend(screen.around("checker", said.text().as_bytes(), 1));
    }
    if let Verdict::Rejected {
        rejects_the_answer: true,
        ..
    } = verdict
    {
        lines.push("the checker rejects the answer file too; that is usual if it holds only the optimum, and else a bug in one of the two".into());
    }
    lines.extend(screen.end_of("stderr", texts.stderr));
    lines
}

fn dialogue(dialogue: &Dialogue, headline: &str, screen: Screen) -> Vec<String> {
    let line = |(side, line): &(Side, Vec<u8>)| {
        let speaker = if *side == Side::Solution {
            "solution:"
        } else {
            "interactor:"
        };
        let end = if line.ends_with(b"\n") {
            ""
        } else {
            " (no line break)"
        };
        let line = String::from_utf8_lossy(line.trim_ascii_end());
        clipped(&format!("{speaker:<12}{line}"), screen.width) + end
    };
    let mut lines = match &dialogue.lines {
        Some(lines) => titled("end of the dialogue", lines.iter().map(line)),
        None => vec!["no dialogue is shown, as it did not fail in this way when it was run again to be recorded".into()],
    };
    if !headline.contains(&dialogue.log) {
        lines.extend(screen.end_of("the interactor's log", dialogue.log.as_bytes()));
    }
    lines
}

fn near_miss(miss: NearMiss) -> String {
    let slips = [
        miss.spacing
            .then(|| ("spaces and line breaks", r#"`compare = "words"`"#.into())),
        miss.letter_case
            .then(|| ("letter case", "`ignore-case = true`".into())),
        miss.tolerance
            .map(|error| ("late decimals", format!("`tolerance = {error:e}`"))),
    ];
    let (slips, keys): (Vec<&str>, Vec<String>) = slips.into_iter().flatten().unzip();
    format!(
        "they differ only in {}; if the problem allows that, put {} into problem.toml",
        slips.join(" and "),
        keys.join(" and ")
    )
}

/// A failure in words. It keeps none of the outputs, which may be large.
#[derive(Clone, Debug)]
pub struct Report {
    pub case: Case,
    pub verdict: Verdict,
    pub usage: Usage,
    pub headline: String,
    evidence: Vec<String>,
    /// What has been saved, and what to do next.
    pub advice: Vec<String>,
    /// The evidence tells what is wrong, so an overflow would not be the cause.
    is_explained: bool,
}

impl Report {
    pub fn of(failure: &Failure) -> Result<Report> {
        let Failure {
            case, judgement, ..
        } = failure;
        let verdict = &judgement.verdict;
        let answer = case.answer.as_ref().map(Data::bytes).transpose()?;
        let mut texts = Texts {
            input: &case.stdin.bytes()?,
            answer: answer.as_deref().unwrap_or_default(),
            output: &judgement.output.bytes()?,
            stderr: &judgement.run.stderr.bytes()?,
        };
        let is_the_checkers = verdict
            .said()
            .is_some_and(|said| said.role == Role::Checker);
        let has_judged_an_output =
            is_the_checkers || matches!(verdict, Verdict::Differs(..) | Verdict::NoSnapshot);
        if judgement.dialogue.is_some() && !has_judged_an_output {
            (texts.answer, texts.output) = (&[], &[]);
        }
        let is_about_a_snapshot = matches!(
            verdict,
            Verdict::NoSnapshot | Verdict::DiffersFromSnapshot { .. }
        );
        let label = if is_about_a_snapshot {
            ""
        } else {
            verdict::label(verdict.code())
        };
        let mut report = Report {
            case: case.clone(),
            verdict: verdict.clone(),
            usage: judgement.run.ending.usage,
            headline: format!("{label}{verdict}"),
            evidence: evidence(verdict, &texts, Screen::WIDE),
            advice: Vec::new(),
            is_explained: verdict.code() == Code::Undecided
                || matches!(
                    verdict,
                    Verdict::NoSnapshot
                        | Verdict::DiffersFromSnapshot {
                            only_in_blanks: true,
                            ..
                        }
                ),
        };
        if is_the_checkers && case.answer.is_none() {
            report
                .evidence
                .push("the checker's ANSWER was empty, as `needs-answer = false`".into());
        }
        if let Some(talk) = &judgement.dialogue {
            if has_judged_an_output && !is_the_checkers {
                report.headline += " (for what the interactor wrote to OUTPUT)";
            }
            // A dialogue that has passed is not recorded.
            if !is_about_a_snapshot {
                report
                    .evidence
                    .extend(dialogue(talk, &report.headline, Screen::WIDE));
            }
        }
        if let Verdict::Differs(_, comparison) = verdict
            && let Some(miss) = comparison.near_miss(texts.answer, texts.output)
        {
            report.evidence.push(near_miss(miss));
            report.is_explained = true;
        }
        failure.notes.iter().for_each(|note| report.add(note));
        Ok(report)
    }

    fn add(&mut self, note: &Note) {
        match note {
            Note::OnlyWithCrlf { judge } => {
                self.headline +=
                    &format!(" (only with CRLF line ends, which inputs may have on {judge})")
            }
            Note::Generated(number) => {
                self.headline += &format!(" (on the generator's input number {number})")
            }
            Note::BeyondTheStatement => self
                .evidence
                .push("the judge has no such input, but this file is meant to take it".into()),
            Note::SearchEnded(error) => self.advice.push(format!(
                "the search for a shorter input ended early: {error}"
            )),
            Note::Saved(path) => {
                self.advice.push(format!(
                    "saved as {}, which is a case from now on",
                    shown(path)
                ));
                if self.case.answer.is_some() {
                    self.advice.push(
                        "its .out is the brute force's answer; if that is wrong, delete both"
                            .into(),
                    );
                }
            }
            Note::NotSaved(error) => self.advice.push(error.clone()),
            Note::Offered(test) => {
                let (cargo, test) = (
                    shell::cargo_with("INSTA_UPDATE", "always"),
                    shell::word(test),
                );
                self.advice.extend([
                    "if this output is right, accept it with `cargo insta review`, or with nothing installed:".into(),
                    format!("  {cargo} test --test cases -- --exact {test}"),
                ]);
            }
        }
    }

    /// The result of the search for one in the pasted file at `path`.
    pub fn add_overflow(&mut self, path: &str, search: Result<Option<Overflow>>) {
        self.evidence.extend(match search {
            Ok(overflow) => overflow.map(|Overflow { action, line }| {
                let opening = if self.is_explained {
                    "besides,"
                } else {
                    "likely cause:"
                };
                let place = line.map_or("in the standard library".into(), |line| {
                    format!("at {path}:{line}")
                });
                format!("{opening} an attempt to {action} overflows {place}")
            }),
            Err(error) => Some(format!(
                "it was not checked for overflow: {}",
                first_line(&error)
            )),
        });
    }

    pub fn height(&self) -> usize {
        1 + self.evidence.len() + self.advice.len()
    }
}

pub fn first_line(error: &anyhow::Error) -> String {
    clipped(format!("{error:#}").lines().next().unwrap_or(""), 200)
}

fn write_below(f: &mut Formatter<'_>, lines: &[String]) -> fmt::Result {
    lines.iter().try_for_each(|line| write!(f, "\n{line}"))
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        write_below(f, &self.evidence)?;
        write_below(f, &self.advice)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match Report::of(self) {
            Ok(report) => report.fmt(f),
            Err(error) => write!(f, "{}\n{error:#}", self.judgement.verdict),
        }
    }
}

impl Display for HelperFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        verdict::no_decision(f, &self.said)?;
        write_below(
            f,
            &Screen::WIDE.end_of("stderr", self.said.text().as_bytes()),
        )?;
        write_below(
            f,
            &Screen::WIDE.input(self.input.bytes().as_deref().unwrap_or_default()),
        )
    }
}

impl Error for Report {}
impl Error for Failure {}
impl Error for HelperFault {}
