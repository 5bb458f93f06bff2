//! Runs a program once, under limits of time, memory and output. It may exit, crash, hang or print
//! for ever, and nothing that it starts outlives the run.
//!
//! This file and `process` are the same on every system. How a system starts a program is behind
//! `Group`, and what it can tell about it behind `Family` and `Gauge`.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(all(unix, not(target_os = "linux")), path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

mod process;
pub mod signals;
#[cfg(unix)]
mod unix;

pub(crate) use process::{Process, copy_of};
pub use system::adopt_orphans;
pub(crate) use system::pipe;
#[cfg(windows)]
pub(crate) use system::{Group, limit_own_stack};
#[cfg(unix)]
pub(crate) use unix::{Group, limit_own_stack};

use crate::files::data::Data;
use crate::text::crash;
use anyhow::Result;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::Duration;

/// A judge's megabyte.
pub const MB: u64 = 1 << 20;
/// Each new thread reserves a stack of the same size, which fails if it is absurdly large.
pub(crate) const LARGEST_STACK: u64 = 2048 * MB;

/// All sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    /// A run may go on for this long past its time, so that its time, or its crash, can be shown.
    pub overtime: Duration,
    /// Resident, of the program and all that it starts.
    pub memory: u64,
    /// With none, it is the system's. On Windows it is fixed when a program is linked.
    pub stack: Option<u64>,
    pub stdout: u64,
    pub stderr: u64,
}

impl Limits {
    /// With this, a program is not weighed while it runs, which would slow a compiler.
    pub(crate) const ANY_MEMORY: u64 = u64::MAX;

    /// The other limits only keep a program from taking all of the machine's memory or disk.
    pub fn of_time(time: Duration) -> Limits {
        Limits {
            time,
            overtime: Duration::ZERO,
            memory: 4096 * MB,
            stack: Some(1024 * MB),
            stdout: 256 * MB,
            stderr: 256 * MB,
        }
    }
}

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time(Duration),
    Memory(u64),
    Output(u64),
}

/// What a run has used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// From its start to its end.
    pub clock: Duration,
    /// By the clock, less the time in which it was kept from a processor; or its processor time, if
    /// that is more.
    pub time: Duration,
    /// Of all its threads and children.
    pub cpu_time: Duration,
    pub peak_bytes: u64,
    /// The most that its stack was seen to take. Only Linux tells.
    pub stack_bytes: u64,
}

/// How a run has ended.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
    pub exceeded: Option<Limit>,
    pub usage: Usage,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Data,
    pub stderr: Data,
}

impl Run {
    /// Its exit status, if it ended by itself and within the limits.
    pub fn code(&self) -> Option<i32> {
        let Ending {
            status, exceeded, ..
        } = self.ending;
        status.filter(|_| exceeded.is_none())?.code()
    }

    /// Whether a thread of a Rust program has panicked. The program may still have exited with 0.
    pub fn has_panicked(&self) -> Result<bool> {
        let is_a_report = |line: &str| line.contains("thread '") && line.contains(" panicked at ");
        let stderr = self.stderr.bytes()?;
        Ok(String::from_utf8_lossy(&stderr).lines().any(is_a_report))
    }

    /// Likewise for a generator or a brute force, which may be in any language.
    pub(crate) fn has_crashed(&self) -> Result<bool> {
        let stderr = self.stderr.bytes()?;
        Ok(crash::is_reported(&String::from_utf8_lossy(&stderr)))
    }
}

/// All three streams are files, as on a judge, so that no side can block the other.
pub fn run(command: &Command, input: &Data, limits: Limits) -> Result<Run> {
    signals::without_suspension(|| {
        let mut process = Process::start(command, input.open()?.into(), None, limits)?;
        while !process.is_over()? {
            rest(process.usage().time);
        }
        process.finish()
    })
}

/// As [`run`], for long work that notes its progress in `log`. It is stopped once it has added nothing
/// for `silence`, and may print as much as it likes, as only the end of that is kept.
pub fn run_while_it_writes(
    command: &Command,
    input: &Data,
    limits: Limits,
    log: &Data,
    silence: Duration,
) -> Result<Run> {
    signals::without_suspension(|| {
        let mut process = Process::start(command, input.open()?.into(), None, limits)?;
        let (mut written, mut last_written) = (0, Duration::ZERO);
        while !process.is_over()? && process.usage().time <= last_written + silence {
            if log.size() != written {
                (written, last_written) = (log.size(), process.usage().time);
            }
            process.drop_old_output()?;
            rest(process.usage().time);
        }
        process.finish()
    })
}

/// The pause between two looks at a program, which grows with its age.
pub(crate) fn rest(age: Duration) {
    thread::sleep((age / 20).clamp(Duration::from_micros(300), Duration::from_millis(4)));
}
