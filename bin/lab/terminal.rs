//! Colour, progress, and other people's text on a terminal.

use anstyle::{AnsiColor, Style};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use std::fmt;
use std::io::{self, Write};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// It drops the colours unless it is a terminal and NO_COLOR is unset.
pub fn stdout() -> impl Write {
    anstream::stdout().lock()
}

/// On one line, and past the colour filter, which would also drop a DEL inside a string.
pub fn print_json(value: &serde_json::Value) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{value}")
}

/// One line that cannot move the cursor or hide in plain sight.
pub fn printable(text: &str) -> String {
    let hides = |c: char| c.is_control() || c == '\u{FEFF}' || (c.is_whitespace() && c != ' ');
    text.chars()
        .map(|c| {
            if hides(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// On stderr, if that is a terminal. It goes away when dropped.
pub fn progress(what: &'static str, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{wide_bar} {human_pos}/{human_len} {msg}, {rate}/s, {eta} left",
        None => "{spinner} {human_pos} {msg}, {rate}/s",
    };
    let rate = |state: &ProgressState, to: &mut dyn fmt::Write| {
        _ = write!(to, "{}", HumanCount(state.per_sec() as u64))
    };
    let style = ProgressStyle::with_template(template)
        .expect("the templates are valid")
        .with_key("rate", rate);
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style)
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}

/// Fails once the reader of stdout has gone, so that a long search need not find something to notice.
pub fn check_reader() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use nix::poll::{PollFd, PollFlags, poll};
        use std::os::fd::AsFd;
        let stdout = io::stdout();
        let mut fds = [PollFd::new(stdout.as_fd(), PollFlags::empty())];
        if poll(&mut fds, 0_u8).is_ok()
            && fds[0]
                .revents()
                .is_some_and(|events| events.contains(PollFlags::POLLERR))
        {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
    }
    Ok(())
}
