//! Runs a program once, under limits of time, memory and output.
//!
//! This core is the same on every system. `group` starts and kills a program with its children,
//! and `Watch` is what a system can tell about them while they run.

#[cfg(not(target_os = "linux"))]
mod elsewhere;
mod group;
#[cfg(target_os = "linux")]
mod linux;
mod stream;

use super::language::LimitsInForce;
use super::program::Executable;
use super::{Usage, Verdict, signals};
use anyhow::{Context, Result};
#[cfg(not(target_os = "linux"))]
use elsewhere::Watch;
use group::Group;
#[cfg(target_os = "linux")]
use linux::Watch;
use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};
use stream::Stream;

/// Enough for the 1,024 frames that Java prints after the name of an error.
const STDERR_KEPT: usize = 128 << 10;
const STDERR_LIMIT: usize = 64 << 20;
/// The pause between two looks at a program grows with its age, within these bounds.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(2);

/// One run of a program, before its output is looked at.
pub struct Execution {
    /// The limit that it broke.
    pub exceeded: Option<Verdict>,
    pub status: ExitStatus,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr_tail: Vec<u8>,
}

pub struct Runner {
    executable: Executable,
    limits: LimitsInForce,
    watch: Watch,
}

impl Runner {
    pub fn new(executable: Executable, limits: LimitsInForce, warn: fn(&str)) -> Runner {
        Runner {
            executable,
            limits,
            watch: Watch::new(warn),
        }
    }

    /// A run during which the judge alone was stopped has no true time, and is made anew.
    pub fn run(&self, input: &[u8], time: Duration, output_limit: usize) -> Result<Execution> {
        loop {
            let execution = self.run_once(input, time, output_limit)?;
            if !signals::take_resumption() {
                return Ok(execution);
            }
        }
    }

    fn run_once(&self, input: &[u8], time: Duration, output_limit: usize) -> Result<Execution> {
        let memory_limit = self.limits.megabytes << 20;
        let mut command = self.limits.command(&self.executable);
        command.stdin(casebook::run::file_with(input)?);
        let (stdout, to_stdout) = Stream::open(output_limit, usize::MAX)?;
        let (stderr, to_stderr) = Stream::open(STDERR_LIMIT, STDERR_KEPT)?;
        command.stdout(to_stdout).stderr(to_stderr);

        let mut gauge = self.watch.gauge();
        let _running = signals::program_runs();
        let mut start = Instant::now();
        let mut group = Group::start(command, memory_limit)
            .with_context(|| format!("cannot run {:?}", self.executable.path))?;
        let broken_limit = |usage: Usage| {
            if usage.peak_bytes > memory_limit {
                Some(Verdict::MemoryLimit)
            } else if stdout.overflows() || stderr.overflows() {
                Some(Verdict::OutputLimit)
            } else {
                (usage.time > time).then_some(Verdict::TimeLimit)
            }
        };
        let mut wait = || -> Result<Usage> {
            loop {
                if signals::take_ctrl_z() {
                    let pause = Instant::now();
                    self.watch.pause(&group, signals::suspend);
                    start += pause.elapsed();
                }
                gauge.look(group.id());
                let usage = gauge.usage(start.elapsed());
                signals::check_for_end()?;
                if group.has_ended()? || broken_limit(usage).is_some() {
                    return Ok(usage);
                }
                thread::sleep((usage.time / 50).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
            }
        };
        let last_seen = wait();
        let end = group.end();
        self.watch.end_strays();
        let (last_seen, end) = (last_seen?, end?);

        let (stdout_bytes, stderr_tail) = (stdout.kept(), stderr.kept());
        let usage = gauge.with_account(last_seen, end.rusage);
        Ok(Execution {
            exceeded: broken_limit(usage),
            status: end.status,
            usage,
            stdout: stdout_bytes,
            stderr_tail,
        })
    }
}
