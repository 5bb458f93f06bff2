//! Runs a program once, under limits of time, memory and output.

use super::family::Family;
use super::{Interrupted, Run, Verdict};
use crate::reference::Limits;
use anyhow::{Context, Result, bail};
use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};
use wait4::{ResUse, Wait4};

const WEIGH_EVERY: Duration = Duration::from_millis(10);
const STDERR_KEPT: usize = 2 << 10;
const STDERR_LIMIT: usize = 64 << 20;

pub struct Runner {
    command: Vec<OsString>,
    limits: Limits,
    family: Family,
    /// The signal that has asked the judge to stop, or 0.
    signal: Arc<AtomicUsize>,
}

/// How the watch over a program ended.
enum End {
    Exited(ResUse),
    Exceeded(Verdict),
}

impl Runner {
    pub fn new(command: &[OsString], limits: Limits) -> Result<Runner> {
        check_program(command.first().context("no command to run")?)?;
        let signal = Arc::default();
        for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Runner {
            command: command.to_vec(),
            limits,
            family: Family::adopt_orphans()?,
            signal,
        })
    }

    pub fn run(&self, input: &[u8], output_limit: usize) -> Result<Run> {
        let start = Instant::now();
        let (mut child, mut streams) = self
            .start(input)
            .with_context(|| format!("cannot run {:?}", self.command[0]))?;
        let (leader, mut peak_bytes) = (Pid::from_raw(child.id() as i32), 0);
        let end = self.watch(&mut child, &mut streams, output_limit, &mut peak_bytes);
        let time = start.elapsed();
        let usage = match end {
            Ok(End::Exited(usage)) => Ok(usage),
            _ => child.kill().and_then(|()| child.wait4()),
        };
        self.family.end(leader);
        let (end, usage) = (end?, usage?);
        while !streams.overflows(output_limit) && streams.read(0)? {}

        // The kernel's peak is exact, but starts from the size of the judge, whose fork the program was.
        let own_bytes = getrusage(UsageWho::RUSAGE_SELF)?.max_rss() as u64 * 1024;
        let exceeded = match end {
            End::Exceeded(verdict) => Some(verdict),
            End::Exited(_) if usage.rusage.maxrss > self.memory_limit().max(own_bytes) => {
                Some(Verdict::MemoryLimit)
            }
            End::Exited(_) if streams.overflows(output_limit) => Some(Verdict::OutputLimit),
            End::Exited(_) => {
                (time.as_secs_f64() > self.limits.seconds).then_some(Verdict::TimeLimit)
            }
        };
        let (peak_bytes, [stdout, stderr_tail]) =
            (peak_bytes.max(usage.rusage.maxrss), streams.kept);
        Ok(Run {
            exceeded,
            status: usage.status,
            time,
            peak_bytes,
            stdout,
            stderr_tail,
        })
    }

    fn memory_limit(&self) -> u64 {
        self.limits.megabytes << 20
    }

    /// Input comes from a file, as on a judge, so a program that never reads it blocks nothing.
    fn start(&self, input: &[u8]) -> io::Result<(Child, Streams)> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        let ((stdout, to_stdout), (stderr, to_stderr)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(file)
            .stdout(to_stdout)
            .stderr(to_stderr)
            .process_group(0);
        // SAFETY: between fork and exec this makes two system calls, and neither allocates nor locks.
        unsafe {
            command.pre_exec(|| {
                setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
                Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?)
            });
        }
        Ok((
            command.spawn()?,
            Streams {
                pipes: [Some(stdout), Some(stderr)],
                kept: Default::default(),
                totals: [0; 2],
            },
        ))
    }

    fn watch(
        &self,
        child: &mut Child,
        streams: &mut Streams,
        output_limit: usize,
        peak_bytes: &mut u64,
    ) -> Result<End> {
        let (start, mut weighed) = (Instant::now(), Instant::now());
        loop {
            if let signal @ 1.. = self.signal.load(Ordering::Relaxed) {
                bail!(Interrupted(signal));
            } else if let Some(usage) = child.try_wait4()? {
                return Ok(End::Exited(usage));
            } else if *peak_bytes > self.memory_limit() {
                return Ok(End::Exceeded(Verdict::MemoryLimit));
            } else if streams.overflows(output_limit) {
                return Ok(End::Exceeded(Verdict::OutputLimit));
            } else if start.elapsed().as_secs_f64() > self.limits.seconds {
                return Ok(End::Exceeded(Verdict::TimeLimit));
            } else if weighed.elapsed() >= WEIGH_EVERY {
                *peak_bytes = self.family.bytes().max(*peak_bytes);
                weighed = Instant::now();
            } else if streams.pipes.iter().any(Option::is_some) {
                streams.read(2)?;
            } else {
                thread::sleep(Duration::from_micros(100));
            }
        }
    }
}

/// The C library would hand a file that is neither a binary nor a `#!` script to a shell.
fn check_program(program: &OsString) -> Result<()> {
    let Ok(path) = which::which(program) else {
        let hint = match program.to_string_lossy() {
            name if Path::new(program).is_file() && name.contains('/') => {
                "it is not executable; put its interpreter first"
            }
            _ if Path::new(program).is_file() => {
                "it is not on the PATH; put ./ or its interpreter first"
            }
            name if name.contains(' ') => {
                "there is no such executable file; do not quote the whole command"
            }
            _ => "there is no such executable file",
        };
        bail!("cannot run {program:?}: {hint}");
    };
    let mut head = Vec::new();
    let readable = File::open(path)
        .and_then(|file| file.take(4).read_to_end(&mut head))
        .is_ok();
    if readable && !head.starts_with(b"#!") && head != b"\x7FELF" {
        bail!(
            "cannot run {program:?}: it is not a binary and has no #! line; put its interpreter first"
        );
    }
    Ok(())
}

/// A program's stdout and stderr: the open pipes, what is kept of each, and how much came.
struct Streams {
    pipes: [Option<PipeReader>; 2],
    kept: [Vec<u8>; 2],
    totals: [usize; 2],
}

impl Streams {
    fn overflows(&self, output_limit: usize) -> bool {
        self.totals[0] > output_limit || self.totals[1] > STDERR_LIMIT
    }

    /// Reads what arrives within the time, and says whether anything did.
    fn read(&mut self, milliseconds: u8) -> io::Result<bool> {
        let open: Vec<usize> = (0..2)
            .filter(|&index| self.pipes[index].is_some())
            .collect();
        let mut fds: Vec<_> = self
            .pipes
            .iter()
            .flatten()
            .map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
            .collect();
        match poll(&mut fds, milliseconds) {
            Err(Errno::EINTR) => return Ok(true),
            result => result?,
        };
        let ready: Vec<usize> = open
            .into_iter()
            .zip(fds)
            .filter(|(_, fd)| fd.any() != Some(false))
            .map(|(index, _)| index)
            .collect();
        let mut buffer = [0; 64 << 10];
        for &index in &ready {
            let count = self.pipes[index]
                .as_mut()
                .map_or(Ok(0), |pipe| pipe.read(&mut buffer))?;
            self.pipes[index].take_if(|_| count == 0);
            self.kept[index].extend(&buffer[..count]);
            self.totals[index] += count;
        }
        let surplus = self.kept[1].len().saturating_sub(STDERR_KEPT);
        self.kept[1].drain(..surplus);
        Ok(!ready.is_empty())
    }
}
