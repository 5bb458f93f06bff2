//! Faults that lie in no rule of the game. They are looked for first, alike for every problem.

use super::finding::{Finding, Note, Rule};
use super::program::{Ending, Program, Trial};
use anyhow::Result;

/// Reruns of the smallest failure, and of the smallest pass. A result that is tossed like a coin
/// escapes both once in 256 times.
const RERUNS: usize = 4;

/// The findings, and whether they leave the rules of the game to be looked into.
pub fn findings(program: &mut Program) -> Result<(Vec<Finding>, bool)> {
    let samples = [
        program.smallest(|trial| !trial.is_right() && !trial.was_stopped()),
        program.smallest(Trial::is_right),
    ];
    for sample in samples.iter().flatten().flat_map(|sample| [sample; RERUNS]) {
        if let Some(finding) = variation(sample, &program.run_again(&sample.input)?) {
            return Ok((vec![finding], false));
        }
    }

    let told = |rule: Rule, note: Note, suits: &dyn Fn(&Trial) -> bool| {
        Vec::from_iter(
            program
                .smallest(suits)
                .map(|failure| Finding::new(rule, &failure, [note])),
        )
    };
    let all = program.trials.len();
    // The few inputs that such a program survives say nothing about what the others need.
    for ending in Ending::ABNORMAL {
        let fails = |trial: &Trial| trial.fails_by(ending);
        if let Some(failure) = program
            .smallest(fails)
            .filter(|_| 10 * program.count(fails) >= 9 * all)
        {
            return Ok((vec![by_ending(program, &failure)], false));
        }
    }
    let bad_form = told(Rule::Output, Note::AnswerInAnotherForm, &|trial| {
        is_cluttered(trial) && trial.is_right()
    });
    let is_unreadable = |trial: &Trial| {
        is_cluttered(trial) || (trial.reply.ending == Ending::Exited && trial.answer.is_none())
    };
    // Garbage on a few inputs is more likely the mark of a broken rule.
    if bad_form.is_empty() && 2 * program.count(is_unreadable) > all {
        return Ok((told(Rule::Output, Note::NoAnswer, &is_unreadable), false));
    } else if program.ignores_its_input() {
        return Ok((
            told(Rule::Undecided, Note::SameForEveryInput, &|trial| {
                !trial.is_right()
            }),
            false,
        ));
    }
    let bad_exit = told(Rule::Crash, Note::RightBeforeTheCrash, &|trial| {
        trial.reply.ending == Ending::Crashed && trial.is_right()
    });
    Ok(([bad_form, bad_exit].concat(), true))
}

fn is_cluttered(trial: &Trial) -> bool {
    trial.reply.ending == Ending::Exited
        && trial.answer.as_deref().unwrap_or("") != trial.reply.output
}

/// The finding, if two runs on one input disagree. Debug lines may differ freely.
pub fn variation(one: &Trial, other: &Trial) -> Option<Finding> {
    let (failure, other) = if one.is_right() {
        (other, one)
    } else {
        (one, other)
    };
    let varies = failure.answer != other.answer && !failure.was_stopped() && !other.was_stopped();
    varies.then(|| {
        Finding::new(
            Rule::Varies,
            failure,
            [Note::AnotherRun(other.clone().into())],
        )
    })
}

/// What can be said of a failure that no rule of the game is known to explain.
pub fn by_ending(program: &Program, failure: &Trial) -> Finding {
    let ending = failure.reply.ending;
    let rule = match ending {
        Ending::Crashed => Rule::Crash,
        Ending::TimedOut => Rule::Time,
        Ending::OutOfMemory => Rule::Memory,
        Ending::Flooded => Rule::Output,
        Ending::Exited => Rule::Undecided,
    };
    let share = Note::Share(
        program.count(|trial| trial.fails_by(ending)),
        program.trials.len(),
    );
    Finding::new(rule, failure, [share])
}
