//! The watch on macOS and Windows: only the system's account of the program, once it has ended.

use crate::judge::Usage;
use std::time::Duration;
use wait4::ResourceUsage;

pub struct Watch;

pub struct Gauge;

impl Watch {
    pub fn new(_warn: fn(&str)) -> Watch {
        Watch
    }

    pub fn gauge(&self) -> Gauge {
        Gauge
    }

    /// What has left the process group or the job cannot be found.
    pub fn end_strays(&self) {}
}

impl Gauge {
    pub fn look(&mut self, _leader: u32) {}

    pub fn usage(&self, time: Duration, account: Option<ResourceUsage>) -> Usage {
        Usage {
            time,
            cpu_time: account.map_or(Duration::ZERO, |account| account.utime + account.stime),
            peak_bytes: account.map_or(0, |account| account.maxrss),
        }
    }
}
