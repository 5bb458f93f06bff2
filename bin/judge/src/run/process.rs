//! A running program with its children: a process group on Unix, and a job object on Windows.

use super::system::{Family, Gauge};
use super::{Ending, Group, Limit, Limits, Run, Usage, signals};
use crate::files::data::Data;
use crate::files::room;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Seek};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, thread};
use wait4::{ResUse, Wait4};

/// Dropping it kills whatever is left.
pub struct Process {
    group: Group,
    family: Arc<Family>,
    gauge: Gauge,
    limits: Limits,
    start: Instant,
    usage: Usage,
    /// The system's account of the program, once it has ended.
    end: Option<ResUse>,
    is_over: bool,
    was_stopped: bool,
    stdout: Data,
    stderr: Data,
    /// The files of those two, which share their positions with the program's.
    streams: [File; 2],
}

impl Process {
    /// Unless `stdout` leads elsewhere, the output is kept.
    pub fn start(
        model: &Command,
        stdin: Stdio,
        stdout: Option<Stdio>,
        limits: Limits,
    ) -> Result<Process> {
        signals::check_for_end()?;
        let (kept_stdout, to_stdout) = Data::open_ended()?;
        let (kept_stderr, to_stderr) = Data::open_ended()?;
        let streams = [to_stdout.try_clone()?, to_stderr.try_clone()?];
        let mut command = copy_of(model);
        command.stdin(stdin).stderr(to_stderr);
        command.stdout(stdout.unwrap_or(to_stdout.into()));

        let mut family = Family::of(&mut command);
        let mut gauge = Gauge::default();
        let start = Instant::now();
        let group = gauge.around_start(|| Group::start(command, limits));
        let mut group = group.with_context(|| format!("cannot start {:?}", model.get_program()))?;
        family.leader = group.leader().id();
        #[cfg(windows)]
        family.keep_job_of(&group);
        // On Windows it has been suspended until now, and perhaps scanned for viruses.
        let start = if cfg!(windows) { Instant::now() } else { start };
        Ok(Process {
            group,
            family: signals::watch_over(family),
            gauge,
            limits,
            start,
            usage: Usage::default(),
            end: None,
            is_over: false,
            was_stopped: false,
            stdout: kept_stdout,
            stderr: kept_stderr,
            streams,
        })
    }

    /// As of the last look.
    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// Looks at it. Once it has ended or broken a limit, all its family is ended too.
    pub fn is_over(&mut self) -> Result<bool> {
        if !self.is_over {
            match self.limits.memory {
                Limits::ANY_MEMORY => self.usage.time = self.start.elapsed(),
                _ => self.usage = self.gauge.look(&self.family, self.start.elapsed()),
            }
            self.usage.clock = self.start.elapsed();
            if self.has_ended()? || self.exceeded(self.limits.overtime).is_some() {
                self.stop()?;
            }
        }
        signals::check_for_end()?;
        Ok(self.is_over)
    }

    /// Stops it, unless it is over, and tells how it went.
    pub fn finish(&mut self) -> Result<Run> {
        self.stop()?;
        room::check_after_a_run(&self.streams, self.start)?;
        let status = self.end.map(|end| end.status);
        Ok(Run {
            ending: Ending {
                status: status.filter(|_| !self.was_stopped),
                exceeded: self.exceeded(Duration::ZERO),
                usage: self.usage,
            },
            stdout: self.stdout.clone(),
            stderr: self.stderr.clone(),
        })
    }

    /// Empties a stream that is half way to its limit.
    pub fn drop_old_output(&mut self) -> io::Result<()> {
        for (mut file, limit) in self
            .streams
            .iter()
            .zip([self.limits.stdout, self.limits.stderr])
        {
            if file.metadata()?.len() > limit / 2 {
                file.set_len(0)?;
                file.rewind()?;
            }
        }
        Ok(())
    }

    pub fn exceeded(&self, overtime: Duration) -> Option<Limit> {
        let limits = self.limits;
        if self.usage.peak_bytes > limits.memory {
            Some(Limit::Memory(limits.memory))
        } else if self.stdout.size() > limits.stdout {
            Some(Limit::Output(limits.stdout))
        } else if self.stderr.size() > limits.stderr {
            Some(Limit::Output(limits.stderr))
        } else {
            (self.usage.time > limits.time + overtime).then_some(Limit::Time(limits.time))
        }
    }

    fn has_ended(&mut self) -> io::Result<bool> {
        if self.end.is_none() {
            self.end = self.group.leader().try_wait4()?;
        }
        Ok(self.end.is_some())
    }

    fn stop(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.is_over, true) {
            return Ok(());
        }
        self.was_stopped = self.end.is_none();
        // This fails if nothing is left, which is as good as success.
        let _ = self.group.kill();
        while !self.has_ended()? {
            // The leader may have left its own group.
            let _ = self.group.leader().kill();
            thread::sleep(Duration::from_micros(200));
        }
        self.family.kill_the_rest();
        if let Some(ResUse { rusage, .. }) = self.end {
            let (cpu_time, peak_bytes) = self.gauge.last_look(&self.family, rusage);
            let usage = &mut self.usage;
            usage.cpu_time = usage.cpu_time.max(cpu_time);
            usage.time = usage.time.max(usage.cpu_time);
            usage.peak_bytes = usage.peak_bytes.max(peak_bytes);
        }
        Ok(())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

/// A command can be started only once, as its streams and its group are set on it.
///
/// The copy inherits none of `RUST_MIN_STACK`, `RUSTC_BOOTSTRAP` and their kind, which would let a
/// program do what no judge does. Rustup's variables only choose a compiler.
pub fn copy_of(model: &Command) -> Command {
    let mut command = Command::new(model.get_program());
    for (name, _) in env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if upper.starts_with("RUST") && !upper.starts_with("RUSTUP") {
            command.env_remove(name);
        }
    }
    command.args(model.get_args());
    for (name, value) in model.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    if let Some(folder) = model.get_current_dir() {
        command.current_dir(folder);
    }
    command
}
