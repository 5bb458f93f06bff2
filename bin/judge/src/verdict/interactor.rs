//! A solution and an interactor, each reading what the other prints. All that they say passes
//! through here, so it can be shown, and neither is killed for writing to one that has gone.

use super::convention::answer_or_stand_in;
use super::{Opinion, Rules, Verdict};
use crate::files::data::Data;
use crate::files::temporary;
use crate::run::{self, Limit, Limits, Process, Run, signals};
use crate::text;
use crate::verdict::helper::Helper;
use anyhow::Result;
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const LINES_KEPT: usize = 16;
const LINE_WIDTH: usize = 110;
const SOLUTION: &str = "solution:";

/// How a dialogue has come to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    SolutionEndedFirst,
    InteractorEndedFirst,
    BothWaited,
}

pub struct Dialogue {
    /// The solution's. Its time is its processor time, so that waiting for a reply is free.
    pub run: Run,
    pub interactor_says: Opinion,
    /// What testlib's interactor has written for the checker.
    pub output: Data,
    pub end: End,
    pub lines: Vec<String>,
}

#[derive(Default)]
struct Transcript {
    /// The last lines, each with its speaker. A line is complete once it ends with LF.
    lines: VecDeque<(&'static str, Vec<u8>)>,
    bytes: usize,
    solution_has_spoken: bool,
    end: Option<End>,
}

impl Transcript {
    fn add(&mut self, speaker: &'static str, text: &[u8]) {
        self.bytes += text.len();
        self.solution_has_spoken |= speaker == SOLUTION;
        for part in text.split_inclusive(|&byte| byte == b'\n') {
            match self.lines.back_mut() {
                Some((last, line)) if *last == speaker && !line.ends_with(b"\n") => {
                    line.truncate(4 * LINE_WIDTH);
                    line.extend(part);
                }
                _ => self.lines.push_back((speaker, part.into())),
            }
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
            }
        }
    }

    fn shown(&self) -> Vec<String> {
        let shown = |(speaker, line): &(&str, Vec<u8>)| {
            let line = String::from_utf8_lossy(line.trim_ascii_end());
            format!("{speaker:<12}{}", text::clipped(&line, LINE_WIDTH))
        };
        self.lines.iter().map(shown).collect()
    }
}

fn locked(transcript: &Mutex<Transcript>) -> MutexGuard<'_, Transcript> {
    transcript.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The ends of a line on which one side speaks to the other. If this side is the first to fall
/// silent for good, the dialogue has that `end`.
fn relay(
    speaker: &'static str,
    end: End,
    transcript: &Arc<Mutex<Transcript>>,
) -> io::Result<(PipeWriter, PipeReader)> {
    let ((mut from, writer), (reader, mut to)) = (run::pipe()?, run::pipe()?);
    let transcript = transcript.clone();
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let mut text = buffer[..count].to_vec();
            if cfg!(windows) {
                // There C and Python print each LF as CRLF.
                text.retain(|&byte| byte != b'\r');
            }
            locked(&transcript).add(speaker, &text);
            // This fails once the other side has gone.
            let _ = to.write_all(&text);
        }
        // Only after this does the other side see the end of its input.
        locked(&transcript).end.get_or_insert(end);
    })?;
    Ok((writer, reader))
}

pub fn talk(
    rules: &Rules,
    interactor: &Helper,
    solution: &Command,
    input: &Data,
    answer: Option<&Data>,
) -> Result<Dialogue> {
    let answer = answer_or_stand_in(answer)?;
    signals::without_suspension(|| talk_once(rules, interactor, solution, [input, &answer]))
}

