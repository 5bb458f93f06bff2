//! A program and all that it has started.
//!
//! A process group is not enough, as a child can leave it. So each run also gets a variable of its
//! own, which its descendants inherit wherever they go.

use super::proc::{self, Stat};
use nix::sys::prctl::get_child_subreaper;
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::{Pid, getpid};
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// A process that outlasts SIGKILL this long is stuck in the kernel or is another user's.
const TIME_TO_DIE: Duration = Duration::from_secs(2);
const MOMENT: Duration = Duration::from_millis(1);

pub struct Family {
    pub leader: u32,
    /// The variable, as it stands in an environment.
    mark: String,
    /// The processes that were there before it, in order. They need no second look.
    older: Vec<i32>,
}

impl Family {
    /// Marks a command that is about to be started.
    pub fn of(command: &mut Command) -> Family {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let number = RUNS.fetch_add(1, Ordering::Relaxed);
        let name = format!("JUDGE_RUN_{}_{number}", getpid());
        command.env(&name, "1");
        let mut older: Vec<_> = proc::numbers_in("/proc").collect();
        older.sort_unstable();
        Family {
            leader: 0,
            mark: name + "=1",
            older,
        }
    }

    fn is_older(&self, pid: i32) -> bool {
        self.older.binary_search(&pid).is_ok()
    }

    pub(super) fn members(&self) -> Vec<Stat> {
        let (judge, leader) = (getpid().as_raw(), self.leader as i32);
        let newer = proc::numbers_in("/proc").filter(|&pid| !self.is_older(pid));
        let mut others: Vec<_> = newer.filter_map(Stat::of).collect();
        let belongs = |stat: &mut Stat| {
            if stat.pid == leader || stat.group == leader {
                true
            } else if stat.parent == judge {
                get_child_subreaper().unwrap_or(false)
            } else {
                // An orphan has been handed to an older process.
                self.is_older(stat.parent) && !stat.is_dead && self.has_marked(stat.pid)
            }
        };
        let mut members: Vec<_> = others.extract_if(.., belongs).collect();
        let mut next = 0;
        while let Some(parent) = members.get(next).map(|stat| stat.pid) {
            members.extend(others.extract_if(.., |stat| stat.parent == parent));
            next += 1;
        }
        members
    }

    fn has_marked(&self, pid: i32) -> bool {
        for _ in 0..5 {
            match proc::read(pid, "environ") {
                // The file is empty for a moment while the process starts another program.
                Some(variables) if variables.is_empty() => thread::sleep(MOMENT),
                variables => return variables.is_some_and(|text| text.contains(&self.mark)),
            }
        }
        false
    }

    /// Here and below, a process that has just gone makes a call fail, which is as good as success.
    pub fn send(&self, signal: Signal) {
        let _ = killpg(Pid::from_raw(self.leader as i32), signal);
        for stat in self.members() {
            let _ = kill(Pid::from_raw(stat.pid), signal);
        }
    }

    /// Kills whatever is left once the leader has been waited for.
    pub fn kill_the_rest(&self) {
        let start = Instant::now();
        // A dead process is left to its parent to reap, unless that is the judge.
        let is_left = |stat: &Stat| !stat.is_dead || stat.parent == getpid().as_raw();
        loop {
            let members = self.members();
            if !members.iter().any(is_left) || start.elapsed() > TIME_TO_DIE {
                return;
            }
            for pid in members.iter().map(|stat| Pid::from_raw(stat.pid)) {
                let _ = kill(pid, Signal::SIGKILL);
                let _ = waitpid(pid, Some(WaitPidFlag::WNOHANG));
            }
            thread::sleep(MOMENT);
        }
    }
}
