//! The watch on Linux: finding, weighing and ending everything that a program has started.
//!
//! A process group is not enough, as a child can leave it. The judge is made a subreaper as well:
//! an orphan becomes its child, so the whole family always hangs below the judge in `/proc`.

use super::group::Group;
use crate::judge::Usage;
use casebook::run::time_kept_waiting;
use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{Id, WaitPidFlag, waitid, waitpid};
use nix::unistd::{Pid, getpid};
use procfs::process::{Process, Stat, all_processes};
use std::thread;
use std::time::{Duration, Instant};
use wait4::ResourceUsage;

/// A process that outlasts SIGKILL this long is stuck in the kernel or is another user's.
const PATIENCE: Duration = Duration::from_secs(2);
const WEIGH_EVERY: Duration = Duration::from_millis(10);
/// Less memory than this matters to no verdict.
const TRIFLE: u64 = 4 << 20;

pub struct Watch {
    /// Children that the judge had before it ran anything, as a shell's `> >(tee log)` makes.
    strangers: Vec<i32>,
}

impl Watch {
    pub fn new(warn: fn(&str)) -> Watch {
        if nix::sys::prctl::set_child_subreaper(true).is_err() {
            warn("this system refuses a subreaper, so a child that leaves its group is not seen");
        }
        if peak_of(getpid().as_raw()) == 0 {
            warn("this system shows no peak of memory, so memory is watched less closely");
        }
        let mut watch = Watch {
            strangers: Vec::new(),
        };
        watch.strangers = watch.family().iter().map(|stat| stat.pid).collect();
        watch
    }

    /// For a program that is about to be started.
    pub fn gauge(&self) -> Gauge<'_> {
        let own = Process::myself().and_then(|judge| judge.status());
        Gauge {
            watch: self,
            inherited_bytes: own.ok().and_then(|own| own.vmrss).unwrap_or(0) * 1024,
            next_weighing: Instant::now() + WEIGH_EVERY,
            cpu_time: Duration::ZERO,
            kept_waiting: Duration::ZERO,
            peak_bytes: 0,
        }
    }

    fn family(&self) -> Vec<Stat> {
        let all = all_processes().into_iter().flatten();
        let mut others: Vec<Stat> = all
            .filter_map(|process| process.ok()?.stat().ok())
            .filter(|stat| !self.strangers.contains(&stat.pid))
            .collect();
        let (mut family, mut parents) = (Vec::new(), vec![getpid().as_raw()]);
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |stat| stat.ppid == parent) {
                parents.push(child.pid);
                family.push(child);
            }
        }
        family
    }

    /// Stops the whole family for as long as `meanwhile` takes.
    pub fn pause(&self, group: &Group, meanwhile: fn()) {
        let send = |signal: Signal| {
            for stat in self.family() {
                let _ = kill(Pid::from_raw(stat.pid), signal);
            }
        };
        group.pause(|| {
            send(Signal::SIGSTOP);
            meanwhile();
            send(Signal::SIGCONT);
        });
    }

    /// Kills and reaps whatever is left once the leader has been waited for.
    pub fn end_strays(&self) {
        let start = Instant::now();
        let peek = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
        while waitid(Id::All, peek) != Err(Errno::ECHILD) && start.elapsed() < PATIENCE {
            let family = self.family();
            if family.is_empty() && !self.strangers.is_empty() {
                return;
            }
            for pid in family.iter().map(|stat| Pid::from_raw(stat.pid)) {
                // One that has just gone makes these calls fail, which is as good as success.
                let _ = kill(pid, Signal::SIGKILL);
                let _ = waitpid(pid, Some(WaitPidFlag::WNOHANG));
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// The most that one run has been seen to use.
pub struct Gauge<'a> {
    watch: &'a Watch,
    /// The size of the judge, whose fork the program was before it became itself.
    inherited_bytes: u64,
    next_weighing: Instant,
    cpu_time: Duration,
    kept_waiting: Duration,
    peak_bytes: u64,
}

impl Gauge<'_> {
    pub fn look(&mut self, leader: u32) {
        self.peak_bytes = self.peak_bytes.max(peak_of(leader as i32));
        let start = Instant::now();
        if start >= self.next_weighing {
            self.weigh_family();
            // Weighing gigabytes is slow, and must not take a core from the program.
            self.next_weighing = Instant::now() + WEIGH_EVERY.max(2 * start.elapsed());
        }
    }

    fn weigh_family(&mut self) {
        let family = self.watch.family();
        let ticks = |stat: &Stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        let ticks: u64 = family.iter().map(ticks).sum();
        let cpu_time = Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        self.cpu_time = self.cpu_time.max(cpu_time);

        let waits = family.iter().map(|stat| time_kept_waiting(stat.pid as u32));
        self.kept_waiting = waits.fold(self.kept_waiting, Duration::max);

        let resident: u64 = family.iter().map(resident_bytes).sum();
        if family.len() == 1 {
            self.peak_bytes = self.peak_bytes.max(resident);
        } else if resident > self.peak_bytes {
            // Shares grow as members exit, so one pass over a family that is ending can count a
            // page twice. A second pass cannot.
            let weigh = || family.iter().map(share_of_memory).sum::<u64>();
            self.peak_bytes = self.peak_bytes.max(weigh().min(weigh()));
        }
    }

    /// Time in which it was kept waiting is not counted, unless its own threads were the cause.
    pub fn usage(&self, clock: Duration) -> Usage {
        let time = clock.saturating_sub(self.kept_waiting);
        Usage {
            time: time.max(self.cpu_time.min(clock)),
            cpu_time: self.cpu_time,
            peak_bytes: self.peak_bytes,
        }
    }

    /// `account` is the kernel's, once the program has ended. Its peak is exact, but never less
    /// than the judge's size, so it counts only if it is clearly more.
    pub fn with_account(&self, seen: Usage, account: ResourceUsage) -> Usage {
        let is_programs_own = account.maxrss > self.inherited_bytes + TRIFLE;
        let cap = if is_programs_own { u64::MAX } else { TRIFLE };
        Usage {
            time: seen.time,
            cpu_time: seen.cpu_time.max(account.utime + account.stime),
            peak_bytes: seen.peak_bytes.max(account.maxrss.min(cap)),
        }
    }
}

/// The peak of one process since its exec; 0 once it has ended.
fn peak_of(pid: i32) -> u64 {
    let status = Process::new(pid).and_then(|process| process.status());
    status.ok().and_then(|status| status.vmhwm).unwrap_or(0) * 1024
}

fn resident_bytes(stat: &Stat) -> u64 {
    stat.rss * procfs::page_size()
}

/// Resident memory, with each shared page divided among the processes that share it.
fn share_of_memory(stat: &Stat) -> u64 {
    let maps = Process::new(stat.pid).and_then(|process| process.smaps_rollup());
    let maps = maps.into_iter().flat_map(|maps| maps.memory_map_rollup);
    maps.filter_map(|map| map.extension.map.get("Pss").copied())
        .sum()
}
