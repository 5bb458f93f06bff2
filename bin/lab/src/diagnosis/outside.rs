//! Faults that lie in no rule of the game. They are looked for first, alike for every problem.

use super::examinee::{Ending, Examinee, Pace, Trial};
use super::finding::{Finding, Id, Rule};
use anyhow::Result;
use casebook::text::clipped;

const VARIES: Rule = (
    Id::Varies,
    "The same input gives the same result on every run. Look for random numbers, \
    the order of a hash set, memory that is not initialised, or an index out of bounds.",
);
const OUTPUT: Rule = (
    Id::Output,
    "The output is the answer in the statement's form, and nothing else.",
);
pub const CRASH: Rule = (Id::Crash, "The program ends normally, with exit status 0.");
pub const TIME: Rule = (
    Id::Time,
    "The program ends within the limits of time and memory.",
);
const UNDECIDED: Rule = (
    Id::Undecided,
    "I cannot tell which rule is broken. This is the smallest failing input known.",
);

/// Reruns of the smallest failure, and of the smallest pass. A result that is tossed like a coin
/// escapes both once in 256 times.
const RERUNS: usize = 4;

/// The findings, and whether they leave the rules of the game to be examined.
pub fn examine(program: &mut Examinee) -> Result<(Vec<Finding>, bool)> {
    let ended_wrongly = |trial: &Trial| trial.is_wrong() && !trial.has_stalled();
    let samples = [
        program.smallest(ended_wrongly),
        program.smallest(Trial::is_right),
    ];
    for sample in samples.iter().flatten().cycle().take(2 * RERUNS) {
        if let Some(again) = program.run(&sample.input, Pace::Full)?
            && let Some(finding) = variation(sample, &again)
        {
            return Ok((vec![finding], false));
        }
    }

    let has_crashed = |trial: &Trial| trial.reply.ending == Ending::Crashed;
    let crashed_early = |trial: &Trial| has_crashed(trial) && trial.is_wrong();
    let (all, crashes) = (program.trials().len(), program.count(crashed_early));
    let told = |rule: Rule, note: &str, suits: &dyn Fn(&Trial) -> bool| {
        let witness = program.smallest(suits);
        Vec::from_iter(witness.map(|witness| Finding::new(rule, &witness).with_note(note)))
    };
    // The few inputs that such a program survives say nothing about what the others need.
    if crashes > 0 && 10 * crashes >= 9 * all {
        let note = format!("It crashes on {crashes} of {all} inputs, so no rule was examined.");
        return Ok((told(CRASH, &note, &crashed_early), false));
    }
    // A program that prints 0 is right where nothing happens, and may only miss the first rule.
    if program.ignores_its_input() && program.count(Trial::is_right) == 0 {
        let note = "It prints the same, or nothing, whatever the input.";
        return Ok((told(OUTPUT, note, &Trial::is_wrong), false));
    }
    let hides_the_answer = |trial: &Trial| is_cluttered(trial) && trial.is_right();
    let note = "The right answer is there, but in another form or among other text.";
    let bad_form = told(OUTPUT, note, &hides_the_answer);
    // Garbage on a few inputs is more likely the mark of a broken rule.
    if bad_form.is_empty() && 2 * program.count(is_cluttered) > all {
        let note = "The right answer cannot be made out in its output, so no rule was examined.";
        return Ok((told(OUTPUT, note, &is_cluttered), false));
    }
    let note = "It prints the right answer first. Check what `main` returns, and any write past \
        the end of an array.";
    let bad_exit = told(CRASH, note, &|trial| has_crashed(trial) && trial.is_right());
    Ok(([bad_form, bad_exit].concat(), true))
}

fn is_cluttered(trial: &Trial) -> bool {
    match trial.reply.ending {
        Ending::Exited => trial.answer.as_deref().unwrap_or("") != trial.reply.output,
        ending => ending == Ending::Flooded,
    }
}

/// The finding, if two runs on one input disagree. A stall may be the machine's doing, and debug
/// lines may differ freely.
pub fn variation(one: &Trial, other: &Trial) -> Option<Finding> {
    let is_cut_off =
        |trial: &Trial| !matches!(trial.reply.ending, Ending::Exited | Ending::Crashed);
    if one.answer == other.answer || is_cut_off(one) || is_cut_off(other) {
        return None;
    }
    let [first, second] = [one, other].map(|trial| match trial.answer.as_deref() {
        _ if trial.is_right() => "the right answer".into(),
        Some(answer) if answer.lines().count() == 1 => clipped(answer.trim(), 20),
        Some(_) => "a wrong output".into(),
        None => format!("no answer ({})", trial.reply.remark),
    });
    let witness = if one.is_right() { other } else { one };
    let second = if first == second {
        "a different one"
    } else {
        &second
    };
    let note = format!("On this input one run gave {first}, and another {second}.");
    Some(Finding::new(VARIES, witness).with_note(note))
}

/// What can be said of a failure that no rule of the game is known to explain.
pub fn unexplained(trial: &Trial) -> Finding {
    let rule = match trial.reply.ending {
        Ending::Crashed => CRASH,
        Ending::TimedOut | Ending::OutOfMemory => TIME,
        Ending::Flooded => OUTPUT,
        Ending::Exited => UNDECIDED,
    };
    Finding::new(rule, trial)
}

/// How a witness ended, unless it exited.
pub fn note_on_ending(witness: &Trial, looks_endless: bool) -> Option<String> {
    let remark = &witness.reply.remark;
    Some(match witness.reply.ending {
        Ending::Exited => return None,
        Ending::Flooded => "Its stdout or stderr gets far more than any answer holds.".into(),
        Ending::TimedOut if looks_endless => format!(
            "This run is {remark}. It hangs on a tiny input or on all, so it looks like an endless \
             loop, unless the program does the same work for any input."
        ),
        Ending::TimedOut => {
            format!("This run is {remark}. No tiny input hung, so it looks like slowness.")
        }
        Ending::Crashed | Ending::OutOfMemory => format!("This run fails: {remark}."),
    })
}
