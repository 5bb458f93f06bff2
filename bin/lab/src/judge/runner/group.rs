//! A program with its children: a process group on Unix, and a job object on Windows.

use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io;
use std::process::Command;
use std::thread;
use std::time::Duration;
use wait4::{ResUse, Wait4};

pub struct Group {
    child: Box<dyn ChildWrapper>,
    /// Known once the leader has ended.
    end: Option<ResUse>,
}

impl Group {
    pub fn start(command: Command, memory_limit: u64) -> io::Result<Group> {
        let child = wrapped(command, memory_limit)?.spawn()?;
        Ok(Group { child, end: None })
    }

    /// The leader's process.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        if self.end.is_none() {
            // SAFETY: the wrapper is never asked to wait, so it cannot disagree about the status.
            let leader = unsafe { self.child.try_inner_child_mut() };
            self.end = leader.ok_or(io::ErrorKind::Unsupported)?.try_wait4()?;
        }
        Ok(self.end.is_some())
    }

    /// Stops all its processes for as long as `meanwhile` takes.
    pub fn pause(&self, meanwhile: impl FnOnce()) {
        // These fail if nothing is left, which is as good as success.
        #[cfg(unix)]
        let _ = self.child.signal(signal_hook::consts::SIGSTOP);
        meanwhile();
        #[cfg(unix)]
        let _ = self.child.signal(signal_hook::consts::SIGCONT);
    }

    /// Kills whatever is left, and returns the leader's status and usage.
    pub fn end(mut self) -> io::Result<ResUse> {
        // This fails if nothing is left, which is as good as success.
        let _ = self.child.start_kill();
        while !self.has_ended()? {
            // The leader may have left its own group.
            self.child.inner_mut().start_kill()?;
            thread::sleep(Duration::from_micros(200));
        }
        Ok(self.end.expect("it has ended"))
    }
}

/// The stack may grow as large as the memory limit, as on a real judge, if the system allows that.
#[cfg(unix)]
fn wrapped(mut command: Command, memory_limit: u64) -> io::Result<CommandWrap> {
    use nix::sys::resource::{Resource, getrlimit, setrlimit};
    use std::os::unix::process::CommandExt;

    /// Each new thread reserves a stack of the same size, which fails if it is absurdly large.
    const LARGEST_STACK: u64 = 2 << 30;

    let (usual_stack, hard_limit) = getrlimit(Resource::RLIMIT_STACK)?;
    let stack = memory_limit
        .min(LARGEST_STACK)
        .clamp(usual_stack, hard_limit);
    // SAFETY: between fork and exec this makes system calls only; none allocates or locks.
    unsafe {
        command.pre_exec(move || {
            // Whichever of these is refused, the program still runs.
            let _ = setrlimit(Resource::RLIMIT_STACK, stack, hard_limit);
            let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
            #[cfg(target_os = "linux")]
            let _ = nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGKILL);
            Ok(())
        });
    }
    let mut wrapped = CommandWrap::from(command);
    wrapped.wrap(process_wrap::std::ProcessGroup::leader());
    Ok(wrapped)
}

/// The size of the stack is fixed when a Windows program is linked.
#[cfg(windows)]
fn wrapped(command: Command, _memory_limit: u64) -> io::Result<CommandWrap> {
    let mut wrapped = CommandWrap::from(command);
    wrapped.wrap(process_wrap::std::JobObject);
    Ok(wrapped)
}
