//! Matches what a program has printed against what each known mistake would print.

use super::subject::{Ending, Subject, Trial};
use crate::faults::Fault;
use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

/// A match is firm once the program has printed the mistake's wrong output on so many inputs.
const FIRM: usize = 4;
/// Further inputs on which a mistake would show are looked for among so many random ones.
const SEARCHED_INPUTS: u64 = 150;

/// The mistakes that give every answer so far. Each has been tried on enough inputs to be firm, if
/// those could be found.
pub fn suspects(program: &mut Subject) -> Result<Vec<Fault>> {
    let mut suspects = Fault::known(program.problem.name);
    suspects.retain(|&fault| support(program, fault) > 0);
    for &fault in &suspects {
        let mut wanted = FIRM.saturating_sub(support(program, fault));
        // Each hundred inputs grow from tiny to large, and the smaller come first.
        for run in (0..SEARCHED_INPUTS).map(|index| index % 3 * 100 + index / 3) {
            if wanted == 0 {
                break;
            }
            let input = models::nth_input(program.problem.model, u64::MAX, run);
            if fault.output(&input) != Some(program.expected(&input)?) {
                program.trial(&input)?;
                wanted -= 1;
            }
        }
    }
    Ok(suspects)
}

/// The suspects that still give every answer, and whether that is firm.
pub fn best(program: &Subject, suspects: &[Fault]) -> (Vec<Fault>, bool) {
    let weight = |&fault: &Fault| support(program, fault).min(FIRM);
    let best = suspects.iter().copied().max_set_by_key(weight);
    match best.first().map_or(0, weight) {
        0 => (Vec::new(), false),
        weight => (best, weight == FIRM),
    }
}

/// The number of wrong answers, if the mistake gives all answers, and otherwise 0. A run that
/// crashed or was stopped counts neither way.
fn support(program: &Subject, fault: Fault) -> usize {
    let exited = program.ended(Ending::Exited);
    let (passes, failures): (Vec<&Trial>, Vec<&Trial>) = exited.partition(|trial| trial.is_right());
    let gives = |one: &&Trial| one.answer.is_some() && one.answer == fault.output(&one.input);
    let gives_all =
        !failures.is_empty() && failures.iter().all(gives) && passes.par_iter().all(gives);
    if gives_all { failures.len() } else { 0 }
}
