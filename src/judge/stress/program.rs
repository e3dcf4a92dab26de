//! Runs the program under stress once, within limits of time and output.

use std::cell::Cell;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::capture::{Capture, Keep};
use super::process_tree::ProcessTree;
use super::signals::Signals;

/// Enough of standard error for a stack trace.
const STDERR_KEPT: usize = 16 * 1024;
/// How long to wait for the pipes to close once every process within reach has ended.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);
const SHORTEST_SLEEP: Duration = Duration::from_micros(100);
const LONGEST_SLEEP: Duration = Duration::from_millis(10);
/// A longer time between two polls is not the program's: rbc was stopped, perhaps by a signal that
/// cannot be caught, and was not serving the pipes.
const LONGEST_STEP: Duration = Duration::from_millis(30);

/// A command, which is run directly and not through a shell.
pub(crate) struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    /// An interrupt ends the run that is under way, and all later ones.
    signals: Signals,
    /// How long rbc has been suspended.
    suspended: Cell<Duration>,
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

pub(super) struct ProgramRun {
    /// `None` if it was cut short at a limit.
    pub(super) status: Option<ExitStatus>,
    pub(super) elapsed: Duration,
    pub(super) stdout: Vec<u8>,
    /// Only its end.
    pub(super) stderr: Vec<u8>,
}

impl Program {
    pub(crate) fn new(name: OsString, arguments: Vec<OsString>, signals: Signals) -> Self {
        Self { name, arguments, signals, suspended: Cell::default() }
    }

    /// Gives a function that tells the time from now on, without any for which rbc is suspended.
    pub(super) fn stopwatch(&self) -> impl Fn() -> Duration {
        let (start, suspended) = (Instant::now(), self.suspended.get());
        move || (start.elapsed() + suspended).saturating_sub(self.suspended.get())
    }

    pub(super) fn run(&self, input: String, limits: Limits) -> Result<ProgramRun, Stop> {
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
            if self.signals.take_suspend_request() {
                tree.suspend_with_this_process();
            }
            status = tree.root.try_wait()?;
            Ok(status.is_some() || stdout.len() >= limits.output)
        })?;
        // Children that it left behind would keep the pipes open.
        drop(tree);
        self.wait_until(PIPE_PATIENCE, || Ok(stdout.has_ended() && stderr.has_ended()))?;
        Ok(ProgramRun { status, elapsed, stdout: stdout.into_bytes(), stderr: stderr.into_bytes() })
    }

    /// Returns how long it waited. Sleeps grow with that time, so a quick program costs little.
    fn wait_until(
        &self,
        patience: Duration,
        mut is_over: impl FnMut() -> io::Result<bool>,
    ) -> Result<Duration, Stop> {
        let (mut waited, mut last_poll) = (Duration::ZERO, Instant::now());
        loop {
            let step = last_poll.elapsed();
            last_poll += step;
            waited += step.min(LONGEST_STEP);
            self.suspended.update(|total| total + step.saturating_sub(LONGEST_STEP));
            let is_over = is_over()? || waited >= patience;
            if self.signals.is_interrupted() {
                return Err(Stop::Interrupted);
            }
            if is_over {
                return Ok(waited);
            }
            thread::sleep((waited / 8).clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
        }
    }
}
