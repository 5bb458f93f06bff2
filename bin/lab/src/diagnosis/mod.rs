//! Why a program fails: first the faults outside the game, then its rules, and any known mistake
//! that fits. Every witness is run again under the real limits before it is shown.

pub mod examinee;
pub mod finding;
mod isaac;
mod ladder;
mod launcher;
mod matching;
mod maze_tower;
pub mod mistake;
mod outside;
mod reading;
mod rpg;

use crate::judge::cases::{self, Case};
use crate::judge::{Judge, Outcome, Verdict};
use crate::problem::Problem;
use anyhow::Result;
use examinee::{Examinee, Pace, Trial};
use finding::{Finding, Id};
use itertools::Itertools;
use launcher::Clock;
use mistake::Mistake;
use reading::Reading;
use serde::Serialize;

/// What the diagnosis knows of one problem. A problem without one is examined outside its game.
struct Examiner {
    problem: &'static str,
    readings: &'static [Reading],
    mistakes: fn() -> Vec<Mistake>,
    /// The rules of the game that a program breaks, in the order in which to mend them.
    examine: fn(&mut Examinee) -> Result<Vec<Finding>>,
    /// Whether even a clumsy program has next to nothing to do on an input.
    is_tiny: fn(&str) -> bool,
}

static EXAMINERS: [Examiner; 3] = [isaac::EXAMINER, rpg::EXAMINER, maze_tower::EXAMINER];

fn examiner(problem: &Problem) -> Option<&'static Examiner> {
    EXAMINERS.iter().find(|one| one.problem == problem.name)
}

pub fn known_mistakes(problem: &Problem) -> Vec<Mistake> {
    examiner(problem).map_or_else(Vec::new, |examiner| (examiner.mistakes)())
}

#[derive(Default, Serialize)]
pub struct Diagnosis {
    /// The mistakes that show in the outputs and that none contradicts.
    pub matches: Vec<Mistake>,
    /// Whether the program printed their very outputs, on further inputs too.
    pub reproduced: bool,
    /// The earliest part of Isaac's work that is wrong.
    pub stage: Option<&'static str>,
    /// `summary` and the findings, in sentences.
    pub text: String,
    pub rules: Vec<Finding>,
    /// The smallest failure, if no rule could be named.
    pub undecided: Option<Finding>,
    /// The sentences on everything but the findings.
    #[serde(skip)]
    pub summary: Vec<String>,
}

impl Diagnosis {
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.rules.iter().chain(&self.undecided)
    }

    fn with_summary(mut self, summary: Vec<String>) -> Diagnosis {
        let in_words = |one: &Finding| [&one.heading()].into_iter().chain(&one.notes).join(" ");
        let sentences = self.findings().map(in_words).collect();
        self.text = [summary.clone(), sentences].concat().join("\n");
        Diagnosis { summary, ..self }
    }
}

/// Examines a program that has failed, with the runs that it has made so far as the first evidence.
pub fn of_program(
    problem: &'static Problem,
    judge: &Judge,
    outcomes: &[Outcome],
    tick: &dyn Fn(),
) -> Result<Diagnosis> {
    // Our own answer decides, as a folder of cases may have wrong ones, or another problem's.
    let is_at_fault = |outcome: &Outcome| {
        let ours = problem.answer(&outcome.case.input);
        let printed =
            |ours: String| outcome.verdict == Verdict::WrongAnswer && ours == outcome.output;
        outcome.failed() && ours.is_some_and(|ours| !printed(ours))
    };
    if !outcomes.iter().any(is_at_fault) {
        let summary = "no rule was examined: on no valid input does the program differ from ours";
        return Ok(Diagnosis::default().with_summary(vec![summary.into()]));
    }

    if judge.may_be_building && outcomes.iter().all(Outcome::has_stalled) {
        let summary = "no rule was examined, as the program may never have started";
        return Ok(Diagnosis::default().with_summary(vec![summary.into()]));
    }

    let mut clock = Clock::new(outcomes);
    let affordable_probes = clock.affordable_probes();
    let mut launch = |input: &str, answer: &str, pace: Pace| {
        tick();
        clock.run(judge, Case::new("a probe", input, answer), pace)
    };
    let mut program = Examinee::new(problem, &mut launch);
    program.affordable_probes = affordable_probes;
    for outcome in outcomes {
        let input = String::from_utf8_lossy(&outcome.case.input);
        if problem.model.allows(&input) {
            program.record(&input, launcher::reply(outcome))?;
        }
    }
    examine(&mut program, &judge.command_line)
}

