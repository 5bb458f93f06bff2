//! Printing that does not panic once the reader has gone, as after `| head`. The work then ends as it
//! does on a signal, with nothing left running.

use crate::run::signals;
use std::fmt;
use std::io::{ErrorKind, Write};

/// As `println!`.
#[macro_export]
macro_rules! say {
    ($($text:tt)*) => { $crate::report::say::line(std::io::stdout(), format_args!($($text)*)) };
}

/// As `eprintln!`.
#[macro_export]
macro_rules! remark {
    ($($text:tt)*) => { $crate::report::say::line(std::io::stderr(), format_args!($($text)*)) };
}

pub fn line(mut stream: impl Write, text: fmt::Arguments) {
    heed(writeln!(stream, "{text}"));
}

/// For what is printed in another way.
pub fn heed<T>(printed: std::io::Result<T>) {
    if let Err(error) = printed {
        if error.kind() != ErrorKind::BrokenPipe {
            let _ = writeln!(std::io::stderr(), "error: cannot print: {error}");
        }
        signals::ask_to_end(signals::BROKEN_PIPE);
    }
}
