//! A running program: feeds it, collects what it writes, and waits for it within a time limit.

use std::process::Command;
use std::time::Duration;
use std::{fmt, io};

use super::clock::Stopwatch;
use super::exit::Exit;
use super::pipes::{Pipes, Stream};
use super::process_tree::ProcessTree;
use super::sandbox;
use super::signals::Signals;
use crate::diagnostic::io_reason;
use crate::language::tr;
use crate::source::INTERRUPTED;

/// Enough of standard error for a stack trace.
const STDERR_KEPT: usize = 16 * 1024;
/// A compiler's first error may come after many warnings.
const START_KEPT: usize = 1 << 20;
/// How long to wait for the pipes to close once every process within reach has ended.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);
const SHORTEST_WAIT: Duration = Duration::from_micros(100);
const LONGEST_WAIT: Duration = Duration::from_millis(10);
/// A program that has waited this long for a processor cannot be judged.
const LONGEST_QUEUE: Duration = Duration::from_mins(1);

/// Why a program could not be judged, through no fault of its author's.
#[derive(Debug)]
pub(crate) enum Stop {
    Interrupted,
    CannotRun(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::CannotRun(error)
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Interrupted => INTERRUPTED.into(),
            Self::CannotRun(error) => {
                tr!("cannot run the program: {reason}", reason = io_reason(error))
            }
        })
    }
}

/// Which part of a long standard error is kept.
#[derive(Clone, Copy)]
pub(super) enum Keep {
    Start,
    End,
}

/// Dropping it ends the program.
pub(super) struct Process {
    /// `None` once the command has ended.
    tree: Option<ProcessTree>,
    pub(super) exit: Option<Exit>,
    pub(super) pipes: Pipes,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
    keep: Keep,
}

impl Process {
    pub(super) fn start(mut command: Command, keep: Keep) -> Result<Self, Stop> {
        if Signals::is_interrupted() {
            return Err(Stop::Interrupted);
        }
        let (stdin, to_stdin) = io::pipe()?;
        let ((from_stdout, stdout), (from_stderr, stderr)) = (io::pipe()?, io::pipe()?);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let tree = ProcessTree::spawn(command)?;
        let pipes = Pipes::new(to_stdin, [from_stdout, from_stderr])?;
        Ok(Self { tree: Some(tree), exit: None, pipes, stdout: vec![], stderr: vec![], keep })
    }

    /// Serves the pipes until the output is enough, the program has ended or the time is up.
    ///
    /// Gives the time that the program has had, without any in which it could not run.
    pub(super) fn serve(
        &mut self,
        limit: Duration,
        is_enough: impl Fn(&[u8]) -> bool,
    ) -> Result<Duration, Stop> {
        let stopwatch = Stopwatch::start();
        let before = self.tree.as_ref().map(ProcessTree::times).unwrap_or_default();
        let mut used = Duration::ZERO;
        while self.tree.is_some() && !is_enough(&self.stdout) && used < limit {
            // A quick program's end is noticed quickly, and a slow one is not asked often.
            let is_ending = self.pipes.has_output_ended();
            let wait = if is_ending { used / 8 } else { LONGEST_WAIT };
            self.receive(wait.clamp(SHORTEST_WAIT, LONGEST_WAIT))?;
            let Some(tree) = &mut self.tree else { break };
            let passed = stopwatch.elapsed();
            used = tree.times().since(before).used_of(passed);
            if passed.saturating_sub(used) > LONGEST_QUEUE {
                return Err(io::Error::other(tr!("the machine is too busy with other work")).into());
            }
            if !is_enough(&self.stdout) {
                self.exit = tree.exit()?;
            }
            if self.exit.is_some() {
                // Children that it left behind would keep the pipes open.
                self.tree = None;
            }
        }
        if self.tree.is_none() {
            self.drain(is_enough)?;
        }
        self.fault_of_machine().map_or(Ok(used), |error| Err(error.into()))
    }

    /// Gives the reason if the program has failed, and may not be to blame for that.
    fn fault_of_machine(&self) -> Option<io::Error> {
        self.exit.filter(|exit| !exit.success())?;
        let error = sandbox::start_failure(&self.stderr);
        #[cfg(target_os = "linux")]
        let error = error.or_else(super::linux::low_limit);
        error
    }

    /// Reads what the program wrote before it ended.
    fn drain(&mut self, is_enough: impl Fn(&[u8]) -> bool) -> Result<(), Stop> {
        let stopwatch = Stopwatch::start();
        while !self.pipes.has_output_ended()
            && !is_enough(&self.stdout)
            && stopwatch.elapsed() < PIPE_PATIENCE
        {
            self.receive(LONGEST_WAIT)?;
        }
        Ok(())
    }

    fn receive(&mut self, patience: Duration) -> Result<(), Stop> {
        self.pipes.receive(patience, |stream, bytes| match stream {
            Stream::Stdout => self.stdout.extend_from_slice(bytes),
            Stream::Stderr => self.stderr.extend_from_slice(bytes),
        })?;
        match self.keep {
            Keep::Start => self.stderr.truncate(START_KEPT),
            Keep::End => _ = self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_KEPT)),
        }
        if Signals::is_interrupted() { Err(Stop::Interrupted) } else { Ok(()) }
    }
}

/// What a program has written, as text. On Windows, text mode writes CRLF for each line end, which
/// is no mistake of the program's.
pub(super) fn output_text(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    if cfg!(windows) { text.replace("\r\n", "\n") } else { text.into_owned() }
}
