//! Asks a problem's checker, and makes sure that a broken one neither passes nor fails a solution.

use super::convention::{Convention, NO_ANSWER};
use super::{Opinion, Verdict};
use crate::data::Data;
use crate::helper::Helper;
use crate::text::compare::Comparison;
use crate::{run, temporary};
use anyhow::{Result, bail};
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Checker {
    helper: Helper,
    convention: Convention,
    /// It has been seen not to accept some output.
    is_choosy: AtomicBool,
}

fn is_the_answer(output: &Data, answer: Option<&Data>) -> Result<bool> {
    let Some(answer) = answer else {
        return Ok(false);
    };
    let difference = Comparison::default().difference(&answer.bytes()?, &output.bytes()?);
    Ok(difference.is_none())
}

impl Checker {
    pub(crate) fn new(helper: Helper, convention: Convention) -> Checker {
        Checker {
            helper,
            convention,
            is_choosy: AtomicBool::new(false),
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
        let is_unproven = opinion.verdict == Verdict::Accepted && !self.is_choosy();
        if is_unproven && !is_the_answer(output, answer)? && self.accepts_anything(input, answer)? {
            return Ok(opinion.doubted(
                "the checker is at fault: it accepts nonsense, and no output too; it must reject by its exit status",
            ));
        }
        Ok(opinion)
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
        let is_choosy = opinion.verdict != Verdict::Accepted;
        self.is_choosy.fetch_or(is_choosy, Ordering::Relaxed);
        Ok(opinion)
    }

    fn is_choosy(&self) -> bool {
        self.is_choosy.load(Ordering::Relaxed)
    }

    /// As one does that only prints its verdict.
    fn accepts_anything(&self, input: &Data, answer: Option<&Data>) -> Result<bool> {
        let answer = answer.cloned().map_or_else(|| Data::of(NO_ANSWER), Ok)?;
        for output in ["nonsense\n", ""] {
            if !self.is_choosy() {
                self.ask([input, &Data::of(output)?, &answer])?;
            }
        }
        Ok(!self.is_choosy())
    }

    fn with_an_answer(&self, input: &Data, output: &Data, answer: &Data) -> Result<Opinion> {
        let opinion = self.ask([input, output, answer])?;
        // An empty answer only keeps the place of one, for a checker that needs none.
        if opinion.verdict != Verdict::WrongAnswer || answer.bytes()?.trim_ascii().is_empty() {
            return Ok(opinion);
        } else if is_the_answer(output, Some(answer))? {
            return Ok(opinion.doubted(
                "the checker is at fault, or the answer is: it rejects the answer too, which this output equals",
            ));
        }
        // A script with a syntax error ends as one that rejects does, but says the same of any output.
        let is_alike = |second: Opinion| {
            second.verdict == opinion.verdict && second.message == opinion.message
        };
        if !opinion.message.is_empty() && self.ask([input, answer, answer]).is_ok_and(is_alike) {
            return Ok(opinion.doubted(
                "the checker is at fault, or yours is wrong and the answer is no whole output: \
                 it rejects the answer too, in the same words",
            ));
        }
        Ok(opinion)
    }

    /// One that does not accept is asked once more, with the output as its own answer. That tells a
    /// wrong output from a checker that needs an answer.
    fn without_an_answer(&self, input: &Data, output: &Data) -> Result<Opinion> {
        let mut first = self.ask([input, output, &Data::of(NO_ANSWER)?])?;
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
