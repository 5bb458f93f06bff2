//! The program on the ladder, and what its replies say about the one number that is asked for.

use super::SMALL_INPUT;
use crate::problem::examination::{Ending, Examinee, OUTPUT_KEPT, Pace, Trial};
use anyhow::Result;
use std::cmp::Ordering;

/// Where the answer stands among other output.
#[derive(Clone, Copy)]
enum Reading {
    First,
    Last,
    /// Each round prints its own share.
    Sum,
}

impl Reading {
    fn finds_answer(self, trial: &Trial) -> bool {
        if !is_cluttered(trial) {
            return trial.passed();
        }
        let output = &trial.reply.output;
        let words = output.split(|c: char| !c.is_ascii_digit() && c != '.');
        let mut numbers = words.filter_map(|word| word.parse::<f64>().ok());
        let number = match self {
            Reading::First => numbers.next(),
            Reading::Last => numbers.next_back(),
            Reading::Sum => Some(numbers.sum()),
        };
        let is_cut_off = output.len() >= OUTPUT_KEPT;
        is_cut_off || number == trial.expected.trim().parse().ok()
    }
}

pub struct Subject<'a, 'run> {
    pub program: &'a mut Examinee<'run>,
    reading: Reading,
}

impl<'a, 'run> Subject<'a, 'run> {
    /// All its outputs are read in the one way that fits most runs so far, as another might fit a
    /// wrong output by chance.
    pub fn new(program: &'a mut Examinee<'run>) -> Subject<'a, 'run> {
        let fits = |reading: &Reading| {
            let trials = program.trials().iter();
            trials.filter(|trial| reading.finds_answer(trial)).count()
        };
        let readings = [Reading::Sum, Reading::First, Reading::Last];
        let reading = readings.into_iter().max_by_key(fits);
        Subject {
            reading: reading.expect("there are readings"),
            program,
        }
    }

    /// `None` if the time for the examination is used up.
    pub fn run(&mut self, input: &str) -> Result<Option<Trial>> {
        let pace = if input.len() <= SMALL_INPUT {
            Pace::Brief
        } else {
            Pace::Full
        };
        self.program.trial(input, pace)
    }

    pub fn first_failure(&mut self, inputs: &[impl AsRef<str>]) -> Result<Option<Trial>> {
        for input in inputs {
            let trial = self.run(input.as_ref())?;
            if trial.as_ref().is_some_and(|trial| !self.is_right(trial)) {
                return Ok(trial);
            }
        }
        Ok(None)
    }

    pub fn untried_smaller(&self, input: &str) -> Vec<String> {
        let mut smaller = self.program.problem.model.smaller_inputs(input);
        smaller.retain(|input| !self.program.has_tried(input));
        smaller
    }

    /// Whether the answer is there, clutter aside. So a line left in for debugging hides no other
    /// fault, and is blamed on no other rule.
    pub fn is_right(&self, trial: &Trial) -> bool {
        self.reading.finds_answer(trial)
    }
}

/// Whether the program printed something other than one whole number.
pub fn is_cluttered(trial: &Trial) -> bool {
    let output = trial.reply.output.trim_end();
    trial.reply.ending == Ending::Exited && !output.is_empty() && output.parse::<i128>().is_err()
}

/// Whether the number printed is too high or too low.
pub fn error(trial: &Trial) -> Option<Ordering> {
    let number = |text: &str| text.trim().parse::<i128>().ok();
    Some(number(&trial.reply.output)?.cmp(&number(&trial.expected)?))
}
