//! A program under examination, and the broken rules that an examination finds.

use super::{Problem, text};
use anyhow::{Result, anyhow};
use serde::Serialize;
use std::collections::HashMap;

/// An output is cut off this many bytes past the length of its answer.
pub const OUTPUT_KEPT: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited,
    Crashed,
    /// It was stopped at a limit of time or memory, so its output says nothing.
    Stalled,
}

/// What a program did on one input.
#[derive(Clone, Debug)]
pub struct Reply {
    pub ending: Ending,
    /// As the judge compares it.
    pub output: String,
    /// How it ended, in a few words, unless it exited.
    pub remark: String,
}

/// An allowed input, its right output, and the program's reply.
#[derive(Clone, Debug)]
pub struct Trial {
    pub input: String,
    pub expected: String,
    pub reply: Reply,
}

impl Trial {
    pub fn passed(&self) -> bool {
        self.reply.ending == Ending::Exited && self.reply.output == self.expected
    }
}

/// How long a run may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The input is so small that any program which ends at all does so at once.
    Brief,
    Full,
}

/// Runs a program on an input whose answer is given; `None` once the time for that is used up.
pub type Run<'a> = dyn FnMut(&str, &str, Pace) -> Result<Option<Reply>> + 'a;

/// A program, and all that it has been seen to do. It is run only once on each input.
pub struct Examinee<'a> {
    pub problem: &'static Problem,
    run: &'a mut Run<'a>,
    trials: Vec<Trial>,
    index: HashMap<String, usize>,
    /// Whether some run could not be made for want of time.
    pub was_cut_short: bool,
    /// About how many runs there is time for in all.
    pub affordable_runs: usize,
}

impl<'a> Examinee<'a> {
    pub fn new(problem: &'static Problem, run: &'a mut Run<'a>) -> Examinee<'a> {
        Examinee {
            problem,
            run,
            trials: Vec::new(),
            index: HashMap::new(),
            was_cut_short: false,
            affordable_runs: usize::MAX,
        }
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub fn has_tried(&self, input: &str) -> bool {
        self.index.contains_key(input)
    }

    pub fn expected(&self, input: &str) -> Result<String> {
        let answer = (self.problem.run)(input.as_bytes());
        let answer = answer.map_err(|message| anyhow!("bug: an input is not valid: {message}"))?;
        Ok(String::from_utf8(text::normal(answer.as_bytes()))?)
    }

    /// Notes a run that was made elsewhere.
    pub fn record(&mut self, input: &str, reply: Reply) -> Result<()> {
        if !self.has_tried(input) {
            let expected = self.expected(input)?;
            self.index.insert(input.into(), self.trials.len());
            self.trials.push(Trial {
                input: input.into(),
                expected,
                reply,
            });
        }
        Ok(())
    }

    /// `None` if the time for the examination is used up.
    pub fn trial(&mut self, input: &str, pace: Pace) -> Result<Option<Trial>> {
        if !self.has_tried(input) {
            let expected = self.expected(input)?;
            match (self.run)(input, &expected, pace)? {
                Some(reply) => self.record(input, reply)?,
                None => self.was_cut_short = true,
            }
        }
        Ok(self.index.get(input).map(|&at| self.trials[at].clone()))
    }

    /// Whether it gets an input right that the statement does not allow. No finding may rest on
    /// such a run, so it is not noted.
    pub fn passes_unofficially(&mut self, input: &str) -> Result<bool> {
        let expected = self.expected(input)?;
        let reply = (self.run)(input, &expected, Pace::Brief)?;
        Ok(reply.is_some_and(|reply| reply.output == expected))
    }

    /// The output, if the program prints the same for inputs with several different answers.
    pub fn constant_output(&self) -> Option<&str> {
        let first = self.trials.first()?;
        let is_same = |trial: &Trial| {
            trial.reply.ending == Ending::Exited && trial.reply.output == first.reply.output
        };
        let answers_differ = self.trials.iter().any(|t| t.expected != first.expected);
        (answers_differ && self.trials.iter().all(is_same)).then_some(&first.reply.output)
    }
}

/// A rule that a program breaks, with the smallest input known to show it.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub id: &'static str,
    pub rule: &'static str,
    pub input: String,
    pub expected: String,
    pub output: String,
    /// What else the runs show, in sentences.
    pub notes: Vec<String>,
    /// How the right answer comes about.
    pub walk_through: String,
    /// A command that says more, ready to paste.
    pub command: String,
    /// A coarser name for the part of the work, where the problem has such parts.
    #[serde(skip)]
    pub stage: Option<&'static str>,
}

impl Finding {
    pub fn new(id: &'static str, rule: &'static str, trial: &Trial) -> Finding {
        let Reply { ending, remark, .. } = &trial.reply;
        let note = (*ending != Ending::Exited).then(|| format!("This run fails: {remark}."));
        Finding {
            id,
            rule,
            input: trial.input.clone(),
            expected: trial.expected.clone(),
            output: trial.reply.output.clone(),
            notes: note.into_iter().collect(),
            walk_through: String::new(),
            command: String::new(),
            stage: None,
        }
    }
}
