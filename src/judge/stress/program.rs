//! Runs the program under stress once, within limits of time and output.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::capture::{Capture, Keep};
use super::process_tree::ProcessTree;

/// Enough of standard error for a stack trace.
const STDERR_KEPT: usize = 16 * 1024;
/// How long to wait for the pipes to close once every process within reach has ended.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);
const SHORTEST_NAP: Duration = Duration::from_micros(100);
const LONGEST_NAP: Duration = Duration::from_millis(10);

/// A command, which is run directly and not through a shell.
pub(crate) struct Program {
    pub(crate) name: OsString,
    pub(crate) arguments: Vec<OsString>,
    /// Setting it ends the run that is under way, and all later ones.
    pub(crate) interrupt: Arc<AtomicBool>,
}

/// Why the program could not be judged.
#[derive(Debug)]
pub(super) enum Stop {
    Interrupted,
    CannotRun(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::CannotRun(error)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) time: Duration,
    /// In bytes. Output that reaches it counts as endless.
    pub(super) output: usize,
}

pub(super) struct Run {
    /// `None` if it was cut short at a limit.
    pub(super) status: Option<ExitStatus>,
    pub(super) elapsed: Duration,
    pub(super) stdout: Vec<u8>,
    /// Only its end.
    pub(super) stderr: Vec<u8>,
}

impl Program {
    pub(super) fn run(&self, input: String, limits: Limits) -> Result<Run, Stop> {
        let (stdin, mut feed) = io::pipe()?;
        let ((from_stdout, stdout), (from_stderr, stderr)) = (io::pipe()?, io::pipe()?);
        let mut tree = ProcessTree::spawn(
            Command::new(&self.name)
                .args(&self.arguments)
                .stdin(stdin)
                .stdout(stdout)
                .stderr(stderr),
        )?;
        // A program need not read its input, so an error in writing it means nothing.
        thread::Builder::new().spawn(move || _ = feed.write_all(input.as_bytes()))?;
        let stdout = Capture::start(from_stdout, Keep::First(limits.output))?;
        let stderr = Capture::start(from_stderr, Keep::Last(STDERR_KEPT))?;

        let mut status = None;
        let elapsed = self.wait_until(limits.time, || {
            status = tree.root.try_wait()?;
            Ok(status.is_some() || stdout.len() >= limits.output)
        })?;
        // Children that it left behind would keep the pipes open.
        drop(tree);
        self.wait_until(PIPE_PATIENCE, || Ok(stdout.has_ended() && stderr.has_ended()))?;
        Ok(Run { status, elapsed, stdout: stdout.into_bytes(), stderr: stderr.into_bytes() })
    }

    /// Returns how long it waited. Naps grow with that time, so a quick program is seen to at once.
    fn wait_until(
        &self,
        patience: Duration,
        mut is_over: impl FnMut() -> io::Result<bool>,
    ) -> Result<Duration, Stop> {
        let start = Instant::now();
        loop {
            let waited = start.elapsed();
            let is_over = is_over()? || waited >= patience;
            if self.interrupt.load(Ordering::Relaxed) {
                return Err(Stop::Interrupted);
            }
            if is_over {
                return Ok(waited);
            }
            thread::sleep((waited / 8).clamp(SHORTEST_NAP, LONGEST_NAP));
        }
    }
}