/// `command_line` runs the program in a shell.
pub fn examine(program: &mut Examinee, command_line: &str) -> Result<Diagnosis> {
    let (problem, examiner) = (program.problem, examiner(program.problem));
    for case in cases::built_in(problem)? {
        // The time for stalls is better spent on inputs that each test one rule.
        if !program.trials().iter().any(Trial::has_stalled) {
            program.trial(&String::from_utf8_lossy(&case.input), Pace::Full)?;
        }
    }
    program.choose_reading(examiner.map_or(&[], |examiner| examiner.readings));
    let mut diagnosis = Diagnosis::default();
    let (mut findings, goes_on) = outside::examine(program)?;
    if let Some(examiner) = examiner.filter(|_| goes_on) {
        (diagnosis.matches, diagnosis.reproduced) = matching::matches(program)?;
        findings.extend((examiner.examine)(program)?);
    }

    for finding in findings.into_iter().unique_by(|finding| finding.id) {
        diagnosis.rules.extend(confirmed(program, finding)?);
    }
    if diagnosis.rules.is_empty()
        && let Some(trial) = program.smallest(|trial| !trial.passed() && !trial.reply.was_hurried)
    {
        match confirmed(program, outside::unexplained(&trial))? {
            Some(finding) if finding.id != Id::Undecided => diagnosis.rules.push(finding),
            finding => diagnosis.undecided = finding,
        }
    }
    for finding in diagnosis.rules.iter_mut().chain(&mut diagnosis.undecided) {
        let typed = finding.input.replace('\n', "\\n");
        finding.reproduce = format!("printf '{typed}' | {command_line}");
        if finding.command.is_empty() {
            let words = finding.input.split_whitespace().join(" ");
            finding.command = format!("echo {words} | isaac-lab explain {}", problem.name);
        }
    }
    let mut ids = diagnosis.rules.iter().map(|finding| finding.id);
    diagnosis.stage = ids.find_map(|id| isaac::stage(problem, id));
    let summary = summary(&diagnosis, program);
    Ok(diagnosis.with_summary(summary))
}

/// The finding, if its witness fails once more under the real limits and our own answer is right.
fn confirmed(program: &mut Examinee, mut finding: Finding) -> Result<Option<Finding>> {
    if finding.id == Id::Varies {
        return Ok(Some(finding));
    }
    let before = program.known(&finding.input).cloned();
    let again = match &before {
        Some(trial) if trial.reply.timed_out_twice => before.clone(),
        _ => program.run(&finding.input, Pace::Confirming)?,
    };
    let Some((before, again)) = before.zip(again) else {
        return Ok(None);
    };
    if let Some(variation) = outside::variation(&before, &again) {
        return Ok(Some(variation));
    }
    let is_tiny = examiner(program.problem).is_some_and(|one| (one.is_tiny)(&again.input));
    let never_ends = program.trials().iter().all(Trial::has_stalled);
    let note = outside::note_on_ending(&again, is_tiny || never_ends);
    finding.notes.splice(..0, note);
    let is_alike = before.reply.ending == again.reply.ending;
    Ok((is_alike && !again.passed()).then_some(finding))
}

fn summary(diagnosis: &Diagnosis, program: &Examinee) -> Vec<String> {
    let word = ["possibly", "matches"][usize::from(diagnosis.reproduced)];
    let line = |found: &Mistake| format!("{word}: {}; the rule is {}", found.mistake, found.rule);
    let mut lines = diagnosis.matches.iter().map(line).collect_vec();
    if lines.len() > 1 && diagnosis.reproduced {
        lines.push("the inputs that were run cannot tell these apart".into());
    }
    if program.ignores_its_input() && program.trials().iter().any(Trial::is_right) {
        lines.push("it printed the same on every input; check first that it reads it".into());
    }
    if program.was_cut_short {
        lines.push("the examination ran out of time, so more rules may be broken".into());
    }
    if diagnosis.findings().count() == 0 {
        lines.push("I cannot tell why: no failure came again on an allowed input".into());
    }
    lines
}
