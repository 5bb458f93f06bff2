//! What Linux and macOS share: a program is the leader of a process group.

use super::{LARGEST_STACK, Limits};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

pub struct Group(Child);

impl Group {
    pub fn start(mut command: Command, limits: Limits) -> io::Result<Group> {
        // SAFETY: between fork and exec this makes system calls only; none allocates or locks.
        unsafe {
            command.pre_exec(move || {
                limit_own_stack(limits.stack);
                #[cfg(target_os = "linux")]
                let _ = nix::sys::prctl::set_pdeathsig(Signal::SIGKILL);
                Ok(())
            });
        }
        command.process_group(0).spawn().map(Group)
    }

    pub fn leader(&mut self) -> &mut Child {
        &mut self.0
    }

    pub fn kill(&mut self) -> io::Result<()> {
        Ok(killpg(Pid::from_raw(self.0.id() as i32), Signal::SIGKILL)?)
    }
}

/// Gives this process a stack limit, which the programs that it starts inherit, and no core files.
/// If the system refuses either, a program still runs.
pub fn limit_own_stack(bytes: Option<u64>) {
    if let (Some(bytes), Ok((_, most))) = (bytes, getrlimit(Resource::RLIMIT_STACK)) {
        let bytes = bytes.min(LARGEST_STACK).min(most);
        let _ = setrlimit(Resource::RLIMIT_STACK, bytes, most);
    }
    let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
}
