//! Why a program fails, as far as its runs show.
//!
//! Faults outside the game are looked for first (`outside`), and then a known mistake that gives the
//! program's very outputs (`matching`). Isaac's maps show which step goes wrong (`isaac`). RPG and the
//! maze print one number, so their steps are told apart by the inputs that fail (`steps`). Each
//! finding's input is run again under the real limits before it is shown.

pub(crate) mod finding;
mod isaac;
mod launcher;
mod matching;
mod maze_tower;
mod outside;
mod reading;
mod rpg;
mod steps;
pub mod subject;

use crate::judging::cases::{self, Case};
use crate::judging::{Outcome, Submission};
use anyhow::Result;
use finding::{Diagnosis, Finding, Limit, Rule};
use itertools::Itertools;
use judge::verdict::Code;
use reading::Reading;
use steps::Game;
use subject::{Subject, Trial};

/// Diagnoses a program that has failed, with the runs that it has made so far as the first evidence.
pub(crate) fn of_program(
    submission: &Submission,
    outcomes: &[Outcome],
    tick: &dyn Fn(),
) -> Result<Diagnosis> {
    let problem = submission.problem;
    // The model decides, as a folder of cases may have wrong answers, or another problem's.
    let is_at_fault = |outcome: &Outcome| {
        let is_wrong = |right| outcome.verdict != Code::WrongAnswer || outcome.output != right;
        outcome.failed() && problem.answer(&outcome.case.input).is_some_and(is_wrong)
    };
    let timed_out = |outcome: &Outcome| outcome.verdict == Code::TimeLimit;
    let none = |limit: Limit| {
        Ok(Diagnosis {
            limit: Some(limit),
            ..Diagnosis::default()
        })
    };
    if !outcomes.iter().any(is_at_fault) {
        return none(Limit::AgreesWithTheModel);
    } else if submission.may_be_building() && outcomes.iter().all(timed_out) {
        return none(Limit::NeverStarted);
    }

    let mut clock = launcher::Clock::default();
    outcomes.iter().for_each(|outcome| clock.note(outcome));
    let mut launch = |input: &str, answer: &str, real_limit: bool| {
        tick();
        clock.run(submission, Case::new("a probe", input, answer), real_limit)
    };
    let mut program = Subject::new(problem, &mut launch);
    for outcome in outcomes {
        let input = String::from_utf8_lossy(&outcome.case.input);
        if problem.model.allows(&input) {
            program.record(&input, launcher::reply(outcome))?;
        }
    }
    diagnose(&mut program)
}

pub fn diagnose(program: &mut Subject) -> Result<Diagnosis> {
    let problem = program.problem;
    // A program that hangs has few runs to spare. Its first cases are the smallest.
    for (index, case) in cases::built_in(problem)?.into_iter().enumerate() {
        if index < 2 || !program.trials.iter().any(Trial::was_stopped) {
            program.trial(&String::from_utf8_lossy(&case.input))?;
        }
    }
    let (game, readings): (Option<&Game>, &[Reading]) = match problem.name {
        "rpg" => (Some(&rpg::GAME), reading::OF_A_NUMBER),
        "maze-tower" => (Some(&maze_tower::GAME), reading::OF_A_NUMBER),
        _ => (None, &[isaac::answer]),
    };
    program.choose_reading(readings);

    let mut diagnosis = Diagnosis::default();
    let (mut findings, goes_on) = outside::findings(program)?;
    if goes_on {
        let suspects = matching::suspects(program)?;
        findings.extend(match game {
            Some(game) => game.findings(program, &suspects)?,
            None => isaac::findings(program, &suspects),
        });
        (diagnosis.matches, diagnosis.is_firm) = matching::best(program, &suspects);
    }
    let mut kept = Vec::new();
    for finding in findings.into_iter().unique_by(|finding| finding.rule) {
        kept.extend(confirmed(program, finding)?);
    }
    if let Some(varies) = kept.iter().find(|finding| finding.rule == Rule::Varies) {
        // Nothing else that such a program does is evidence.
        return Ok(Diagnosis {
            findings: vec![varies.clone()],
            ..Diagnosis::default()
        });
    }
    if kept.is_empty()
        && let Some(trial) = program.smallest(|trial| !trial.passed())
    {
        kept.extend(confirmed(program, outside::by_ending(program, &trial))?);
    }
    diagnosis.limit = if kept.is_empty() {
        Some(Limit::NoFailureCameAgain)
    } else {
        program.is_out_of_runs().then_some(Limit::OutOfRuns)
    };
    diagnosis.findings = kept;
    Ok(diagnosis)
}

/// The finding, if its input fails in the same way once more, under the real limits.
fn confirmed(program: &mut Subject, mut finding: Finding) -> Result<Option<Finding>> {
    if finding.rule == Rule::Varies {
        return Ok(Some(finding));
    }
    let again = program.run_again(&finding.failure.input)?;
    let is_alike = finding.failure.reply.ending == again.reply.ending && !again.passed();
    // The first run may have had a shorter time limit.
    finding.failure.reply.cause.clone_from(&again.reply.cause);
    Ok(outside::variation(&finding.failure, &again).or(is_alike.then_some(finding)))
}
