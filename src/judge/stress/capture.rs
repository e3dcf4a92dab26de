//! Reads a program's output on a thread of its own, in bounded memory.

use std::io::{self, Read};
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

const BLOCK: usize = 16 * 1024;

/// Which bytes to keep.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    /// The pipe is closed after these.
    First(usize),
    Last(usize),
}

/// The thread is never joined, since a process beyond reach may hold the pipe open for ever.
pub(super) struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    pub(super) fn start(pipe: impl Read + Send + 'static, keep: Keep) -> io::Result<Self> {
        let bytes = Arc::default();
        let shared = Arc::clone(&bytes);
        let reader = thread::Builder::new().spawn(move || read(pipe, keep, &shared))?;
        Ok(Self { bytes, reader })
    }

    pub(super) fn len(&self) -> usize {
        lock(&self.bytes).len()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        mem::take(&mut lock(&self.bytes))
    }
}

fn read(mut pipe: impl Read, keep: Keep, bytes: &Mutex<Vec<u8>>) {
    let mut block = [0; BLOCK];
    loop {
        let length = match pipe.read(&mut block) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(length) => length,
        };
        let mut bytes = lock(bytes);
        bytes.extend_from_slice(&block[..length]);
        match keep {
            Keep::First(most) if bytes.len() >= most => return bytes.truncate(most),
            Keep::First(_) => {}
            Keep::Last(most) => {
                let excess = bytes.len().saturating_sub(most);
                bytes.drain(..excess);
            }
        }
    }
}

fn lock(bytes: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    bytes.lock().unwrap_or_else(PoisonError::into_inner)
}
