//! Finding, weighing and ending everything that a program has started.
//!
//! A process group is not enough, as a child can leave it. The judge is made a subreaper instead: an
//! orphan becomes its child, so the whole family always hangs below the judge in `/proc`.

use anyhow::{Context, Result};
use nix::errno::Errno;
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{Id, WaitPidFlag, waitid, waitpid};
use nix::unistd::{Pid, getpid};
use procfs::process::{Stat, all_processes};
use std::thread;
use std::time::{Duration, Instant};

/// A process that outlasts SIGKILL this long is stuck in the kernel or is another user's.
const PATIENCE: Duration = Duration::from_secs(2);

pub struct Family {
    /// Children that the judge had before it ran anything, as a shell's `> >(tee log)` makes.
    strangers: Vec<i32>,
}

impl Family {
    pub fn adopt_orphans() -> Result<Family> {
        nix::sys::prctl::set_child_subreaper(true).context("cannot become a subreaper")?;
        procfs::process::Process::myself().context("cannot read /proc")?;
        Ok(Family {
            strangers: Family {
                strangers: Vec::new(),
            }
            .members()
            .iter()
            .map(|stat| stat.pid)
            .collect(),
        })
    }

    fn members(&self) -> Vec<Stat> {
        let all = all_processes()
            .into_iter()
            .flatten()
            .filter_map(|process| process.ok()?.stat().ok());
        let mut others: Vec<Stat> = all
            .filter(|stat| !self.strangers.contains(&stat.pid))
            .collect();
        let (mut members, mut parents) = (Vec::new(), vec![getpid().as_raw()]);
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |stat| stat.ppid == parent) {
                parents.push(child.pid);
                members.push(child);
            }
        }
        members
    }

    /// The resident memory of all members together.
    pub fn bytes(&self) -> u64 {
        self.members()
            .iter()
            .map(|stat| stat.rss * procfs::page_size())
            .sum()
    }

    /// Kills and reaps every member that is left once the `leader` has been waited for.
    pub fn end(&self, leader: Pid) {
        // A member that has just gone makes these calls fail, which is as good as success.
        let _ = killpg(leader, Signal::SIGKILL);
        let start = Instant::now();
        let peek = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
        while waitid(Id::All, peek) != Err(Errno::ECHILD) && start.elapsed() < PATIENCE {
            let members = self.members();
            if members.is_empty() && !self.strangers.is_empty() {
                return;
            }
            for pid in members.iter().map(|stat| Pid::from_raw(stat.pid)) {
                let _ = kill(pid, Signal::SIGKILL);
                let _ = waitpid(pid, Some(WaitPidFlag::WNOHANG));
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}
