//! The few figures that are read from `/proc`. The procfs crate would add a tenth to a first build,
//! and parses all of a file for each look.

use nix::unistd::{SysconfVar, sysconf};
use std::fs;
use std::time::Duration;

/// From `/proc/PID/stat`.
pub struct Stat {
    pub pid: i32,
    pub parent: i32,
    pub group: i32,
    /// It has ended, and has not been waited for.
    pub is_dead: bool,
    /// With that of the children that it has waited for.
    pub cpu_time: Duration,
}

impl Stat {
    pub fn of(pid: i32) -> Option<Stat> {
        let text = read(pid, "stat")?;
        // The fields are counted from 3, after a name that may hold anything.
        let fields = Vec::from_iter(text.rsplit_once(") ")?.1.split(' '));
        let field = |number: usize| fields.get(number - 3)?.parse::<i64>().ok();
        let ticks: i64 = (14..=17).map(field).sum::<Option<i64>>()?;
        let ticks_per_second = sysconf(SysconfVar::CLK_TCK).ok()??;
        Some(Stat {
            pid,
            parent: field(4)? as i32,
            group: field(5)? as i32,
            is_dead: fields[0] == "Z",
            cpu_time: Duration::from_secs_f64(ticks as f64 / ticks_per_second as f64),
        })
    }
}

pub fn read(pid: i32, file: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{pid}/{file}")).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

/// The sizes that these keys have in `status` or `smaps_rollup`; 0 once the process has ended.
pub fn bytes<const N: usize>(pid: i32, file: &str, keys: [&str; N]) -> [u64; N] {
    let text = read(pid, file).unwrap_or_default();
    keys.map(|key| {
        let rest = text
            .lines()
            .find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
        let kilobytes = rest.and_then(|rest| rest.split_whitespace().next()?.parse::<u64>().ok());
        kilobytes.unwrap_or(0) * 1024
    })
}

/// The processes in `/proc`, or the threads in `/proc/PID/task`.
pub fn numbers_in(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// The longest that one of its threads has been ready to run, with no processor free for it.
pub fn time_kept_waiting(pid: i32) -> Duration {
    let of_thread = |thread: i32| read(thread, "schedstat")?.split(' ').nth(1)?.parse().ok();
    let waits = numbers_in(&format!("/proc/{pid}/task")).filter_map(of_thread);
    Duration::from_nanos(waits.max().unwrap_or(0))
}
