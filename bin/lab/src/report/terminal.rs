//! Colour, progress, and other people's text on a terminal.

use crate::explore::source;
use anstyle::{AnsiColor, Style};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use judge::text::printable;
use serde::Serialize;
use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub const WIDTH: usize = 80;
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// It drops the colours unless it is a terminal and NO_COLOR is unset.
pub fn stdout() -> impl Write {
    anstream::stdout().lock()
}

/// On one line, and past the colour filter, which would also drop a DEL inside a string.
pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    let json = serde_json::to_string(value)?;
    Ok(writeln!(io::stdout().lock(), "{json}")?)
}

pub fn print_lines(lines: &[String]) -> anyhow::Result<()> {
    let mut out = stdout();
    Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
}

/// A paragraph that fits the width, and is safe to print.
pub fn wrapped(text: &str, indent: &str) -> Vec<String> {
    let hanging = if indent.is_empty() { "  " } else { indent };
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(indent)
        .subsequent_indent(hanging)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let text = printable(text);
    let lines = textwrap::wrap(&text, options);
    lines.iter().map(|line| line.trim_end().into()).collect()
}

pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(message));
}

/// An installed lab runs the solver that it was built with, whatever has been edited since.
pub fn check_source() -> anyhow::Result<()> {
    match source::differing_neighbour() {
        Some(path) => anyhow::bail!(
            "this runs the src/main.rs that isaac-lab was built from, and {path:?} differs; \
             rebuild with `cargo install --locked --path bin/lab`"
        ),
        None => Ok(()),
    }
}

/// `None` is stdin.
pub fn prompt_if_typed(file: Option<&Path>) {
    if file.is_none() && io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        let prompt = format!("Type or paste the input, and end it with {key}.");
        let _ = writeln!(io::stderr(), "{prompt}");
    }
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
        let is_broken = |events: PollFlags| events.contains(PollFlags::POLLERR);
        if poll(&mut fds, 0_u8).is_ok() && fds[0].revents().is_some_and(is_broken) {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
    }
    Ok(())
}

pub fn show(result: &(impl Serialize + fmt::Display), json: bool) -> anyhow::Result<()> {
    if json {
        return print_json(result);
    }
    Ok(io::stdout().write_all(result.to_string().as_bytes())?)
}
