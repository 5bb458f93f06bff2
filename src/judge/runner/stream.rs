//! A program's stdout or stderr, read by a thread of its own.

use std::io::{self, PipeWriter, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// A pipe that stays open this long after the program is gone is held by a process that got away.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Stream {
    sink: Sink,
    ended: Receiver<()>,
}

#[derive(Clone)]
struct Sink {
    limit: usize,
    tail_length: usize,
    content: Arc<Mutex<Content>>,
}

#[derive(Default)]
struct Content {
    tail: Vec<u8>,
    total: usize,
}

impl Stream {
    /// A stream that keeps its last `tail_length` bytes, and the end for the program to write to.
    /// Reading stops just past the limit.
    pub fn open(limit: usize, tail_length: usize) -> io::Result<(Stream, PipeWriter)> {
        let (reader, writer) = io::pipe()?;
        let (sender, ended) = mpsc::channel();
        let sink = Sink {
            limit,
            tail_length,
            content: Arc::default(),
        };
        let mut copy = sink.clone();
        thread::Builder::new().spawn(move || {
            // A pipe that cannot be read any further has ended.
            let _ = io::copy(&mut io::Read::take(reader, limit as u64 + 1), &mut copy);
            drop(sender);
        })?;
        Ok((Stream { sink, ended }, writer))
    }

    pub fn overflows(&self) -> bool {
        self.sink.content().total > self.sink.limit
    }

    pub fn wait_for_end(&self) {
        let _ = self.ended.recv_timeout(PATIENCE);
    }

    pub fn kept(&self) -> Vec<u8> {
        std::mem::take(&mut self.sink.content().tail)
    }
}

impl Sink {
    fn content(&self) -> MutexGuard<'_, Content> {
        self.content.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut content = self.content();
        content.total += bytes.len();
        content.tail.extend(bytes);
        let surplus = content.tail.len().saturating_sub(self.tail_length);
        content.tail.drain(..surplus);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
