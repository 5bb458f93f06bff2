//! A program's stdout or stderr, read by a thread of its own.

use std::io::{self, PipeWriter, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// A pipe that stays open this long after the program is gone is held by a process that got away.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Stream {
    limit: usize,
    content: Arc<Mutex<Content>>,
    ended: Receiver<()>,
}

#[derive(Default)]
struct Content {
    tail: Vec<u8>,
    total: usize,
}

fn locked(content: &Mutex<Content>) -> MutexGuard<'_, Content> {
    content.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Stream {
    /// A stream that keeps its last `tail_length` bytes, and the end for the program to write to.
    /// Reading stops just past the limit.
    pub fn open(limit: usize, tail_length: usize) -> io::Result<(Stream, PipeWriter)> {
        let ((reader, writer), (sender, ended)) = (io::pipe()?, mpsc::channel());
        let content = Arc::<Mutex<Content>>::default();
        let (shared, mut reader) = (content.clone(), reader.take(limit as u64 + 1));
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 1 << 16];
            // A pipe that cannot be read any further has ended.
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let mut content = locked(&shared);
                content.total += count;
                content.tail.extend(&buffer[..count]);
                let surplus = content.tail.len().saturating_sub(tail_length);
                content.tail.drain(..surplus);
            }
            drop(sender);
        })?;
        let stream = Stream {
            limit,
            content,
            ended,
        };
        Ok((stream, writer))
    }

    pub fn overflows(&self) -> bool {
        locked(&self.content).total > self.limit
    }

    /// It waits for the stream to end.
    pub fn kept(&self) -> Vec<u8> {
        let _ = self.ended.recv_timeout(PATIENCE);
        std::mem::take(&mut locked(&self.content).tail)
    }
}
