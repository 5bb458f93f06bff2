//! Matches what a program did against what each catalogued mistake would do.

use crate::problem::examination::{Ending, Examinee, Pace, Trial};
use crate::problem::mistake::{Mistake, Prediction};
use crate::problem::{nth_input, text};
use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

/// A suspected mistake is tried on this many new inputs on which it would show.
const FURTHER_INPUTS: usize = 5;
/// Those are looked for among so many random inputs, of a sequence of their own.
const SEARCHED_INPUTS: usize = 150;
const SEARCH_SEED: u64 = u64::MAX;
/// A match is firm once the program has printed the mistake's very output on this many inputs.
const FIRM: usize = 4;

/// What one trial says about one mistake.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Support {
    Contradicts,
    Allows,
    /// The program failed where the mistake would, but how it fails cannot be foretold.
    Suggests,
    /// The program printed the very wrong output that the mistake gives.
    Reproduces,
}

struct Suspect {
    mistake: Mistake,
    suggested: usize,
    reproduced: usize,
}

/// The mistakes that show in the trials and that none contradicts, and whether that is firm.
pub fn matches(program: &mut Examinee) -> Result<(Vec<Mistake>, bool)> {
    // A program that ignores its input agrees with any mistake that ruins every answer.
    if program.constant_output().is_some() {
        return Ok((Vec::new(), false));
    }
    let suspect = |mistake| Suspect {
        mistake,
        suggested: 0,
        reproduced: 0,
    };
    let catalogue = program.problem.model.mistakes();
    let mut suspects = weigh(
        catalogue.into_iter().map(suspect).collect(),
        program.trials(),
    );
    // A program that fails everywhere suggests anything.
    let any_passed = program.trials().iter().any(Trial::passed);
    suspects.retain(|suspect| suspect.reproduced > 0 || (suspect.suggested > 0 && any_passed));

    let known = program.trials().len();
    for suspect in &suspects {
        try_further_inputs(&suspect.mistake, program)?;
    }
    let mut suspects = weigh(suspects, &program.trials()[known..]);
    let most = suspects
        .iter()
        .map(|suspect| suspect.reproduced.min(FIRM))
        .max();
    suspects.retain(|suspect| Some(suspect.reproduced.min(FIRM)) == most);
    let mistakes = suspects.into_iter().map(|suspect| suspect.mistake);
    Ok((mistakes.collect(), most == Some(FIRM)))
}

/// Whether every failure is the very output that this mistake gives.
pub fn explains_all(mistake: &Mistake, trials: &[Trial]) -> bool {
    let mut failures = trials.iter().filter(|trial| !trial.passed());
    failures.all(|trial| support(mistake, trial) == Support::Reproduces)
}

fn try_further_inputs(mistake: &Mistake, program: &mut Examinee) -> Result<()> {
    let mut wanted = FURTHER_INPUTS;
    // The smaller sizes first: each hundred inputs grow from tiny to large.
    let runs = (0..300).sorted_by_key(|run| run % 100);
    for run in runs.take(SEARCHED_INPUTS) {
        let input = nth_input(program.problem.model, SEARCH_SEED, run);
        let shows = match (mistake.predict)(&input) {
            Some(Prediction::Prints(output)) => normal(&output) != program.expected(&input)?,
            prediction => prediction.is_some(),
        };
        if shows && !program.has_tried(&input) {
            wanted -= 1;
            if program.trial(&input, Pace::Full)?.is_none() || wanted == 0 {
                break;
            }
        }
    }
    Ok(())
}

/// Adds what the trials say, and drops the suspects that one contradicts.
fn weigh(suspects: Vec<Suspect>, trials: &[Trial]) -> Vec<Suspect> {
    // Failures go first, as they rule out most mistakes at once.
    let trials = trials.iter().sorted_by_key(|trial| trial.passed());
    let weigh = |mut suspect: Suspect| {
        for trial in trials.clone() {
            if trial.passed() && suspect.suggested + suspect.reproduced == 0 {
                return None;
            }
            match support(&suspect.mistake, trial) {
                Support::Contradicts => return None,
                Support::Allows => {}
                Support::Suggests => suspect.suggested += 1,
                Support::Reproduces => suspect.reproduced += 1,
            }
        }
        Some(suspect)
    };
    suspects.into_par_iter().filter_map(weigh).collect()
}

fn support(mistake: &Mistake, trial: &Trial) -> Support {
    let (ending, output) = (trial.reply.ending, &trial.reply.output);
    if ending == Ending::Stalled {
        return Support::Allows;
    }
    let outline = |text: &str| (text.lines().take(2).join("\n"), text.lines().count());
    let (passed, exited) = (trial.passed(), ending == Ending::Exited);
    match (mistake.predict)(&trial.input) {
        None | Some(Prediction::Breaks) if passed => Support::Allows,
        Some(Prediction::Prints(text)) if exited && normal(&text) == *output => {
            if passed {
                Support::Allows
            } else {
                Support::Reproduces
            }
        }
        _ if passed => Support::Contradicts,
        Some(Prediction::Garbles(text)) if exited && outline(&text) == outline(output) => {
            Support::Reproduces
        }
        Some(Prediction::Garbles(_)) if !exited => Support::Suggests,
        Some(Prediction::Fails | Prediction::Breaks) => Support::Suggests,
        _ => Support::Contradicts,
    }
}

fn normal(output: &str) -> String {
    String::from_utf8_lossy(&text::normal(output.as_bytes())).into()
}
