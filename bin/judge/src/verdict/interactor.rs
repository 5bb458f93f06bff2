//! One run of a solution and an interactor, each reading what the other prints.

use super::helper::Helper;
use super::pipes::{Pipe, Recorder, Side};
use super::rules::Start;
use super::{Case, Dialogue, Rules, Said, said};
use crate::files::data::Data;
use crate::files::temporary;
use crate::run::{self, Limit, Limits, Process, Run};
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

/// After so long with nothing going on, the solution may be waiting to see that the interactor has closed
/// its output. As on Kattis, the solution's own output ends only when it does.
const PAUSE: Duration = Duration::from_millis(200);

pub struct Talk {
    /// The solution's. Its time is its processor time, so that waiting for a reply is free.
    pub run: Run,
    pub said: Said,
    /// `None` if both waited.
    pub first_to_end: Option<Side>,
    /// The side that has left much unread.
    pub not_reading: Option<Side>,
    /// If testlib's interactor has made the file for the checker.
    pub output: Option<Data>,
    pub dialogue: Dialogue,
}

/// Both sides while they run.
struct Sides<'a> {
    rules: &'a Rules,
    helper: &'a Helper,
    feedback: &'a Path,
    solution: Process,
    interactor: Process,
    questions: Pipe,
    replies: Pipe,
    /// Once the interactor has ended by itself.
    said: Option<Said>,
}

/// Both sides have hung once nothing has gone on for so long.
fn longest_silence(rules: &Rules, helper: &Helper) -> Duration {
    // On macOS, a side that computes looks like one that waits, until it has been stopped.
    let can_tell = cfg!(any(target_os = "linux", windows));
    let time_to_think = if can_tell {
        Duration::ZERO
    } else {
        helper.limits.time
    };
    rules.limits.time + rules.limits.overtime + time_to_think
}

/// The solution gets so much processor time.
pub fn talk(
    rules: &Rules,
    helper: &Helper,
    start: Start,
    case: &Case,
    time: Duration,
    recorder: Option<Recorder>,
) -> Result<Talk> {
    let (folder, feedback) = (temporary::folder()?, temporary::folder()?);
    let (output, nothing) = (feedback.path().join("output"), Data::of("")?);
    let answer = case.answer.as_ref().unwrap_or(&nothing);
    let arguments = said::arguments(
        rules.convention,
        &case.input,
        &output,
        answer,
        feedback.path(),
    );
    let (questions, asks, is_asked) = Pipe::new(Side::Solution, recorder.as_ref())?;
    let (replies, tells, is_told) = Pipe::new(Side::Interactor, recorder.as_ref())?;

    // Each side is held to its processor time by `watch`. The clock only stops a dialogue that drags on.
    let longest = 2 * (helper.limits.time + longest_silence(rules, helper));
    let limits = Limits {
        time: 2 * longest,
        ..helper.limits
    };
    let interactor = Process::start(
        &helper.command(&arguments),
        is_asked.into(),
        Some(tells.into()),
        limits,
    );
    let interactor = helper.started(interactor)?;
    let limits = Limits {
        time: longest,
        ..rules.limits
    };
    let solution = Process::start(
        &start(folder.path()),
        is_told.into(),
        Some(asks.into()),
        limits,
    )?;
    let mut sides = Sides {
        rules,
        helper,
        feedback: feedback.path(),
        solution,
        interactor,
        questions,
        replies,
        said: None,
    };
    let mut first_to_end = sides.watch(time, recorder.as_ref())?;

    // What comes after both have waited is only an effect of their being stopped.
    let lines = || {
        Some(
            recorder
                .as_ref()?
                .transcript()
                .lines
                .iter()
                .cloned()
                .collect(),
        )
    };
    let lines_at_a_deadlock = lines().filter(|_| first_to_end.is_none());

    // The solution goes first, or it would complain of the end of its input. The interactor may now,
    // so its log counts only if it had ended, or the solution had.
    let mut run = sides.solution.finish()?;
    let log_counts = sides.said.is_some() || run.ending.status.is_some();
    let said = sides.hear_the_interactor()?;
    let ending = &mut run.ending;
    let is_slow = ending.usage.cpu_time > time;
    if is_slow {
        first_to_end.get_or_insert(Side::Solution);
    } else if said.ending.usage.cpu_time > helper.limits.time {
        first_to_end.get_or_insert(Side::Interactor);
    }
    let was_cut_off = first_to_end == Some(Side::Interactor) && !said.opinion.finds_no_fault();
    let was_idle = ending.status.is_none() && !was_cut_off && !is_slow;
    if !was_idle {
        ending.usage.time = ending.usage.cpu_time;
    }
    if (is_slow || was_idle) && matches!(ending.exceeded, None | Some(Limit::Time(_))) {
        ending.exceeded = Some(Limit::Time(time));
    }

    let solution_has_unread = sides.replies.close()?.then_some(Side::Solution);
    let interactor_has_unread = sides.questions.close()?.then_some(Side::Interactor);
    let lines = lines_at_a_deadlock.or_else(lines);
    Ok(Talk {
        dialogue: Dialogue {
            lines,
            log: if log_counts {
                said.text()
            } else {
                String::new()
            },
        },
        run,
        said,
        first_to_end,
        not_reading: solution_has_unread.or(interactor_has_unread),
        output: fs::read(output).ok().map(Data::of).transpose()?,
    })
}

impl Sides<'_> {
    /// It is stopped, unless it is over.
    fn hear_the_interactor(&mut self) -> Result<Said> {
        if let Some(said) = self.said.take() {
            return Ok(said);
        }
        let run = self.interactor.finish()?;
        Said::read(self.helper.role, self.rules.convention, &run, self.feedback)
    }

    /// Waits until the verdict is certain, and tells which side ended first.
    fn watch(&mut self, time: Duration, recorder: Option<&Recorder>) -> Result<Option<Side>> {
        let (mut progress, mut last_progress) = ((None, [Duration::ZERO; 2]), Instant::now());
        let mut first = None;
        loop {
            let solution_is_over = self.solution.is_over()?;
            let cpu_times = [&self.solution, &self.interactor].map(|side| side.usage().cpu_time);
            if cpu_times[0] > time || self.solution.exceeded(Duration::ZERO).is_some() {
                return Ok(first.or(Some(Side::Solution)));
            } else if cpu_times[1] > self.helper.limits.time {
                return Ok(first.or(Some(Side::Interactor)));
            }
            if self.said.is_none() && self.interactor.is_over()? {
                let said = self.hear_the_interactor()?;
                let said = self.said.insert(said);
                if *first.get_or_insert(Side::Interactor) == Side::Interactor
                    && !said.opinion.finds_no_fault()
                {
                    return Ok(first);
                }
                self.replies.release();
                self.questions.discard_the_rest()?;
            }
            if solution_is_over {
                first.get_or_insert(Side::Solution);
                self.questions.release();
                self.replies.discard_the_rest()?;
            }

            let now = (
                recorder.map(|recorder| recorder.transcript().bytes),
                cpu_times,
            );
            if progress != now {
                (progress, last_progress) = (now, Instant::now());
            }
            let silence = last_progress.elapsed();
            if (solution_is_over && self.said.is_some())
                || silence > longest_silence(self.rules, self.helper)
            {
                return Ok(first);
            } else if silence > PAUSE {
                self.replies.release();
            }
            run::rest(self.interactor.usage().time);
        }
    }
}
