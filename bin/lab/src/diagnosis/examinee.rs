//! A program under examination, and all that it has been seen to do.

use super::reading::Reading;
use crate::problem::Problem;
use anstream::adapter::strip_str;
use anyhow::{Result, anyhow};
use casebook::text;
use itertools::Itertools;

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
    pub fn is_stall(self) -> bool {
        matches!(self, Ending::TimedOut | Ending::OutOfMemory)
    }
}

/// What a program did on one input.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub ending: Ending,
    /// As the judge compares it.
    pub output: String,
    /// How it ended, in a few words, unless it exited.
    pub remark: String,
    /// Whether it was stopped before the real time limit.
    pub was_hurried: bool,
    pub timed_out_twice: bool,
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

/// An allowed input, its right output, and the program's reply.
#[derive(Clone, Debug)]
pub struct Trial {
    pub input: String,
    pub expected: String,
    pub reply: Reply,
    /// The output in the form that is asked for, if an answer can be made out in it.
    pub answer: Option<String>,
}

impl Trial {
    /// Whether the judge accepts it.
    pub fn passed(&self) -> bool {
        self.reply.ending == Ending::Exited && self.reply.output == self.expected
    }

    /// Whether the game was played right, whatever the form and the exit status.
    pub fn is_right(&self) -> bool {
        self.answer.as_ref() == Some(&self.expected)
    }

    pub fn is_wrong(&self) -> bool {
        !self.is_right() && self.reply.ending != Ending::Flooded
    }

    pub fn has_stalled(&self) -> bool {
        self.reply.ending.is_stall()
    }

    /// By how much a number that was printed is too high.
    pub fn error(&self) -> Option<i64> {
        let number = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        Some(number(self.answer.as_ref()?)? - number(&self.expected)?)
    }
}

/// Smaller is easier to follow: fewer characters in and out, and then more zeros.
pub fn size(input: &str, output: &str) -> (usize, usize) {
    let marks = input.bytes().filter(|&byte| byte != b'0').count();
    let map: usize = output.lines().skip(1).map(str::len).sum();
    (input.len() + map, marks)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The input is so small that any program which ends at all does so at once.
    Brief,
    Full,
    /// The real limits, even if the time for the examination is used up.
    Confirming,
}

/// Runs a program on an input whose answer is given; `None` once the time for that is used up.
pub type Launcher<'a> = dyn FnMut(&str, &str, Pace) -> Result<Option<Reply>> + 'a;

pub struct Examinee<'a> {
    pub problem: &'static Problem,
    launch: &'a mut Launcher<'a>,
    reading: Reading,
    trials: Vec<Trial>,
    /// Whether some run could not be made for want of time.
    pub was_cut_short: bool,
    /// About how many runs there is time for, to try the rules in turn.
    pub affordable_probes: usize,
}

impl<'a> Examinee<'a> {
    pub fn new(problem: &'static Problem, launch: &'a mut Launcher<'a>) -> Examinee<'a> {
        Examinee {
            problem,
            launch,
            reading: |output| Some(output.into()),
            trials: Vec::new(),
            was_cut_short: false,
            affordable_probes: usize::MAX,
        }
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub fn known(&self, input: &str) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.input == input)
    }

    pub fn count(&self, suits: impl Fn(&Trial) -> bool) -> usize {
        self.trials.iter().filter(|trial| suits(trial)).count()
    }

    pub fn smallest(&self, suits: impl Fn(&Trial) -> bool) -> Option<Trial> {
        let suitable = self.trials.iter().filter(|trial| suits(trial));
        let smallest = suitable.min_by_key(|trial| size(&trial.input, &trial.expected));
        smallest.cloned()
    }

    /// From now on all outputs are read in the one way that has given most right answers, as
    /// another might fit a wrong output by chance.
    pub fn choose_reading(&mut self, readings: &[Reading]) {
        let fits = |reading: &&Reading| {
            self.count(|trial| trial.reply.read(**reading).as_ref() == Some(&trial.expected))
        };
        self.reading = *readings.iter().max_by_key(fits).unwrap_or(&self.reading);
        for trial in &mut self.trials {
            trial.answer = trial.reply.read(self.reading);
        }
    }

    pub fn expected(&self, input: &str) -> Result<String> {
        let answer = self.problem.model.answer(input);
        let answer = answer.ok_or_else(|| anyhow!("bug: an input is not valid"))?;
        Ok(text::normal_text(&answer))
    }

    /// Notes a run, in place of any earlier one on this input.
    pub fn record(&mut self, input: &str, reply: Reply) -> Result<Trial> {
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

    /// The known run on this input, or else a new one.
    pub fn trial(&mut self, input: &str, pace: Pace) -> Result<Option<Trial>> {
        match self.known(input) {
            Some(trial) => Ok(Some(trial.clone())),
            None => self.run(input, pace),
        }
    }

    /// `None` if the time for the examination is used up.
    pub fn run(&mut self, input: &str, pace: Pace) -> Result<Option<Trial>> {
        let expected = self.expected(input)?;
        let reply = (self.launch)(input, &expected, pace)?;
        self.was_cut_short |= reply.is_none();
        reply.map(|reply| self.record(input, reply)).transpose()
    }

    /// Whether it prints the same for inputs with several different answers.
    pub fn ignores_its_input(&self) -> bool {
        let mut replies = self.trials.iter().map(|trial| &trial.reply);
        let is_constant = replies.clone().map(|reply| &reply.output).all_equal();
        let needs_several = !self.trials.iter().map(|trial| &trial.expected).all_equal();
        is_constant && needs_several && replies.all(|reply| reply.ending == Ending::Exited)
    }
}
