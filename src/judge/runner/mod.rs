//! Runs a program once, under limits of time, memory and output.
//!
//! This core is the same on every system. `group` starts and kills a program with its children,
//! and `Watch` is what a system can tell about them while they run.

mod group;
mod stream;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod watch;

use super::language::{Language, LimitsInForce};
use super::{Interrupted, Usage, Verdict};
use anyhow::{Context, Result, bail};
use group::Group;
use signal_hook::consts::TERM_SIGNALS;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};
use stream::Stream;
use watch::Watch;

/// Enough for the 1,024 frames that Java prints after the name of an error.
const STDERR_KEPT: usize = 128 << 10;
const STDERR_LIMIT: usize = 64 << 20;
/// The pause between two looks at a program grows with its age, within these bounds.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(2);
/// Java sizes its own stack, and takes no more than this.
const JAVA_STACK_MEGABYTES: u64 = 1024;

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
    program: PathBuf,
    arguments: Vec<OsString>,
    limits: LimitsInForce,
    watch: Watch,
    /// The signal that has asked the judge to stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl Runner {
    pub fn new(program: PathBuf, arguments: &[OsString], limits: LimitsInForce) -> Result<Runner> {
        let signal = Arc::default();
        for &number in TERM_SIGNALS.iter().chain(group::HANG_UP) {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Runner {
            program,
            arguments: arguments.to_vec(),
            limits,
            watch: Watch::new()?,
            signal,
        })
    }

    pub fn run(
        &self,
        input: &[u8],
        time_limit: Duration,
        output_limit: usize,
    ) -> Result<Execution> {
        let memory_limit = self.limits.megabytes << 20;
        let mut command = self.command(input)?;
        let (stdout, to_stdout) = Stream::open(output_limit, usize::MAX)?;
        let (stderr, to_stderr) = Stream::open(STDERR_LIMIT, STDERR_KEPT)?;
        command.stdout(to_stdout).stderr(to_stderr);

        let mut gauge = self.watch.gauge();
        let start = Instant::now();
        let mut group = Group::start(command, memory_limit)
            .with_context(|| format!("cannot run {:?}", self.program))?;
        let broken_limit = |usage: Usage| {
            if usage.peak_bytes > memory_limit {
                Some(Verdict::MemoryLimit)
            } else if stdout.overflows() || stderr.overflows() {
                Some(Verdict::OutputLimit)
            } else {
                (usage.time > time_limit).then_some(Verdict::TimeLimit)
            }
        };
        let mut wait = || -> Result<Usage> {
            loop {
                gauge.look(group.id());
                let usage = gauge.usage(start.elapsed(), None);
                if let signal @ 1.. = self.signal.load(Ordering::Relaxed) {
                    bail!(Interrupted(signal));
                }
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

        stdout.wait_for_end();
        stderr.wait_for_end();
        let usage = gauge.usage(last_seen.time, Some(end.rusage));
        Ok(Execution {
            exceeded: broken_limit(usage),
            status: end.status,
            usage,
            stdout: stdout.kept(),
            stderr_tail: stderr.kept(),
        })
    }

    fn command(&self, input: &[u8]) -> Result<Command> {
        let file = file_with(input).with_context(|| {
            let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
            let folder = env::temp_dir();
            format!("the judge cannot write a temporary file in {folder:?}; check {variable}")
        })?;
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdin(file);
        if matches!(self.limits.language, Language::Java | Language::Kotlin) {
            // Options of the user's own come later, and so win.
            let stack = self.limits.megabytes.min(JAVA_STACK_MEGABYTES);
            let mut options = OsString::from(format!("-Xss{stack}m "));
            options.extend(env::var_os("JDK_JAVA_OPTIONS"));
            command.env("JDK_JAVA_OPTIONS", options);
        }
        Ok(command)
    }
}

/// Input comes from a file, as on a judge, so a program that never reads it blocks nothing.
fn file_with(input: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(file)
}
