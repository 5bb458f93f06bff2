//! The signals that the lab itself gets. None may leave a program running or a file half written.

use super::Interrupted;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

/// The signal that has asked the lab to end, or 0.
static END: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CTRL_Z: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static WAS_RESUMED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// It is held while a program runs. The runner then answers the signals.
static RUNNING: Mutex<()> = Mutex::new(());

/// After a signal to end, the lab has so long to show what it has found. It then ends even if it is
/// blocked, say on a full pipe.
pub fn catch(time_to_report: Duration) -> io::Result<()> {
    let end_on = |number: i32| flag::register_usize(number, END.clone(), number as usize);
    for &number in TERM_SIGNALS {
        end_on(number)?;
    }
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigHandler, Signal, signal};
        flag::register(Signal::SIGCONT as i32, WAS_RESUMED.clone())?;
        flag::register(Signal::SIGTSTP as i32, CTRL_Z.clone())?;
        // SAFETY: neither ignoring nor the default runs any code.
        unsafe {
            // While it is ignored, as it may be inherited, no child can be waited for.
            signal(Signal::SIGCHLD, SigHandler::SigDfl)?;
            // Under `nohup` it is ignored already, and stays so.
            let before = signal(Signal::SIGHUP, SigHandler::SigIgn)?;
            if !matches!(before, SigHandler::SigIgn) {
                end_on(Signal::SIGHUP as i32)?;
            }
        }
    }
    thread::Builder::new().spawn(move || answer_between_runs(time_to_report))?;
    Ok(())
}

fn answer_between_runs(time_to_report: Duration) -> ! {
    loop {
        thread::sleep(Duration::from_millis(20));
        if let Ok(_between_runs) = RUNNING.try_lock()
            && take_ctrl_z()
        {
            suspend();
        }
        if let Err(Interrupted(signal)) = check_for_end() {
            thread::sleep(time_to_report);
            let _all_is_tidy = (program_runs(), casebook::saving::hold_off());
            let _ = low_level::emulate_default_handler(signal as i32);
            low_level::exit(128 + signal as i32);
        }
    }
}

pub(super) fn program_runs() -> MutexGuard<'static, ()> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn check_for_end() -> Result<(), Interrupted> {
    match END.load(Ordering::Relaxed) {
        0 => Ok(()),
        signal => Err(Interrupted(signal)),
    }
}

pub(super) fn take_ctrl_z() -> bool {
    CTRL_Z.swap(false, Ordering::Relaxed)
}

/// Stops the lab until it is continued.
pub(super) fn suspend() {
    #[cfg(unix)]
    let _ = low_level::raise(signal_hook::consts::SIGSTOP);
    take_resumption();
}

/// Whether the lab has been stopped, other than by `suspend`, since this was last asked.
pub(super) fn take_resumption() -> bool {
    WAS_RESUMED.swap(false, Ordering::Relaxed)
}
