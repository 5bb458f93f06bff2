//! The time and the memory that a running program has used.

use super::Family;
use crate::run::{MB, Usage};
use procfs::process::{Process, Stat, Status};
use std::time::{Duration, Instant};

const WEIGH_EVERY: Duration = Duration::from_millis(10);
/// Less memory than this matters to no verdict.
const TRIFLE: u64 = 4 * MB;

/// The most that one run has been seen to use.
#[derive(Default)]
pub struct Gauge {
    /// The size of the judge, whose fork the program was before it became itself.
    inherited_bytes: u64,
    /// On the run's clock.
    last_weighing: Duration,
    kept_waiting: Duration,
    usage: Usage,
}

impl Gauge {
    /// Other threads may change the judge's size meanwhile, so it is taken before and after.
    pub fn around_start<T>(&mut self, start: impl FnOnce() -> T) -> T {
        let own_bytes = || status(std::process::id()).and_then(|own| own.rssanon);
        let (before, started, after) = (own_bytes(), start(), own_bytes());
        self.inherited_bytes = before.max(after).unwrap_or(0) * 1024;
        started
    }

    pub fn look(&mut self, family: &Family, clock: Duration) -> Usage {
        if let Some(leader) = status(family.leader) {
            let [peak, stack] = [leader.vmhwm, leader.vmstk].map(|kb| kb.unwrap_or(0) * 1024);
            self.usage.peak_bytes = self.usage.peak_bytes.max(peak);
            self.usage.stack_bytes = self.usage.stack_bytes.max(stack);
        }
        if clock >= self.last_weighing + WEIGH_EVERY {
            let start = Instant::now();
            self.weigh(&family.members());
            // Weighing gigabytes is slow, and must not take a core from the program.
            self.last_weighing = clock + 3 * start.elapsed();
        }
        let time = clock.saturating_sub(self.kept_waiting);
        self.usage.time = time.max(self.usage.cpu_time);
        self.usage
    }

    fn weigh(&mut self, family: &[Stat]) {
        let usage = &mut self.usage;
        let ticks = |stat: &Stat| stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        let ticks: u64 = family.iter().map(ticks).sum();
        let cpu_time = Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        usage.cpu_time = usage.cpu_time.max(cpu_time);

        let waits = family.iter().filter_map(time_kept_waiting);
        self.kept_waiting = waits.fold(self.kept_waiting, Duration::max);

        let resident = family.iter().map(|stat| stat.rss).sum::<u64>() * procfs::page_size();
        if family.len() == 1 {
            usage.peak_bytes = usage.peak_bytes.max(resident);
        } else if resident > usage.peak_bytes {
            // Shares grow as members exit, so one pass over a family that is ending can count a
            // page twice. A second pass cannot.
            let weigh = || family.iter().map(share_of_memory).sum::<u64>();
            usage.peak_bytes = usage.peak_bytes.max(weigh().min(weigh()));
        }
    }

    /// The kernel's peak for a program that has ended is exact, but never less than the judge's
    /// size. So it counts only if it is clearly more.
    pub fn own_part(&self, peak_bytes: u64) -> u64 {
        match peak_bytes > self.inherited_bytes + TRIFLE {
            true => peak_bytes,
            false => peak_bytes.min(TRIFLE),
        }
    }
}

fn status(pid: u32) -> Option<Status> {
    Process::new(pid as i32).ok()?.status().ok()
}

/// The longest that one of its threads has been ready to run, with no processor free for it.
fn time_kept_waiting(stat: &Stat) -> Option<Duration> {
    let threads = Process::new(stat.pid).ok()?.tasks().ok()?.flatten();
    let waits = threads.filter_map(|thread| Some(thread.schedstat().ok()?.run_delay));
    waits.max().map(Duration::from_nanos)
}

/// Resident memory, with each shared page divided among the processes that share it.
fn share_of_memory(stat: &Stat) -> u64 {
    let maps = Process::new(stat.pid).and_then(|process| process.smaps_rollup());
    let maps = maps.into_iter().flat_map(|maps| maps.memory_map_rollup);
    maps.filter_map(|map| map.extension.map.get("Pss").copied())
        .sum()
}
