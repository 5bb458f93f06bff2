//! Runs a real program for the examination, and keeps that short even if it is slow or hangs.

use super::examinee::{Ending, Pace, Reply};
use crate::judge::cases::Case;
use crate::judge::{Judge, OUTPUT_KEPT, Outcome, Verdict, stderr};
use anyhow::Result;
use itertools::Itertools;
use std::time::Duration;

/// The examination ends once its runs have taken this long, or those that stalled have.
const TIME_FOR_RUNS: Duration = Duration::from_secs(60);
const TIME_FOR_STALLS: Duration = Duration::from_secs(8);
/// Trying the rules in turn is planned to take no longer, so that a report comes soon.
const TIME_FOR_PROBES: Duration = Duration::from_secs(8);
/// A program that is known to stall gets this for a tiny input, on top of its usual time.
const BRIEF: Duration = Duration::from_millis(200);

pub fn reply(outcome: &Outcome) -> Reply {
    let error = stderr::uncaught_error(&outcome.stderr);
    let ending = match outcome.verdict {
        Verdict::Accepted => Ending::Exited,
        Verdict::RuntimeError => Ending::Crashed,
        Verdict::OutputLimit => Ending::Flooded,
        _ if outcome.output.len() >= OUTPUT_KEPT => Ending::Flooded,
        Verdict::TimeLimit if outcome.stderr.len() >= OUTPUT_KEPT => Ending::Flooded,
        Verdict::TimeLimit => Ending::TimedOut,
        Verdict::MemoryLimit => Ending::OutOfMemory,
        // A Java thread can die of an exception, and the program still exit with 0.
        Verdict::WrongAnswer if error.is_some() => Ending::Crashed,
        Verdict::WrongAnswer => Ending::Exited,
    };
    let last_words = || outcome.stderr.trim().lines().last().map(String::from);
    let error = error.or_else(last_words);
    let error = error.filter(|_| ending == Ending::Crashed);
    Reply {
        ending,
        output: outcome.output.clone(),
        remark: [outcome.remark()].into_iter().chain(error).join("; "),
        was_hurried: false,
        timed_out_twice: outcome.is_second_try && ending == Ending::TimedOut,
    }
}

pub struct Clock {
    /// The median time of the runs that ended by themselves.
    usual: Option<Duration>,
    is_known_to_stall: bool,
    spent: Duration,
    spent_on_stalls: Duration,
}

impl Clock {
    pub fn new(outcomes: &[Outcome]) -> Clock {
        let (stalled, ended): (Vec<_>, Vec<_>) = outcomes.iter().partition(|one| one.has_stalled());
        let times = ended.iter().map(|outcome| outcome.usage.time);
        Clock {
            usual: times.sorted().nth(ended.len() / 2),
            is_known_to_stall: !stalled.is_empty(),
            spent: Duration::ZERO,
            spent_on_stalls: Duration::ZERO,
        }
    }

    /// With no run that ended to go by, there is no limit but the time for stalls.
    pub fn affordable_probes(&self) -> usize {
        let runs = |usual: Duration| TIME_FOR_PROBES.div_duration_f64(usual) as usize;
        self.usual.map_or(usize::MAX, runs)
    }

    pub fn run(&mut self, judge: &Judge, case: Case, pace: Pace) -> Result<Option<Reply>> {
        // If nothing has ever ended, one more stall says all that there is to say.
        let for_stalls = self.usual.map_or(BRIEF, |_| TIME_FOR_STALLS);
        let is_late = self.spent >= TIME_FOR_RUNS || self.spent_on_stalls >= for_stalls;
        if is_late && pace != Pace::Confirming {
            return Ok(None);
        }
        let mut limit = judge.time_limit();
        if pace == Pace::Brief && self.is_known_to_stall {
            limit = limit.min(BRIEF + 4 * self.usual.unwrap_or(BRIEF));
        }
        let outcome = judge.judge_within(case, limit)?;
        let (mut reply, time) = (reply(&outcome), outcome.usage.time);
        reply.was_hurried = outcome.verdict == Verdict::TimeLimit && limit < judge.time_limit();
        self.spent += time;
        if outcome.has_stalled() {
            self.is_known_to_stall = true;
            self.spent_on_stalls += time;
        } else {
            self.usual.get_or_insert(time);
        }
        Ok(Some(reply))
    }
}
