//! The words for each verdict, in one line.

use super::usage::megabytes;
use crate::problem::settings::Role;
use crate::run::{Ending, Limit, MB};
use crate::text::clipped;
use crate::text::compare::{Comparison, Difference, Tolerance, Unit};
use crate::text::crash::uncaught_error;
use crate::verdict::{Code, Opinion, Remark, Said, Side, Verdict};
use serde::Serialize;
use std::fmt::{Display, Formatter, Result};

/// As in a judge's table, such as `WA`.
impl Display for Code {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.serialize(f)
    }
}

/// It comes before a verdict's words.
pub(super) fn label(code: Code) -> &'static str {
    match code {
        Code::WrongAnswer => "wrong answer: ",
        Code::TimeLimit => "too slow: ",
        Code::MemoryLimit => "too much memory: ",
        Code::RuntimeError => "crash: ",
        Code::OutputLimit => "too much output: ",
        Code::Accepted | Code::Undecided => "",
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Verdict::Accepted { .. } => write!(f, "it is accepted"),
            Verdict::Differs(found, comparison) => difference(f, found, *comparison),
            Verdict::Rejected { said, .. } => match (said.opinion, quoted(said)) {
                (Opinion::Crashed, _) => write!(f, "the checker crashes on this output, and accepts the answer file: {}", crash(said)),
                (_, Some(words)) => write!(f, "the {} says: {words}", said.role),
                (_, None) => write!(f, "the {} rejects it, and says no more", said.role),
            },
            Verdict::ScoreTooLow { said, least } => {
                let score = said.opinion.score().unwrap_or_default();
                write!(f, "it scores {score}, and `min-score` is {least}")
            }
            Verdict::EndedBadly(ending) => write!(f, "it {ending}"),
            Verdict::ThreadPanicked => write!(f, "a thread has panicked"),
            Verdict::Deadlock { not_reading } => f.write_str(match not_reading {
                Some(Side::Solution) => "it does not read what the interactor has sent, so both wait",
                Some(Side::Interactor) => "the interactor does not read what it has been sent, so both wait",
                None => "it and the interactor wait for each other; does each flush its output, line break included, before it reads?",
            }),
            Verdict::NotRefused(ending) => write!(f, "this input must get exit status 1, a message and no output; it {ending}"),
            Verdict::NoSnapshot => write!(f, "it has no answer file, and no snapshot yet"),
            Verdict::DiffersFromSnapshot { path, only_in_blanks, has_an_answer } => {
                write!(f, "the run differs from {path}")?;
                if *only_in_blanks {
                    write!(f, ", only in blanks at the ends of lines")?;
                }
                if *has_an_answer {
                    write!(f, ", which you may delete: the answer file accepts this output")?;
                }
                Ok(())
            }
            Verdict::TooBusy(Ending { usage, .. }) => {
                let [clock, waiting] = [usage.clock, usage.clock.saturating_sub(usage.time)].map(|time| time.as_secs_f64());
                write!(f, "the machine is too busy to tell: every try was late, at {clock:.2} s, but waited {waiting:.2} s for a processor")
            }
            Verdict::NoAnswer => f.write_str(
                "the checker has no answer for this input; add a .out file or a `brute-force`, \
                 or set `needs-answer = false` if it reads none",
            ),
            Verdict::NoDecision(said) => no_decision(f, said),
            Verdict::EitherFailed(said) if said.role == Role::Checker => {
                write!(f, "yours is wrong, or the checker is at fault: it crashes on this output, and accepts no answer file either: {}", crash(said))
            }
            Verdict::EitherFailed(said) => write!(f, "the solution has ended too early, or the interactor is at fault: {}", crash(said)),
        }
    }
}

/// Of a traceback, the error.
fn quoted(said: &Said) -> Option<String> {
    let words = uncaught_error(&said.text()).or(said.headline().map(String::from));
    words.map(|words| clipped(&words, 1000))
}

fn crash(said: &Said) -> String {
    uncaught_error(&said.text())
        .map_or(format!("it {}", said.ending), |error| clipped(&error, 1000))
}

