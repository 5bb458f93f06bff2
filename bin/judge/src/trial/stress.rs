//! A solution on the inputs of its problem's generator, against a brute force or a checker.

use super::failure::{Failure, Note};
use super::generator::Generator;
use super::solution::Solution;
use crate::files::data::Data;
use crate::files::saving;
use crate::verdict::{Code, Remark, Verdict};
use anyhow::{Result, bail};

/// After a failure it looks for a shorter one among so many more inputs; among fewer if it was too slow.
const FURTHER_RUNS: u64 = 100;
const FURTHER_SLOW_RUNS: u64 = 10;

/// Tries the generator's inputs 1 to `runs`. The shortest failure is saved as a case, and is the error.
pub fn check(solution: &Solution, runs: u64) -> Result<Option<Remark>> {
    let mut shortest = None;
    let search = search(solution, runs, &mut shortest);
    // Whatever has ended the search, what it has found is kept.
    let Some(mut failure) = shortest else {
        return search;
    };
    if let Err(error) = search {
        failure.notes.push(Note::SearchEnded(format!("{error:#}")));
    }
    let case = &mut failure.case;
    let answer = case.answer.as_ref().map(Data::bytes).transpose()?;
    let saved = saving::save_case(
        &solution.problem.folder(),
        &case.input.bytes()?,
        answer.as_deref(),
    );
    failure.notes.push(match saved {
        Ok(path) => {
            if case.stdin.path() == case.input.path() {
                case.stdin = Data::Stored(path.clone());
            }
            Note::Saved(path)
        }
        Err(error) => Note::NotSaved(format!("{error:#}")),
    });
    bail!(failure)
}

fn search(
    solution: &Solution,
    runs: u64,
    shortest: &mut Option<Failure>,
) -> Result<Option<Remark>> {
    let mut generator = Generator::of(solution)?;
    let (mut number, mut last, mut remark) = (0, runs, None);
    while number < last {
        number += 1;
        let is_shorter = |input: &Data| {
            shortest
                .as_ref()
                .is_none_or(|known| input.size() < known.case.input.size())
        };
        let Some(input) = generator.new_input(number)?.filter(is_shorter) else {
            continue;
        };
        let mut failure: Failure = match solution.must_pass(&generator.answered(&input)?) {
            Ok(judgement) => {
                remark = remark.max(judgement.verdict.remark());
                continue;
            }
            Err(error) => error.downcast()?,
        };
        failure.notes.push(Note::Generated(number));
        let further = match failure.code() {
            Code::Undecided if shortest.is_some() => bail!("{}", failure.judgement.verdict),
            Code::Undecided if !shows_a_bug(&failure.judgement.verdict) => bail!(failure),
            Code::Undecided => 0,
            Code::TimeLimit => FURTHER_SLOW_RUNS,
            _ => FURTHER_RUNS,
        };
        last = last.min(number + further);
        *shortest = Some(failure);
    }
    if shortest.is_none() {
        generator.check_for_a_seed()?;
    }
    Ok(remark)
}

/// Whether an input with no verdict is worth saving, as it has made a helper fail.
fn shows_a_bug(verdict: &Verdict) -> bool {
    verdict
        .said()
        .is_some_and(|said| !said.opinion.finds_no_fault())
}
