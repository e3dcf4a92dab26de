//! Pipes with a thread each, for systems that cannot poll them. The methods are those of `polled`.
//!
//! The threads are never joined, since a process beyond reach may hold a pipe open for ever.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::{BLOCK, Stream};

pub(crate) struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<(Stream, Vec<u8>)>,
    has_output_ended: bool,
}

impl Pipes {
    pub(crate) fn new(mut stdin: PipeWriter, outputs: [PipeReader; 2]) -> io::Result<Self> {
        let (input, unsent) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new()
            .spawn(move || unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        // The bound makes a program that floods wait.
        let (sender, output) = mpsc::sync_channel(1);
        for (stream, mut pipe) in [Stream::Stdout, Stream::Stderr].into_iter().zip(outputs) {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || {
                let mut block = [0; BLOCK];
                while let Ok(length @ 1..) = pipe.read(&mut block)
                    && sender.send((stream, block[..length].to_vec())).is_ok()
                {}
            })?;
        }
        Ok(Self { input: Some(input), output, has_output_ended: false })
    }

    pub(crate) fn send(&mut self, bytes: &[u8]) {
        if let Some(input) = &self.input {
            // A program need not read its input.
            _ = input.send(bytes.to_vec());
        }
    }

    pub(crate) fn end_input(&mut self) {
        self.input = None;
    }

    pub(crate) fn has_output_ended(&self) -> bool {
        self.has_output_ended
    }

    #[expect(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
    pub(crate) fn receive(
        &mut self,
        patience: Duration,
        mut take: impl FnMut(Stream, &[u8]),
    ) -> io::Result<()> {
        match self.output.recv_timeout(patience) {
            Ok((stream, bytes)) => take(stream, &bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if self.has_output_ended => thread::sleep(patience),
            Err(RecvTimeoutError::Disconnected) => self.has_output_ended = true,
        }
        Ok(())
    }
}
