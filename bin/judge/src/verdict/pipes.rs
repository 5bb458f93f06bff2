//! The pipes between a solution and an interactor.
//!
//! The judge keeps a copy of each end. So neither side is killed for writing to one that has gone, and
//! neither sees the end of its input before the judge has noted who ended first.

use crate::run;
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

const LINES_KEPT: usize = 12;
const BYTES_OF_A_LINE: usize = 512;
/// Less than this may be what a side sends as it sees the other stopped.
const MUCH_UNREAD: u64 = 4096;
/// Only a process that has escaped its end could keep a pipe open for longer.
const TIME_TO_EMPTY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Transcript {
    /// The last lines, each with its speaker. A line is complete once it ends with LF.
    pub lines: VecDeque<(Side, Vec<u8>)>,
    pub bytes: usize,
}

impl Transcript {
    fn add(&mut self, speaker: Side, text: &[u8]) {
        self.bytes += text.len();
        for part in text.split_inclusive(|&byte| byte == b'\n') {
            match self.lines.back_mut() {
                Some((last, line)) if *last == speaker && !line.ends_with(b"\n") => {
                    line.truncate(BYTES_OF_A_LINE);
                    line.extend(part);
                }
                _ => self.lines.push_back((speaker, part.into())),
            }
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Recorder(Arc<Mutex<Transcript>>);

impl Recorder {
    pub fn transcript(&self) -> MutexGuard<'_, Transcript> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Passes all that comes from a pipe into a new one.
    fn relay(self, speaker: Side, mut from: PipeReader) -> io::Result<PipeReader> {
        let (reader, mut to) = run::pipe()?;
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut buffer) {
                let mut text = buffer[..count].to_vec();
                if cfg!(windows) {
                    // There C and Python print each LF as CRLF.
                    text.retain(|&byte| byte != b'\r');
                }
                self.transcript().add(speaker, &text);
                // This fails once the run is over.
                let _ = to.write_all(&text);
            }
        })?;
        Ok(reader)
    }
}

/// From one side to the other.
pub struct Pipe {
    writer: Option<PipeWriter>,
    reader: Option<PipeReader>,
    discarded: Option<Receiver<u64>>,
}

impl Pipe {
    /// With the speaker's end and the listener's.
    pub fn new(
        speaker: Side,
        recorder: Option<&Recorder>,
    ) -> io::Result<(Pipe, PipeWriter, PipeReader)> {
        let (mut reader, writer) = run::pipe()?;
        if let Some(recorder) = recorder {
            reader = recorder.clone().relay(speaker, reader)?;
        }
        let pipe = Pipe {
            writer: Some(writer.try_clone()?),
            reader: Some(reader.try_clone()?),
            discarded: None,
        };
        Ok((pipe, writer, reader))
    }

    /// From now on, the listener sees it when the speaker has closed its end.
    pub fn release(&mut self) {
        self.writer = None;
    }

    /// For when the listener has gone.
    pub fn discard_the_rest(&mut self) -> io::Result<()> {
        if let Some(mut reader) = self.reader.take() {
            let (sender, receiver) = mpsc::channel();
            let discard = move || sender.send(io::copy(&mut reader, &mut io::sink()).unwrap_or(0));
            thread::Builder::new().spawn(discard)?;
            self.discarded = Some(receiver);
        }
        Ok(())
    }

    /// Once both sides have gone: whether the listener has left much unread.
    pub fn close(mut self) -> io::Result<bool> {
        self.release();
        self.discard_the_rest()?;
        let bytes = self
            .discarded
            .and_then(|count| count.recv_timeout(TIME_TO_EMPTY).ok());
        Ok(bytes.is_some_and(|bytes| bytes >= MUCH_UNREAD))
    }
}
