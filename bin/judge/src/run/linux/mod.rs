//! Linux: finding, weighing and ending everything that a program has started, through `/proc`.

mod family;
mod gauge;
mod proc;

pub use family::Family;
pub use gauge::Gauge;
pub use std::io::pipe;

/// Makes this process the parent of every orphan below it, so that even one that has left its group
/// and cleared its environment is found. Nothing tells whose orphan it was, so this is only for a
/// process that runs one program at a time. `warn` hears what this system does not allow.
pub fn adopt_orphans(warn: fn(&str)) {
    if nix::sys::prctl::set_child_subreaper(true).is_err() {
        warn("this system refuses a subreaper, so a child that leaves its group may not be seen");
    }
    let judge = std::process::id() as i32;
    let is_listed = proc::numbers_in("/proc").any(|pid| pid == judge);
    if !is_listed || proc::bytes(judge, "status", ["VmHWM"]) == [0] {
        warn("this system shows little of its processes, so memory is watched less closely");
    }
}
