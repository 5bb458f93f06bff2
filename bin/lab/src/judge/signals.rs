//! The signals that the judge itself gets.

use crate::judge::Interrupted;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

#[derive(Default)]
pub struct Signals {
    /// The one that has asked the judge to stop, or 0.
    stop: Arc<AtomicUsize>,
    was_resumed: Arc<AtomicBool>,
}

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        let signals = Signals::default();
        let stop_on =
            |number: i32| flag::register_usize(number, signals.stop.clone(), number as usize);
        for &number in TERM_SIGNALS {
            stop_on(number)?;
        }
        #[cfg(unix)]
        {
            use nix::sys::signal::{SigHandler::SigIgn, Signal, signal};
            flag::register(Signal::SIGCONT as i32, signals.was_resumed.clone())?;
            // Under `nohup` it is ignored already, and stays so. SAFETY: ignoring runs no code.
            if !matches!(unsafe { signal(Signal::SIGHUP, SigIgn) }?, SigIgn) {
                stop_on(Signal::SIGHUP as i32)?;
            }
        }
        Ok(signals)
    }

    pub fn check_for_stop(&self) -> Result<(), Interrupted> {
        match self.stop.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => Err(Interrupted(signal)),
        }
    }

    /// Whether the judge has been suspended since this was last asked.
    pub fn take_resumption(&self) -> bool {
        self.was_resumed.swap(false, Ordering::Relaxed)
    }
}
