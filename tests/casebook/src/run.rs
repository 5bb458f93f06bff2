//! One run of a program that may exit, crash, hang or print for ever.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};
use wait4::Wait4;

/// A program that prints more than this is stopped.
const OUTPUT_LIMIT: u64 = 256 << 20;
/// So is one that holds more memory than this, before it takes all of the machine's.
const GIGABYTES: u64 = 4;
const STDERR_KEPT: u64 = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Ended(ExitStatus),
    StoppedByTheClock,
    StoppedForItsOutput,
    StoppedForItsMemory,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Its end.
    pub stderr: Vec<u8>,
    /// By the clock, less the time in which other programs kept it from a processor.
    pub time: Duration,
    pub cpu_time: Duration,
}

impl Run {
    pub fn code(&self) -> Option<i32> {
        match self.ending {
            Ending::Ended(status) => status.code(),
            _ => None,
        }
    }

    /// How it ended. It completes "the program ...".
    pub fn outcome(&self) -> String {
        match self.ending {
            Ending::Ended(status) => format!("ended with {status}"),
            Ending::StoppedByTheClock => {
                format!("was still running after {:.1} s", self.time.as_secs_f64())
            }
            Ending::StoppedForItsMemory => format!("took over {GIGABYTES} GiB of memory"),
            Ending::StoppedForItsOutput => format!("printed over {} MiB", OUTPUT_LIMIT >> 20),
        }
    }
}

/// The program is stopped at the deadline.
pub fn within(command: Command, input: &[u8], deadline: Duration) -> Result<Run> {
    watch(command, input, None, [deadline; 2])
}

/// The program is stopped once it has added nothing to this file for the first time, or after the second.
pub fn while_it_writes(
    command: Command,
    input: &[u8],
    file: &File,
    times: [Duration; 2],
) -> Result<Run> {
    watch(command, input, Some(file), times)
}

/// All three streams are files, as on a judge, so that no side can block the other.
fn watch(
    mut command: Command,
    input: &[u8],
    progress: Option<&File>,
    [patience, deadline]: [Duration; 2],
) -> Result<Run> {
    let (stdout, stderr) = (file_with(b"")?, file_with(b"")?);
    command
        .stdin(file_with(input)?)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    // A backtrace would push a panic's message out of the end of stderr.
    command.env_remove("RUST_BACKTRACE");
    set_limits_for_children();
    let start = Instant::now();
    let child = command.spawn();
    let mut child = child.with_context(|| format!("cannot start {:?}", command.get_program()))?;

    let length = |file: &File| file.metadata().map_or(0, |file| file.len());
    let (mut kept_waiting, mut written, mut last_written) = (Duration::ZERO, 0, Duration::ZERO);
    loop {
        // Most runs are over before these are worth a look.
        let mut kilobytes = 0;
        if start.elapsed() > Duration::from_millis(10) {
            kept_waiting = kept_waiting.max(time_kept_waiting(child.id()));
            kilobytes = resident_kilobytes(child.id()).unwrap_or(0);
        }
        let time = start.elapsed().saturating_sub(kept_waiting);
        if let Some(more) = progress.map(length).filter(|&more| more > written) {
            (written, last_written) = (more, time);
        }
        // Work that is seen to advance may print as much as it likes, as only the end is kept.
        for mut file in [&stdout, &stderr] {
            if progress.is_some() && length(file) > OUTPUT_LIMIT / 2 {
                file.set_len(0)?;
                file.rewind()?;
            }
        }
        let reason_to_stop = if time > deadline.min(last_written + patience) {
            Some(Ending::StoppedByTheClock)
        } else if length(&stdout).max(length(&stderr)) > OUTPUT_LIMIT {
            Some(Ending::StoppedForItsOutput)
        } else {
            (kilobytes > GIGABYTES << 20).then_some(Ending::StoppedForItsMemory)
        };
        let (ending, end) = if let Some(end) = child.try_wait4()? {
            (Ending::Ended(end.status), end)
        } else if let Some(ending) = reason_to_stop {
            child.kill()?;
            (ending, child.wait4()?)
        } else {
            thread::sleep((time / 20).clamp(Duration::from_micros(200), Duration::from_millis(5)));
            continue;
        };
        let is_whole = matches!(ending, Ending::Ended(_));
        return Ok(Run {
            ending,
            stdout: end_of(stdout, if is_whole { u64::MAX } else { STDERR_KEPT })?,
            stderr: end_of(stderr, STDERR_KEPT)?,
            time,
            cpu_time: end.rusage.utime + end.rusage.stime,
        });
    }
}

pub fn file_with(input: &[u8]) -> Result<File> {
    let write = || -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        Ok(file)
    };
    write().with_context(|| {
        let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        let folder = std::env::temp_dir();
        format!("cannot write a temporary file in {folder:?}; check {variable}")
    })
}

fn end_of(mut file: File, bytes: u64) -> io::Result<Vec<u8>> {
    let mut end = Vec::new();
    let start = file.metadata()?.len().saturating_sub(bytes);
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut end)?;
    Ok(end)
}

/// How long a process has been ready to run with no processor free for it. Only Linux tells.
pub fn time_kept_waiting(process: u32) -> Duration {
    let of_thread = |thread: fs::DirEntry| {
        let figures = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        figures.split(' ').nth(1)?.parse().ok()
    };
    let threads = fs::read_dir(format!("/proc/{process}/task"));
    let threads = threads.into_iter().flatten().flatten();
    Duration::from_nanos(threads.filter_map(of_thread).max().unwrap_or(0))
}

/// Only Linux tells.
fn resident_kilobytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, rest) = status.split_once("VmRSS:")?;
    rest.split_whitespace().next()?.parse().ok()
}

/// Every program that this process starts from now on gets a stack as large as judges give, and
/// leaves no core file. On Windows the stack is fixed when a program is linked.
fn set_limits_for_children() {
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource::*, getrlimit, setrlimit};
        for (resource, wanted) in [(RLIMIT_STACK, 1 << 30), (RLIMIT_CORE, 0)] {
            // If it is refused, the program still runs.
            if let Ok((_, most)) = getrlimit(resource) {
                let _ = setrlimit(resource, most.min(wanted), most);
            }
        }
    }
}
