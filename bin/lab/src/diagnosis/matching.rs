//! Matches what a program has printed against what each known mistake would print.

use super::program::{Ending, Program, Trial};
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
pub fn suspects(program: &mut Program) -> Result<Vec<Fault>> {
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
pub fn best(program: &Program, suspects: &[Fault]) -> (Vec<Fault>, bool) {
    let weighed = suspects
        .iter()
        .map(|&fault| (support(program, fault).min(FIRM), fault));
    let best = weighed
        .filter(|&(support, _)| support > 0)
        .max_set_by_key(|&(support, _)| support);
    let is_firm = best.iter().any(|&(support, _)| support == FIRM);
    (best.into_iter().map(|(_, fault)| fault).collect(), is_firm)
}

/// The number of wrong answers, if the mistake gives all answers, and otherwise 0. A run that
/// crashed or was stopped counts neither way.
fn support(program: &Program, fault: Fault) -> usize {
    let exited = program
        .trials
        .iter()
        .filter(|trial| trial.reply.ending == Ending::Exited);
    let (passes, failures): (Vec<&Trial>, Vec<&Trial>) = exited.partition(|trial| trial.is_right());
    let gives = |trial: &&Trial| {
        fault
            .output(&trial.input)
            .is_some_and(|output| Some(output) == trial.answer)
    };
    let gives_all =
        !failures.is_empty() && failures.iter().all(gives) && passes.par_iter().all(gives);
    if gives_all { failures.len() } else { 0 }
}
