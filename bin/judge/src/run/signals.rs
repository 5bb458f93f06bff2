//! The signals that the judge itself gets. None may leave a program running, a file half written or
//! a temporary one behind.

use super::system::Family;
use crate::files::{saving, temporary};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{fmt, io, thread};

/// The signal that has asked the judge to end, or 0.
static END: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CTRL_Z: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// How often the judge has been continued after a stop.
static RESUMPTIONS: AtomicUsize = AtomicUsize::new(0);

/// The error when the judge is asked to end, with the number of the signal.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted(pub usize);

/// As if by SIGPIPE: the reader of the output has gone.
pub const BROKEN_PIPE: Interrupted = Interrupted(13);

impl Interrupted {
    /// As a shell reports it for a program that the signal has ended.
    pub fn exit_status(self) -> u8 {
        128 + self.0 as u8
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// After a signal to end, every run fails with [`Interrupted`], and the caller has so long to show
/// what it has found. The process then ends even if it is blocked, say on a full pipe.
pub fn catch(time_to_report: Duration) -> io::Result<()> {
    let end_on = |number: i32| flag::register_usize(number, END.clone(), number as usize);
    for &number in TERM_SIGNALS {
        end_on(number)?;
    }
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigHandler, Signal, signal};
        flag::register(Signal::SIGTSTP as i32, CTRL_Z.clone())?;
        // A limit on the size of files then fails a write, as a full disk does.
        flag::register(Signal::SIGXFSZ as i32, Arc::default())?;
        // SAFETY: the handler only counts, and neither ignoring nor the default runs any code.
        unsafe {
            low_level::register(Signal::SIGCONT as i32, || {
                RESUMPTIONS.fetch_add(1, Ordering::Relaxed);
            })?;
            // While it is ignored, as it may be inherited, no child can be waited for.
            signal(Signal::SIGCHLD, SigHandler::SigDfl)?;
            // Under `nohup` it is ignored already, and stays so.
            let before = signal(Signal::SIGHUP, SigHandler::SigIgn)?;
            if !matches!(before, SigHandler::SigIgn) {
                end_on(Signal::SIGHUP as i32)?;
            }
        }
    }
    thread::Builder::new().spawn(move || act_on_signals(time_to_report))?;
    Ok(())
}

fn act_on_signals(time_to_report: Duration) -> ! {
    const TICK: Duration = Duration::from_millis(20);
    loop {
        thread::sleep(TICK);
        if CTRL_Z.swap(false, Ordering::Relaxed) {
            #[cfg(unix)]
            suspend();
        }
        if let Err(Interrupted(signal)) = check_for_end() {
            thread::sleep(time_to_report);
            while !running().is_empty() {
                thread::sleep(TICK);
            }
            let _nothing_is_half_written = saving::hold_off();
            temporary::remove_all();
            #[cfg(unix)]
            let _ = low_level::emulate_default_handler(signal as i32);
            low_level::exit(Interrupted(signal).exit_status().into());
        }
    }
}

pub(crate) fn ask_to_end(Interrupted(signal): Interrupted) {
    let _ = END.compare_exchange(0, signal, Ordering::Relaxed, Ordering::Relaxed);
}

pub fn check_for_end() -> Result<(), Interrupted> {
    match END.load(Ordering::Relaxed) {
        0 => Ok(()),
        signal => Err(Interrupted(signal)),
    }
}

fn running() -> MutexGuard<'static, Vec<Weak<Family>>> {
    static RUNNING: Mutex<Vec<Weak<Family>>> = Mutex::new(Vec::new());
    let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    running.retain(|family| family.strong_count() > 0);
    running
}

/// The family counts as running for as long as the result is held.
pub(super) fn watch_over(family: Family) -> Arc<Family> {
    let family = Arc::new(family);
    running().push(Arc::downgrade(&family));
    family
}

/// Stops the judge, and all that it runs, until it is continued.
#[cfg(unix)]
fn suspend() {
    use nix::sys::signal::Signal::{SIGCONT, SIGSTOP};
    let families: Vec<_> = running().iter().filter_map(Weak::upgrade).collect();
    families.iter().for_each(|family| family.send(SIGSTOP));
    let _ = low_level::raise(SIGSTOP as i32);
    families.iter().for_each(|family| family.send(SIGCONT));
}

/// A run during which the judge was stopped has no true time, and is made anew.
pub(crate) fn without_suspension<T>(
    mut run: impl FnMut() -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    loop {
        let before = RESUMPTIONS.load(Ordering::Relaxed);
        let result = run()?;
        if RESUMPTIONS.load(Ordering::Relaxed) == before {
            return Ok(result);
        }
    }
}
