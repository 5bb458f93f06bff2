//! The watch on macOS and Windows: only the system's account of the program, once it has ended.

use super::group::Group;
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

    pub fn pause(&self, group: &Group, meanwhile: fn()) {
        group.pause(meanwhile);
    }

    /// What has left the process group or the job cannot be found.
    pub fn end_strays(&self) {}
}

impl Gauge {
    pub fn look(&mut self, _leader: u32) {}

    pub fn usage(&self, time: Duration) -> Usage {
        Usage {
            time,
            ..Usage::default()
        }
    }

    pub fn with_account(&self, seen: Usage, account: ResourceUsage) -> Usage {
        Usage {
            time: seen.time,
            cpu_time: account.utime + account.stime,
            peak_bytes: account.maxrss,
        }
    }
}
