//! The time and the memory that a running program has used.

use super::Family;
use super::proc::{self, Stat};
use crate::run::{MB, Usage};
use std::time::{Duration, Instant};
use wait4::ResourceUsage;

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
        let own_bytes = || proc::bytes(std::process::id() as i32, "status", ["RssAnon"])[0];
        let (before, started, after) = (own_bytes(), start(), own_bytes());
        self.inherited_bytes = before.max(after);
        started
    }

    pub fn look(&mut self, family: &Family, clock: Duration) -> Usage {
        let [peak, stack] = proc::bytes(family.leader as i32, "status", ["VmHWM", "VmStk"]);
        self.usage.peak_bytes = self.usage.peak_bytes.max(peak);
        self.usage.stack_bytes = self.usage.stack_bytes.max(stack);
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
        let cpu_time = family.iter().map(|stat| stat.cpu_time).sum();
        usage.cpu_time = usage.cpu_time.max(cpu_time);

        let waits = family.iter().map(|stat| proc::time_kept_waiting(stat.pid));
        self.kept_waiting = waits.fold(self.kept_waiting, Duration::max);

        let total = |file: &str, key: &str| -> u64 {
            family
                .iter()
                .map(|stat| proc::bytes(stat.pid, file, [key])[0])
                .sum()
        };
        let resident = total("status", "VmRSS");
        if family.len() == 1 {
            usage.peak_bytes = usage.peak_bytes.max(resident);
        } else if resident > usage.peak_bytes {
            // Here each shared page is divided among those that share it. Shares grow as members
            // exit, so one pass over a family that is ending can count a page twice. Two cannot.
            let weigh = || total("smaps_rollup", "Pss");
            usage.peak_bytes = usage.peak_bytes.max(weigh().min(weigh()));
        }
    }

    /// The processor time and the peak of a run that has ended. The kernel's peak is exact, but never
    /// less than the judge's size. So it counts only if it is clearly more.
    pub fn last_look(&self, _family: &Family, leader: ResourceUsage) -> (Duration, u64) {
        let peak_bytes = if leader.maxrss > self.inherited_bytes + TRIFLE {
            leader.maxrss
        } else {
            leader.maxrss.min(TRIFLE)
        };
        (leader.utime + leader.stime, peak_bytes)
    }
}
