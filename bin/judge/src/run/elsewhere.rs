//! macOS and Windows: only the system's account of a program, once it has ended.

use super::Usage;
use std::process::Command;
use std::time::Duration;

/// Only Linux allows it.
pub fn adopt_orphans(_warn: fn(&str)) {}

/// What has left the process group or the job cannot be found.
pub struct Family {
    pub leader: u32,
}

impl Family {
    pub fn of(_command: &mut Command) -> Family {
        Family { leader: 0 }
    }

    #[cfg(unix)]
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

    pub fn own_part(&self, peak_bytes: u64) -> u64 {
        peak_bytes
    }
}
