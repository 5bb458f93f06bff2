//! Asks a problem's checker, and makes sure that a broken one neither passes nor fails a solution.

use super::convention::answer_or_stand_in;
use super::{Opinion, Verdict};
use crate::files::data::Data;
use crate::files::temporary;
use crate::problem::settings::Convention;
use crate::run;
use crate::text::compare::Comparison;
use crate::verdict::helper::Helper;
use anyhow::{Result, bail};
use std::sync::atomic::{AtomicBool, Ordering};

/// What the digits 0 to 9 become in an output that is spoilt on purpose.
const OTHER_DIGITS: [&[u8; 10]; 3] = [b"0000000000", b"9999999999", b"1234567891"];

pub struct Checker {
    helper: Helper,
    convention: Convention,
    /// It has rejected some output, or wrong ones have been tried on it.
    is_tried: AtomicBool,
}

fn is_the_answer(output: &Data, answer: Option<&Data>) -> Result<bool> {
    let Some(answer) = answer else {
        return Ok(false);
    };
    let difference = Comparison::default().difference(&answer.bytes()?, &output.bytes()?);
    Ok(difference.is_none())
}

fn is_blank(text: &Data) -> Result<bool> {
    Ok(text.bytes()?.trim_ascii().is_empty())
}

fn with_digits(text: &[u8], digits: &[u8; 10]) -> Vec<u8> {
    let swapped = |&byte: &u8| match byte {
        b'0'..=b'9' => digits[usize::from(byte - b'0')],
        _ => byte,
    };
    text.iter().map(swapped).collect()
}

impl Checker {
    pub(crate) fn new(helper: Helper, convention: Convention) -> Checker {
        Checker {
            helper,
            convention,
            is_tried: AtomicBool::new(false),
        }
    }

    pub(super) fn check(
        &self,
        input: &Data,
        output: &Data,
        answer: Option<&Data>,
    ) -> Result<Opinion> {
        let opinion = match answer {
            Some(answer) => self.with_an_answer(input, output, answer)?,
            None => self.without_an_answer(input, output)?,
        };
        if opinion.verdict != Verdict::Accepted || is_the_answer(output, answer)? {
            return Ok(opinion);
        } else if is_blank(output)? && !answer.map_or(Ok(true), is_blank)? {
            return Ok(opinion.doubted(
                "the checker is at fault: it accepts an empty output; if that is right, empty the answer too",
            ));
        }
        self.after_trying_wrong_outputs(opinion, input, output, answer)
    }

    /// The input, the output and the answer.
    fn ask(&self, texts: [&Data; 3]) -> Result<Opinion> {
        let (helper, feedback) = (&self.helper, temporary::folder()?);
        let command = helper.command(&self.convention.arguments(texts, feedback.path()));
        let stdin = match self.convention {
            Convention::Testlib => Data::of("")?,
            Convention::Kattis => texts[1].clone(),
        };
        let run = helper.started(run::run(&command, &stdin, helper.limits))?;
        let opinion = self.convention.opinion(helper, &run, feedback.path())?;
        let rejects = opinion.verdict == Verdict::WrongAnswer;
        self.is_tried.fetch_or(rejects, Ordering::Relaxed);
        Ok(opinion)
    }

    /// One that only prints its verdict accepts whatever it can read. Most crash on nonsense, which
    /// shows nothing, so they also get the output with other digits.
    fn after_trying_wrong_outputs(
        &self,
        mut opinion: Opinion,
        input: &Data,
        output: &Data,
        answer: Option<&Data>,
    ) -> Result<Opinion> {
        if self.is_tried.load(Ordering::Relaxed) {
            return Ok(opinion);
        }
        let (output, answer) = (output.bytes()?, answer_or_stand_in(answer)?);
        let mut verdict = self.strictest_on(input, ["nonsense\n", ""], &answer)?;
        if verdict != Verdict::WrongAnswer && output.iter().any(u8::is_ascii_digit) {
            let altered = OTHER_DIGITS
                .iter()
                .map(|digits| with_digits(&output, digits));
            verdict = self.strictest_on(input, altered, &answer)?;
        }
        match verdict {
            Verdict::WrongAnswer => Ok(opinion),
            Verdict::Accepted => Ok(opinion.doubted(
                "the checker is at fault: it rejects neither nonsense nor this output with other digits; \
                 it must reject by its exit status",
            )),
            _ => {
                self.is_tried.store(true, Ordering::Relaxed);
                opinion.reason = "the checker has rejected nothing, and crashes on wrong outputs".into();
                Ok(opinion)
            }
        }
    }

    /// `WrongAnswer` as soon as it rejects one of these outputs, and `Accepted` if it accepts them all.
    fn strictest_on(
        &self,
        input: &Data,
        outputs: impl IntoIterator<Item: AsRef<[u8]>>,
        answer: &Data,
    ) -> Result<Verdict> {
        let mut strictest = Verdict::Accepted;
        for output in outputs {
            match self.ask([input, &Data::of(output)?, answer])?.verdict {
                Verdict::WrongAnswer => return Ok(Verdict::WrongAnswer),
                Verdict::Accepted => {}
                other => strictest = other,
            }
        }
        Ok(strictest)
    }

    fn with_an_answer(&self, input: &Data, output: &Data, answer: &Data) -> Result<Opinion> {
        let opinion = self.ask([input, output, answer])?;
        // An empty answer only keeps the place of one, for a checker that needs none.
        if opinion.verdict != Verdict::WrongAnswer || is_blank(answer)? {
            return Ok(opinion);
        } else if is_the_answer(output, Some(answer))? {
            return Ok(opinion.doubted(
                "the checker is at fault, or the answer is: it rejects the answer too, which this output equals",
            ));
        }
        let of_the_answer = self.ask([input, answer, answer]);
        if of_the_answer.is_ok_and(|second| second.verdict == Verdict::WrongAnswer) {
            return Ok(opinion.doubted(
                "the checker is at fault, or yours is wrong and the answer is no whole output: \
                 it rejects the answer too",
            ));
        }
        Ok(opinion)
    }

    /// One that does not accept is asked once more, with the output as its own answer. That tells a
    /// wrong output from a checker that needs an answer.
    fn without_an_answer(&self, input: &Data, output: &Data) -> Result<Opinion> {
        let mut first = self.ask([input, output, &answer_or_stand_in(None)?])?;
        if first.verdict == Verdict::Accepted {
            first.reason = "the checker had no answer to compare with, so it must need none".into();
            return Ok(first);
        }
        let second = self.ask([input, output, output])?;
        match second.verdict {
            Verdict::Accepted => bail!(
                "the checker needs an answer, and this input has none; give a case its .out file, \
                 and a stress test a `brute-force`"
            ),
            Verdict::WrongAnswer => Ok(second),
            _ => Ok(first),
        }
    }
}
