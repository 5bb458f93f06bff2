//! macOS, and any other Unix: only the system's account of a program, once it has ended.

use super::Usage;
use std::process::Command;
use std::time::Duration;
use wait4::ResourceUsage;

/// Only Linux allows it.
pub fn adopt_orphans(_warn: fn(&str)) {}

/// What has left the process group cannot be found.
pub struct Family {
    pub leader: u32,
}

impl Family {
    pub fn of(_command: &mut Command) -> Family {
        Family { leader: 0 }
    }

    pub fn send(&self, signal: nix::sys::signal::Signal) {
        let _ = nix::sys::signal::killpg(nix::unistd::Pid::from_raw(self.leader as i32), signal);
    }

    pub fn end_strays(&self) {}
}

#[derive(Default)]
pub struct Gauge {}

impl Gauge {
    pub fn around_start<T>(&mut self, start: impl FnOnce() -> T) -> T {
        start()
    }

    pub fn look(&mut self, _family: &Family, clock: Duration) -> Usage {
        Usage {
            time: clock,
            ..Usage::default()
        }
    }

    /// The processor time and the peak of a run that has ended.
    pub fn last_look(&self, _family: &Family, leader: ResourceUsage) -> (Duration, u64) {
        (leader.utime + leader.stime, leader.maxrss)
    }
}
