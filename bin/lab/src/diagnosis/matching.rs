//! Matches what a program did against what each catalogued mistake would do.

use super::examinee::{Ending, Examinee, Pace, Trial};
use super::mistake::{Mistake, Prediction};
use anyhow::Result;
use casebook::text::normal_text;
use itertools::Itertools;
use models::nth_input;
use rayon::prelude::*;

/// A suspected mistake is tried on this many new inputs on which it would show.
const FURTHER_INPUTS: usize = 5;
/// Those are looked for among so many random inputs, of a sequence of their own.
const SEARCHED_INPUTS: usize = 150;
const SEARCH_SEED: u64 = u64::MAX;
/// A match is firm once the program has printed the mistake's very output on this many inputs.
const FIRM: usize = 4;

/// The mistakes that show in the trials and that none contradicts, and whether that is firm.
pub fn matches(program: &mut Examinee) -> Result<(Vec<Mistake>, bool)> {
    let mut suspects = super::known_mistakes(program.problem);
    // A program that ignores its input agrees with any mistake that ruins every answer.
    suspects.retain(|one| !program.ignores_its_input() && support(one, program.trials()).is_some());
    for suspect in &suspects {
        try_further_inputs(suspect, program)?;
    }
    let weighed = |mistake| Some((support(&mistake, program.trials())?.min(FIRM), mistake));
    let suspects = suspects.into_iter().filter_map(weighed);
    let best = suspects.max_set_by_key(|&(support, _)| support);
    let is_firm = best.iter().any(|&(support, _)| support == FIRM);
    Ok((best.into_iter().map(|best| best.1).collect(), is_firm))
}

fn try_further_inputs(mistake: &Mistake, program: &mut Examinee) -> Result<()> {
    let mut wanted = FURTHER_INPUTS;
    // The smaller sizes first: each hundred inputs grow from tiny to large.
    let runs = (0..300).sorted_by_key(|run| run % 100);
    for run in runs.take(SEARCHED_INPUTS) {
        let input = nth_input(program.problem.model, SEARCH_SEED, run);
        let shows = match (mistake.predict)(&input) {
            Some(Prediction::Prints(output)) => normal_text(&output) != program.expected(&input)?,
            prediction => prediction.is_some(),
        };
        if shows && program.known(&input).is_none() {
            wanted -= 1;
            if program.trial(&input, Pace::Full)?.is_none() || wanted == 0 {
                break;
            }
        }
    }
    Ok(())
}

/// How often the program printed the very wrong output that the mistake gives. `None` if a trial
/// contradicts the mistake, or none shows it. A run that was stopped counts neither way.
fn support(mistake: &Mistake, trials: &[Trial]) -> Option<usize> {
    let has_ended = |trial: &&Trial| matches!(trial.reply.ending, Ending::Exited | Ending::Crashed);
    let ended = trials.iter().filter(has_ended);
    let (passes, failures): (Vec<&Trial>, Vec<_>) = ended.partition(|trial| trial.is_right());
    let mut reproduced = 0;
    for failure in &failures {
        if let Prediction::Prints(text) = (mistake.predict)(&failure.input)? {
            reproduced += (failure.answer == Some(normal_text(text))).then_some(1)?;
        }
    }
    let could_pass = |pass: &&Trial| match (mistake.predict)(&pass.input) {
        Some(Prediction::Prints(text)) => normal_text(text) == pass.expected,
        prediction => prediction != Some(Prediction::Fails),
    };
    // A program that fails everywhere would suggest any mistake whose output cannot be foretold.
    let shows = reproduced > 0 || !(failures.is_empty() || passes.is_empty());
    (shows && passes.par_iter().all(could_pass)).then_some(reproduced)
}
