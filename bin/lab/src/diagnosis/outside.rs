//! Faults that lie in no rule of the game. They are looked for first, alike for every problem.

use super::finding::{Finding, Note, Rule};
use super::reading;
use super::subject::{Ending, Subject, Trial};
use anyhow::Result;

/// Reruns of the smallest failure, and of the smallest pass. A result that is tossed like a coin
/// escapes both once in 256 times.
const RERUNS: usize = 4;

/// The findings, and whether they leave the rules of the game to be looked into.
pub fn findings(program: &mut Subject) -> Result<(Vec<Finding>, bool)> {
    // If the right answer often stands beside the number that was read, that is the wrong number.
    let is_misread = |trial: &Trial| is_cluttered(trial) && !trial.is_right();
    let is_overlooked = |trial: &Trial| {
        is_misread(trial) && reading::is_among_the_numbers(&trial.expected, &trial.reply.output)
    };
    if let Some(failure) = program.smallest(is_overlooked)
        && 10 * program.count(is_overlooked) > program.count(is_misread)
    {
        let finding = Finding::new(Rule::Output, &failure, vec![Note::NoAnswer]);
        return Ok((vec![finding], false));
    }

    let samples = [
        program.smallest(|trial| !trial.is_right() && !trial.was_stopped()),
        program.smallest(Trial::is_right),
    ];
    for sample in samples.iter().flatten().flat_map(|sample| [sample; RERUNS]) {
        if let Some(finding) = variation(sample, &program.run_again(&sample.input)?) {
            return Ok((vec![finding], false));
        }
    }

    let all = program.trials.len();
    // The few inputs that such a program survives say nothing about what the others need.
    for ending in Ending::ABNORMAL {
        let fails = |trial: &Trial| trial.fails_by(ending);
        if let Some(failure) = program.smallest(fails)
            && 10 * program.count(fails) >= 9 * all
        {
            return Ok((vec![by_ending(program, &failure)], false));
        }
    }
    let told = |rule: Rule, note: Note, suits: fn(&Trial) -> bool| {
        let failure = program.smallest(suits);
        Vec::from_iter(failure.map(|failure| Finding::new(rule, &failure, vec![note])))
    };
    let is_only_cluttered = |trial: &Trial| is_cluttered(trial) && trial.is_right();
    let bad_form = told(Rule::Output, Note::AnswerInAnotherForm, is_only_cluttered);
    let is_unreadable = |trial: &Trial| {
        is_cluttered(trial) || (trial.reply.ending == Ending::Exited && trial.answer.is_none())
    };
    // Garbage on a few inputs is more likely the mark of a broken rule.
    if bad_form.is_empty() && 2 * program.count(is_unreadable) > all {
        return Ok((told(Rule::Output, Note::NoAnswer, is_unreadable), false));
    }
    if program.ignores_its_input() {
        let is_wrong = |trial: &Trial| !trial.is_right();
        let constant = told(Rule::Undecided, Note::SameForEveryInput, is_wrong);
        return Ok((constant, false));
    }
    let crashes_late = |trial: &Trial| trial.reply.ending == Ending::Crashed && trial.is_right();
    let bad_exit = told(Rule::Crash, Note::RightBeforeTheCrash, crashes_late);
    Ok(([bad_form, bad_exit].concat(), true))
}

fn is_cluttered(trial: &Trial) -> bool {
    trial.reply.ending == Ending::Exited
        && trial.answer.as_deref().unwrap_or("") != trial.reply.output
}

/// The finding, if two runs on one input disagree. Debug lines may differ freely.
pub fn variation(one: &Trial, other: &Trial) -> Option<Finding> {
    if one.answer == other.answer || one.was_stopped() || other.was_stopped() {
        return None;
    }
    let mut runs = [one, other];
    runs.sort_by_key(|trial| trial.is_right());
    let note = Note::AnotherRun(runs[1].clone().into());
    Some(Finding::new(Rule::Varies, runs[0], vec![note]))
}

/// What can be said of a failure that no rule of the game is known to explain.
pub fn by_ending(program: &Subject, failure: &Trial) -> Finding {
    let ending = failure.reply.ending;
    let rule = match ending {
        Ending::Crashed => Rule::Crash,
        Ending::TimedOut => Rule::Time,
        Ending::OutOfMemory => Rule::Memory,
        Ending::Flooded => Rule::Output,
        Ending::Exited => Rule::Undecided,
    };
    let alike = program.count(|trial| trial.fails_by(ending));
    Finding::new(
        rule,
        failure,
        vec![Note::Share(alike, program.trials.len())],
    )
}
