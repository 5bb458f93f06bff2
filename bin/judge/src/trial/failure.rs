//! A solution's failure on one input, with all that is needed to see the bug.

use crate::files::data::Data;
use crate::run::{Run, Usage};
use crate::text::excerpt::{block, end_of, side_by_side, titled};
use crate::verdict::{Judgement, Rules, Verdict};
use anyhow::Result;
use std::fmt;

#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    /// One line.
    pub reason: String,
    /// The very bytes that the solution got.
    pub input: Data,
    pub answer: Option<Data>,
    pub usage: Usage,
    /// The outputs, stderr and any hint. Each part begins with a line break.
    pub details: String,
    /// What has been saved, and what to do about it. It comes last, and begins with a line break too.
    pub advice: String,
    /// Of the input and the answer. The smallest failure is the easiest to follow.
    pub size: u64,
    /// The details tell what is wrong, so an overflow would not be its cause.
    pub is_explained: bool,
}

impl Failure {
    pub fn new(verdict: Verdict, reason: String, input: &Data, run: &Run) -> Result<Failure> {
        Ok(Failure {
            verdict,
            reason,
            input: input.clone(),
            answer: None,
            usage: run.usage,
            details: end_of("stderr", &run.stderr.bytes()?),
            advice: String::new(),
            size: input.size(),
            is_explained: false,
        })
    }

    /// Of a run that was not accepted.
    pub fn of(
        judgement: &Judgement,
        rules: &Rules,
        input: &Data,
        answer: Option<&Data>,
    ) -> Result<Failure> {
        let Judgement {
            verdict,
            run,
            message,
            ..
        } = judgement;
        let label = match verdict {
            Verdict::WrongAnswer => "wrong answer: ",
            Verdict::TimeLimit => "too slow: ",
            Verdict::MemoryLimit => "too much memory: ",
            Verdict::RuntimeError => "crash: ",
            Verdict::OutputLimit => "too much output: ",
            Verdict::Accepted | Verdict::Undecided => "",
        };
        let mut failure =
            Failure::new(*verdict, format!("{label}{}", judgement.reason), input, run)?;
        failure.answer = answer.cloned();
        if !failure.reason.contains(message) {
            let speaker = if rules.checker.is_some() {
                "checker"
            } else {
                "interactor"
            };
            failure.details += &block(speaker, message.as_bytes());
        }
        let (answer, output) = (answer.map(Data::bytes).transpose()?, run.stdout.bytes()?);
        let answer = answer.as_deref().unwrap_or_default();
        if rules.interactor.is_some() {
            failure
                .details
                .insert_str(0, &titled("end of the dialogue", &judgement.dialogue));
        } else if !matches!(verdict, Verdict::WrongAnswer | Verdict::Undecided) {
            failure.details.insert_str(0, &end_of("stdout", &output));
        } else if rules.checker.is_some() {
            failure = failure.with_outputs(answer, &output);
        } else {
            failure = if rules.comparison == Default::default() {
                failure.with_difference(answer, &output)
            } else {
                failure.with_outputs(answer, &output)
            };
            if let Some(words) = rules.comparison.near_miss(answer, &output) {
                failure.details += &format!("\n{words}");
                failure.is_explained = true;
            }
        }
        Ok(failure)
    }

    /// Shows the two outputs line by line, with marks where they differ.
    pub fn with_difference(mut self, answer: &[u8], output: &[u8]) -> Failure {
        self.details = side_by_side(answer, output) + &self.details;
        self.size += answer.len() as u64;
        self
    }

    /// Shows the two outputs as they are, where a difference need not be a fault.
    pub fn with_outputs(mut self, answer: &[u8], output: &[u8]) -> Failure {
        self.details = block("expected", answer) + &block("yours", output) + &self.details;
        self.size += answer.len() as u64;
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input = self.input.bytes().map(|input| block("input", &input));
        let input = input.unwrap_or_else(|error| format!("\n{error:#}"));
        write!(f, "{}{input}{}{}", self.reason, self.details, self.advice)
    }
}

impl std::error::Error for Failure {}
