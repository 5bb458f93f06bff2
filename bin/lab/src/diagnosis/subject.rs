//! The program that is diagnosed, and all that it has been seen to do.

use super::reading::Reading;
use crate::judging::Cause;
use crate::problem::Problem;
use anstream::adapter::strip_str;
use anyhow::{Context, Result};
use itertools::Itertools;

/// The search is cut off after so many runs, or so many that hang or run out of memory. It counts
/// runs and not seconds, so that a slower program or machine gets the same findings.
const MOST_RUNS: usize = 700;
const MOST_HANGS: usize = 14;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Exited,
    Crashed,
    TimedOut,
    OutOfMemory,
    /// It printed so much that the end of its output is not known.
    Flooded,
}

impl Ending {
    /// All but `Exited`.
    pub(super) const ABNORMAL: [Ending; 4] = [
        Ending::Crashed,
        Ending::TimedOut,
        Ending::OutOfMemory,
        Ending::Flooded,
    ];
}

/// What a program did on one input.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub ending: Ending,
    /// As the judge compares it.
    pub output: String,
    pub cause: Option<Cause>,
    /// What its stderr says about a crash.
    pub error: Option<String>,
}

/// An allowed input, its right output, and the program's reply.
#[derive(Clone, Debug)]
pub struct Trial {
    pub input: String,
    pub expected: String,
    pub reply: Reply,
    /// The output in the form that is asked for, if an answer can be made out in it.
    pub answer: Option<String>,
}

impl Reply {
    /// A program that was stopped has given no answer, whatever it has printed so far. After a
    /// crash only a clean answer counts, as a debug line may hold the right number by chance.
    fn read(&self, reading: Reading) -> Option<String> {
        let answer = reading(&strip_str(&self.output).to_string())?;
        let is_clean_crash = self.ending == Ending::Crashed && answer == self.output;
        (self.ending == Ending::Exited || is_clean_crash).then_some(answer)
    }
}

impl Trial {
    /// Whether the judge accepts it.
    pub(crate) fn passed(&self) -> bool {
        self.reply.ending == Ending::Exited && self.reply.output == self.expected
    }

    /// Whether the game was played right, whatever the form and the exit status.
    pub(crate) fn is_right(&self) -> bool {
        self.answer.as_ref() == Some(&self.expected)
    }

    /// `Exited` stands for a wrong answer.
    pub(super) fn fails_by(&self, ending: Ending) -> bool {
        self.reply.ending == ending && !self.is_right()
    }

    pub(super) fn was_stopped(&self) -> bool {
        !matches!(self.reply.ending, Ending::Exited | Ending::Crashed)
    }

    /// Smaller is easier to follow: fewer characters in and out, and then more zeros.
    pub(super) fn size(&self) -> (usize, usize) {
        let map: usize = self.expected.lines().skip(1).map(str::len).sum();
        let not_zeros = self.input.bytes().filter(|&byte| byte != b'0').count();
        (self.input.len() + map, not_zeros)
    }
}

/// Runs a program on an input whose answer is given. If the last argument is true, it must do so
/// under the real time limit; otherwise it may give up on a hang sooner.
pub type Launcher<'a> = dyn FnMut(&str, &str, bool) -> Result<Reply> + 'a;

pub struct Subject<'a> {
    pub(super) problem: &'static Problem,
    launch: &'a mut Launcher<'a>,
    reading: Reading,
    pub(super) trials: Vec<Trial>,
    runs_left: usize,
    hangs_left: usize,
}

impl<'a> Subject<'a> {
    pub fn new(problem: &'static Problem, launch: &'a mut Launcher<'a>) -> Subject<'a> {
        Subject {
            problem,
            launch,
            reading: |output| Some(output.into()),
            trials: Vec::new(),
            runs_left: MOST_RUNS,
            hangs_left: MOST_HANGS,
        }
    }

    pub(super) fn is_out_of_runs(&self) -> bool {
        self.runs_left == 0 || self.hangs_left == 0
    }

    pub(super) fn known(&self, input: &str) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.input == input)
    }

    pub(super) fn count(&self, suits: impl Fn(&Trial) -> bool) -> usize {
        self.trials.iter().filter(|trial| suits(trial)).count()
    }

    pub(super) fn smallest(&self, suits: impl Fn(&Trial) -> bool) -> Option<Trial> {
        let suiting = self.trials.iter().filter(|trial| suits(trial));
        suiting.min_by_key(|trial| trial.size()).cloned()
    }

    pub(super) fn ended(&self, ending: Ending) -> impl Iterator<Item = &Trial> {
        let trials = self.trials.iter();
        trials.filter(move |trial| trial.reply.ending == ending)
    }

    /// From now on all outputs are read in the one way that has given most right answers, as
    /// another might fit a wrong output by chance.
    pub(super) fn choose_reading(&mut self, readings: &[Reading]) {
        let fits = |reading: &&Reading| {
            self.count(|trial| trial.reply.read(**reading).as_ref() == Some(&trial.expected))
        };
        self.reading = *readings.iter().max_by_key(fits).unwrap_or(&self.reading);
        for trial in &mut self.trials {
            trial.answer = trial.reply.read(self.reading);
        }
    }

    pub(super) fn expected(&self, input: &str) -> Result<String> {
        let answer = self.problem.model.answer(input);
        answer.context("bug: an input is not valid")
    }

    /// Notes a run, in place of any earlier one on this input.
    pub(super) fn record(&mut self, input: &str, reply: Reply) -> Result<Trial> {
        let trial = Trial {
            input: input.into(),
            expected: self.expected(input)?,
            answer: reply.read(self.reading),
            reply,
        };
        self.trials.retain(|earlier| earlier.input != input);
        self.trials.push(trial.clone());
        Ok(trial)
    }

    /// The known run on this input, or else a new one; `None` once the search is cut off.
    pub(super) fn trial(&mut self, input: &str) -> Result<Option<Trial>> {
        if let Some(trial) = self.known(input) {
            return Ok(Some(trial.clone()));
        } else if self.is_out_of_runs() {
            return Ok(None);
        }
        let trial = self.run(input, false)?;
        self.runs_left -= 1;
        self.hangs_left -= usize::from(trial.was_stopped());
        Ok(Some(trial))
    }

    /// A new run under the real limits.
    pub(super) fn run_again(&mut self, input: &str) -> Result<Trial> {
        self.run(input, true)
    }

    fn run(&mut self, input: &str, real_limit: bool) -> Result<Trial> {
        let expected = self.expected(input)?;
        let reply = (self.launch)(input, &expected, real_limit)?;
        self.record(input, reply)
    }

    /// Whether it prints the same for inputs with several different answers.
    pub(super) fn ignores_its_input(&self) -> bool {
        let mut replies = self.trials.iter().map(|trial| &trial.reply);
        let is_constant = replies.clone().map(|reply| &reply.output).all_equal();
        let needs_several = !self.trials.iter().map(|trial| &trial.expected).all_equal();
        is_constant && needs_several && replies.all(|reply| reply.ending == Ending::Exited)
    }
}
