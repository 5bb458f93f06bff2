//! `cargo every-answer [--from SLICE]`: `src/main.rs` against the digests of all 2^31 states.

mod answers;

use answers::digest::SLICES;
use answers::{claim, slices};
use anyhow::{Context, Error, Result, bail};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

/// Where stderr is no terminal, progress gets a line for so many slices.
const SLICES_PER_LINE: u64 = 100;

/// The slice at which a run of this very code was stopped. It has passed all that come before.
struct Bookmark(PathBuf);

impl Bookmark {
    fn new() -> Bookmark {
        let name = format!("every-answer-{}", claim::fingerprint());
        Bookmark(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name))
    }

    fn slice(&self) -> u64 {
        let text = fs::read_to_string(&self.0).unwrap_or_default();
        text.parse().unwrap_or(0)
    }

    /// A run that has passed the last slice leaves the next one to begin anew.
    fn move_past(&self, slice: u64) -> Result<()> {
        let next = (slice + 1) % SLICES;
        fs::write(&self.0, next.to_string()).with_context(|| format!("cannot write {:?}", self.0))
    }
}

fn chosen_slice() -> Result<Option<u64>> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [flag, number] if flag == "--from" => match number.parse() {
            Ok(slice @ ..SLICES) => Ok(Some(slice)),
            _ => bail!("{number:?} is no slice; they run from 0 to {}", SLICES - 1),
        },
        _ => bail!("usage: cargo every-answer [--from SLICE]"),
    }
}

fn show_progress(first: u64, next: u64, start: Instant) {
    let pace = start.elapsed().as_secs_f64() / (next - first) as f64;
    let minutes = (pace * (SLICES - next) as f64 / 60.0).ceil();
    let line = format!("slice {next} of {SLICES}, {minutes} min left");
    if io::stderr().is_terminal() {
        eprint!("{line:<40}\r");
    } else if next.is_multiple_of(SLICES_PER_LINE) {
        eprintln!("{line}");
    }
}

fn main() -> Result<()> {
    let stored = slices::stored().map_err(Error::msg)?;
    let bookmark = Bookmark::new();
    let first = chosen_slice()?.unwrap_or(bookmark.slice()).min(SLICES - 1);
    let leaves_no_gap = first <= bookmark.slice();
    if leaves_no_gap {
        eprintln!("From slice {first}. If it is stopped, `cargo every-answer` continues it.");
    }

    let start = Instant::now();
    for slice in first..SLICES {
        slices::check(slice, &stored).map_err(Error::msg)?;
        if leaves_no_gap {
            bookmark.move_past(slice)?;
        }
        show_progress(first, slice + 1, start);
    }
    if leaves_no_gap {
        claim::renew().with_context(|| format!("cannot write {}", claim::FILE))?;
        let file = claim::FILE;
        println!("The dungeon and verdict of all 2^31 states are right. Commit {file}.");
    } else {
        println!("The slices from {first} on are right. The claim needs the earlier ones too.");
    }
    Ok(())
}