pub(super) fn no_decision(f: &mut Formatter<'_>, said: &Said) -> Result {
    let Said { role, ending, .. } = said;
    let status = ending.status.and_then(|status| status.code());
    let fault = match (said.opinion, status) {
        (Opinion::Points(points), _) => {
            return write!(
                f,
                "it scores {points}, but the {role} does not say what is enough; set `min-score`"
            );
        }
        (Opinion::WantsAnotherPass, _) => {
            return write!(
                f,
                "the {role} leaves nextpass.in, and several passes are not supported"
            );
        }
        (Opinion::UnreadableScore, _) => "its score is no number".into(),
        (Opinion::Crashed, Some(0)) => "its stderr reports a crash".into(),
        (Opinion::OwnFault, Some(42 | 43)) if ending.exceeded.is_none() => {
            format!(r#"it {ending}; for Kattis's verdicts, set `convention = "kattis"`"#)
        }
        (Opinion::OwnFault, Some(0)) if ending.exceeded.is_none() => {
            format!(r#"it {ending}; for testlib's verdicts, set `convention = "testlib"`"#)
        }
        _ => format!("it {ending}"),
    };
    write!(f, "the {role} is at fault: {fault}")
}

fn difference(f: &mut Formatter<'_>, difference: &Difference, comparison: Comparison) -> Result {
    let (lines, number, words) = match difference {
        Difference::NoOutput => return write!(f, "no output"),
        Difference::EmptyAnswer => return write!(f, "the answer is empty, and the output is not"),
        Difference::Line(line) => return write!(f, "differs at line {line}"),
        Difference::Word {
            lines,
            number,
            words,
        } => (lines, number, words),
    };
    if comparison.unit == Unit::Lines {
        write!(f, "line {}, ", lines[0])?;
    }
    let [expected, found] = words
        .each_ref()
        .map(|word| word.as_deref().unwrap_or("nothing"));
    write!(f, "word {number}: expected {expected}, found {found}")?;
    let Some(Tolerance { absolute, relative }) = comparison.tolerance else {
        return Ok(());
    };
    match (absolute, relative) {
        (Some(one), Some(other)) if one == other => write!(f, ", with tolerance {one:e}"),
        (Some(one), Some(other)) => {
            write!(f, ", with absolute tolerance {one:e} or relative {other:e}")
        }
        (Some(error), None) => write!(f, ", with absolute tolerance {error:e}"),
        (None, error) => write!(
            f,
            ", with relative tolerance {:e}",
            error.unwrap_or_default()
        ),
    }
}

/// It completes "the program ...".
impl Display for Ending {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let usage = self.usage;
        let [time, cpu_time] = [usage.time, usage.cpu_time].map(|time| time.as_secs_f64());
        match (self.exceeded, self.status) {
            (Some(Limit::Memory(limit)), _) => {
                write!(
                    f,
                    "took {} MB; the limit is {} MB",
                    megabytes(usage),
                    limit / MB
                )?;
                if usage.stack_bytes > limit / 2 {
                    write!(
                        f,
                        "; most of it is stack, so its recursion is too deep or endless"
                    )?;
                }
            }
            (Some(Limit::Output(limit)), _) => {
                write!(f, "printed too much; the limit is {} MB", limit / MB)?
            }
            (None, Some(status)) => write!(f, "ended with {status}")?,
            (_, Some(status)) if status.success() => write!(
                f,
                "took {time:.2} s, {cpu_time:.2} s of it on the processor"
            )?,
            (_, Some(status)) => write!(f, "ended with {status}, and only after {time:.2} s")?,
            (_, None) if 4.0 * cpu_time < time => write!(
                f,
                "was still running after {time:.1} s, waiting rather than computing"
            )?,
            (_, None) => write!(f, "was still running after {time:.1} s")?,
        }
        if let Some(Limit::Time(limit)) = self.exceeded {
            write!(f, "; the limit is {} s", limit.as_secs_f64())?;
        }
        Ok(())
    }
}

/// It completes "the test passes, but ...".
impl Display for Remark {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Remark::SpacingDiffers => r#"its spaces or line breaks differ from the answer's; if they count, set `compare = "lines"`"#,
            Remark::OutputNotChecked => "no output was checked, as there is no `brute-force` and no `checker`",
            Remark::InteractorsOutputNotChecked => "what the interactor wrote to OUTPUT was not checked, as there is no answer and no `checker`",
            Remark::NoRunFunction => "the file has no `run` like ours, so its inputs got a process each",
            Remark::RunFunctionKeepsState => "`run` fails when it is called on one input after another, so they got a process each",
        })
    }
}
