//! Asks a problem's checker.

use super::helper::Helper;
use super::{Case, Opinion, Rules, Said, Verdict, said};
use crate::files::data::Data;
use crate::files::temporary;
use crate::problem::settings::Convention;
use crate::run;
use anyhow::Result;

impl Rules {
    pub(super) fn check(&self, checker: &Helper, case: &Case, output: &Data) -> Result<Verdict> {
        if case.answer.is_none() && self.needs_answer {
            return Ok(Verdict::NoAnswer);
        }
        let said = self.ask(checker, case, output)?;
        if !matches!(said.opinion, Opinion::Rejects | Opinion::Crashed) {
            return Ok(self.verdict_of(said));
        }
        let takes_the_answer = match &case.answer {
            Some(answer) => Some(self.ask(checker, case, answer)?.opinion.finds_no_fault()),
            None => None,
        };
        if said.opinion == Opinion::Crashed && takes_the_answer != Some(true) {
            return Ok(Verdict::EitherFailed(said));
        }
        let rejects_the_answer = takes_the_answer == Some(false);
        Ok(Verdict::Rejected {
            said,
            rejects_the_answer,
        })
    }

    /// With no answer, it gets an empty file for one.
    pub(crate) fn ask(&self, checker: &Helper, case: &Case, output: &Data) -> Result<Said> {
        let (nothing, feedback) = (Data::of("")?, temporary::folder()?);
        let answer = case.answer.as_ref().unwrap_or(&nothing);
        let arguments = said::arguments(
            self.convention,
            &case.input,
            output.path(),
            answer,
            feedback.path(),
        );
        let stdin = match self.convention {
            Convention::Testlib => &nothing,
            Convention::Kattis => output,
        };
        let run = checker.started(run::run(
            &checker.command(&arguments),
            stdin,
            checker.limits,
        ))?;
        Said::read(checker.role, self.convention, &run, feedback.path())
    }
}
