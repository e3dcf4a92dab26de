//! Pipes that the calling thread polls.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

use super::{BLOCK, Stream};

/// Each pipe is `None` once it is closed.
pub(crate) struct Pipes {
    stdin: Option<PipeWriter>,
    unsent: VecDeque<u8>,
    is_input_complete: bool,
    outputs: [Option<PipeReader>; 2],
    block: Vec<u8>,
}

impl Pipes {
    pub(crate) fn new(stdin: PipeWriter, outputs: [PipeReader; 2]) -> io::Result<Self> {
        ioctl_fionbio(&stdin, true)?;
        Ok(Self {
            stdin: Some(stdin),
            unsent: VecDeque::new(),
            is_input_complete: false,
            outputs: outputs.map(Some),
            block: vec![0; BLOCK],
        })
    }

    /// What the pipe cannot take yet is kept for later.
    pub(crate) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        self.write();
    }

    /// The program's input ends after what has been sent.
    pub(crate) fn end_input(&mut self) {
        self.is_input_complete = true;
        self.write();
    }

    pub(crate) fn has_output_ended(&self) -> bool {
        self.outputs.iter().all(Option::is_none)
    }

    /// Waits for output, for at most `patience`, and hands over a block of each stream that has any.
    pub(crate) fn receive(
        &mut self,
        patience: Duration,
        mut take: impl FnMut(Stream, &[u8]),
    ) -> io::Result<()> {
        let readers = self.outputs.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let writer = self.stdin.iter().filter(|_| !self.unsent.is_empty());
        let mut waits: Vec<_> =
            readers.chain(writer.map(|pipe| PollFd::new(pipe, PollFlags::OUT))).collect();
        match poll(&mut waits, Timespec::try_from(patience).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut readiness = waits.iter().map(|wait| !wait.revents().is_empty());
        let is_ready = self
            .outputs
            .each_ref()
            .map(|output| output.is_some() && readiness.next() == Some(true));
        for stream in [Stream::Stdout, Stream::Stderr] {
            let output = &mut self.outputs[stream as usize];
            let Some(pipe) = output.as_mut().filter(|_| is_ready[stream as usize]) else {
                continue;
            };
            match pipe.read(&mut self.block) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => *output = None,
                Ok(length) => take(stream, &self.block[..length]),
            }
        }
        self.write();
        Ok(())
    }

    fn write(&mut self) {
        while let Some(pipe) = self.stdin.as_mut().filter(|_| !self.unsent.is_empty()) {
            match pipe.write(self.unsent.as_slices().0) {
                Ok(length) => _ = self.unsent.drain(..length),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                // A program need not read its input.
                Err(_) => self.stdin = None,
            }
        }
        self.unsent.clear();
        if self.is_input_complete {
            self.stdin = None;
        }
    }
}