fn talk_once(
    rules: &Rules,
    helper: &Helper,
    solution: &Command,
    [input, answer]: [&Data; 2],
) -> Result<Dialogue> {
    let (output, feedback) = (Data::of("")?, temporary::folder()?);
    let arguments = rules
        .convention
        .arguments([input, &output, answer], feedback.path());
    let transcript = Arc::default();
    let (asks, is_asked) = relay(SOLUTION, End::SolutionEndedFirst, &transcript)?;
    let (replies, is_told) = relay("interactor:", End::InteractorEndedFirst, &transcript)?;

    let limit = rules.limits.time;
    // On macOS, a side that computes looks like one that waits, until it has been stopped.
    let time_to_think = if cfg!(any(target_os = "linux", windows)) {
        Duration::ZERO
    } else {
        helper.limits.time
    };
    let silence = limit + rules.limits.overtime + time_to_think;
    // Each side is held to its processor time below. The clock only stops a solution that is idle.
    let longest = 2 * (helper.limits.time + silence);
    let start = |command: &Command, stdin: PipeReader, stdout: PipeWriter, limits: Limits| {
        Process::start(command, stdin.into(), Some(stdout.into()), limits)
    };
    let limits = Limits {
        time: 2 * longest,
        ..helper.limits
    };
    let interactor = start(&helper.command(&arguments), is_asked, replies, limits);
    let mut interactor = helper.started(interactor)?;
    let limits = Limits {
        time: longest,
        ..rules.limits
    };
    let mut solution = start(solution, is_told, asks, limits)?;

    let (mut progress, mut last_progress) = ((0, [Duration::ZERO; 2]), Instant::now());
    let mut opinion = None;
    let opinion_of = |interactor: &mut Process| {
        rules
            .convention
            .opinion(helper, &interactor.finish()?, feedback.path())
    };
    let end = loop {
        let solution_is_over = solution.is_over()?;
        if opinion.is_none() && interactor.is_over()? {
            opinion = Some(opinion_of(&mut interactor)?);
        }
        let cpu_times = [&solution, &interactor].map(|side| side.usage().cpu_time);
        let (bytes, end) = {
            let transcript = locked(&transcript);
            (transcript.bytes, transcript.end)
        };
        if progress != (bytes, cpu_times) {
            (progress, last_progress) = ((bytes, cpu_times), Instant::now());
        }
        let is_refused = opinion
            .as_ref()
            .is_some_and(|one| one.verdict != Verdict::Accepted);
        let is_settled = (opinion.is_some() && solution_is_over)
            || (is_refused && end == Some(End::InteractorEndedFirst));
        if let Some(end) = end.filter(|_| is_settled) {
            break end;
        } else if cpu_times[0] > limit {
            break end.unwrap_or(End::SolutionEndedFirst);
        } else if cpu_times[1] > helper.limits.time {
            break end.unwrap_or(End::InteractorEndedFirst);
        } else if last_progress.elapsed() > silence {
            break end.unwrap_or(End::BothWaited);
        }
        run::rest(interactor.usage().time);
    };

    let lines = locked(&transcript).shown();
    if end == End::BothWaited {
        // It goes first, or it would complain of the end of its input.
        solution.finish()?;
    }
    let mut opinion = opinion.map_or_else(|| opinion_of(&mut interactor), Ok)?;
    if !locked(&transcript).solution_has_spoken {
        opinion = match (opinion.verdict, end) {
            (Verdict::WrongAnswer, End::InteractorEndedFirst) => opinion.doubted(
                "the interactor is at fault: it rejects before the solution has said anything",
            ),
            (Verdict::Accepted, _) => opinion
                .doubted("the interactor is at fault: it accepts a solution that has said nothing"),
            _ => opinion,
        };
    }
    let mut run = solution.finish()?;
    let is_slow = run.usage.cpu_time > limit;
    let was_cut_off = end == End::InteractorEndedFirst && opinion.verdict != Verdict::Accepted;
    let was_idle = run.status.is_none() && !was_cut_off && !is_slow;
    if !was_idle {
        run.usage.time = run.usage.cpu_time;
    }
    run.exceeded = run.exceeded.or(is_slow.then_some(Limit::Time));
    let interactor_is_slow = interactor.usage().cpu_time > helper.limits.time;
    let end = match end {
        End::BothWaited if is_slow => End::SolutionEndedFirst,
        End::BothWaited if interactor_is_slow => End::InteractorEndedFirst,
        end => end,
    };
    Ok(Dialogue {
        run,
        interactor_says: opinion,
        output,
        end,
        lines,
    })
}
