//! macOS, and any other Unix: only the system's account of a program, once it has ended.

use super::Usage;
use std::io::{self, PipeReader, PipeWriter};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use wait4::ResourceUsage;

/// Only Linux allows it.
pub fn adopt_orphans(_warn: fn(&str)) {}

/// For a moment, any child would inherit a new pipe, and then keep it open. Starting a program makes
/// a pipe too.
fn one_at_a_time<T>(work: impl FnOnce() -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    one_at_a_time(io::pipe)
}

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

    pub fn kill_the_rest(&self) {}
}

#[derive(Default)]
pub struct Gauge {}

impl Gauge {
    pub fn around_start<T>(&mut self, start: impl FnOnce() -> T) -> T {
        one_at_a_time(start)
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
