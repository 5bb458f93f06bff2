//! Windows: a job object keeps the account of a program and all that it starts.

use super::{Limits, Usage};
use process_wrap::std::{
    ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild, JobObjectHandle,
    KillOnDrop,
};
use std::any::Any;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command};
use std::ptr;
use std::time::Duration;
use wait4::ResourceUsage;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECTINFOCLASS,
    JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList, QueryInformationJobObject,
};
use windows_sys::Win32::System::Pipes::CreatePipe;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_VM_READ,
};

/// Nothing can leave a job.
pub fn adopt_orphans(_warn: fn(&str)) {}

/// A program's stack is fixed when it is linked.
pub fn limit_own_stack(_bytes: Option<u64>) {}

pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    /// The job ends with the judge, however that ends. Its group keeps the console's Ctrl-C from it,
    /// which would look like a crash.
    pub fn start(command: Command, _: Limits) -> io::Result<Group> {
        let mut wrapped = CommandWrap::from(command);
        wrapped.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
        wrapped.wrap(KillOnDrop).wrap(JobObject).spawn().map(Group)
    }

    pub fn leader(&mut self) -> &mut Child {
        // SAFETY: the wrapper is never asked to wait, so it cannot disagree about the status.
        unsafe { self.0.try_inner_child_mut() }.expect("it was started by std")
    }

    pub fn kill(&mut self) -> io::Result<()> {
        self.0.start_kill()
    }
}

/// Takes over what a call has just opened.
fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: it is null, or open and nobody else's.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

/// It holds 64 KB, as on Linux. The usual 4 KB would block a solution that asks much before it reads.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: both places can be written to.
    if unsafe { CreatePipe(&mut reader, &mut writer, ptr::null(), 1 << 16) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((owned(reader)?.into(), owned(writer)?.into()))
}

#[derive(Default)]
pub struct Family {
    pub leader: u32,
    job: Option<JobObjectHandle>,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 256],
}

impl Family {
    pub fn of(_command: &mut Command) -> Family {
        // Programs inherit this. Without it, one that has crashed lives on while Windows reports that.
        // SAFETY: it only sets flags.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        Family::default()
    }

    pub fn kill_the_rest(&self) {}

    pub fn keep_job_of(&mut self, group: &Group) {
        let child: Option<&JobObjectChild> = (&*group.0 as &dyn Any).downcast_ref();
        self.job = Some(child.expect("it was started in a job").job_handle().clone());
    }

    /// What the job does not tell stays zero.
    ///
    /// # Safety
    /// `T` is the structure of integers that goes with `class`.
    unsafe fn ask<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut answer: T = unsafe { std::mem::zeroed() };
        if let Some(job) = &self.job {
            let (job, place) = (job.as_handle().as_raw_handle(), (&raw mut answer).cast());
            let size = size_of::<T>() as u32;
            unsafe { QueryInformationJobObject(job, class, place, size, ptr::null_mut()) };
        }
        answer
    }

    fn cpu_time(&self) -> Duration {
        // SAFETY: the structure goes with the class.
        let account: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.ask(JobObjectBasicAccountingInformation) };
        Duration::from_nanos(100 * (account.TotalUserTime + account.TotalKernelTime) as u64)
    }

    fn resident_bytes(&self) -> u64 {
        // SAFETY: the structure goes with the class.
        let members: Members = unsafe { self.ask(JobObjectBasicProcessIdList) };
        let ids = members.ids.iter().take(members.listed as usize);
        ids.flat_map(|&id| working_set(id as u32)).sum()
    }
}

/// It fails for a process that has just gone.
fn working_set(id: u32) -> io::Result<u64> {
    let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ;
    // SAFETY: any number may be asked for.
    let process = owned(unsafe { OpenProcess(rights, 0, id) })?;
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is that of the counters.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    Ok(counters.WorkingSetSize as u64)
}

#[derive(Default)]
pub struct Gauge {
    peak_bytes: u64,
}

impl Gauge {
    pub fn around_start<T>(&mut self, start: impl FnOnce() -> T) -> T {
        start()
    }

    pub fn look(&mut self, family: &Family, clock: Duration) -> Usage {
        let cpu_time = family.cpu_time();
        self.peak_bytes = self.peak_bytes.max(family.resident_bytes());
        Usage {
            time: clock.max(cpu_time),
            cpu_time,
            peak_bytes: self.peak_bytes,
            ..Usage::default()
        }
    }

    /// The processor time and the peak of a run that has ended.
    pub fn last_look(&self, family: &Family, leader: ResourceUsage) -> (Duration, u64) {
        (family.cpu_time(), leader.maxrss)
    }
}
