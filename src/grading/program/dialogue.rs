//! Talks with a running program, a line at a time.

use std::fmt;
use std::time::Duration;

use super::command::Program;
use super::exit::Exit;
use super::process::{Keep, Process, Stop, output_text};
use crate::diagnostic::grouped;
use crate::language::tr;

/// The most bytes in a line of the program's.
const LONGEST_LINE: usize = 4096;
/// How long a program may take to end by itself once its input has.
const TIME_TO_END: Duration = Duration::from_millis(200);

/// Dropping it ends the program at once.
pub(crate) struct Dialogue {
    process: Process,
    /// How long its lines have been waited for in all.
    pub(crate) waited: Duration,
}

/// Why no line came. It displays as a clause about the program.
#[derive(Debug)]
pub(crate) enum NoLine {
    /// The program has used up this time.
    Late(Duration),
    TooLong,
    Ended(Exit),
    /// This alone is not the program's fault.
    Stopped(Stop),
}

impl Dialogue {
    pub(crate) fn start(program: &Program) -> Result<Self, Stop> {
        let mut command = program.command();
        // Python would otherwise hold its lines back until it ends.
        command.env("PYTHONUNBUFFERED", "1");
        Process::start(command, Keep::End).map(|process| Self { process, waited: Duration::ZERO })
    }

    /// Adds a line end to `lines`. It never waits, even if the program does not read.
    pub(crate) fn send(&mut self, lines: &str) {
        self.process.pipes.send(&[lines.as_bytes(), b"\n"].concat());
    }

    /// The next line, without its end. Lines that were written before the program ended count.
    pub(crate) fn receive(&mut self, timeout: Duration) -> Result<String, NoLine> {
        let line_end = |output: &[u8]| memchr::memchr(b'\n', output);
        let is_enough = |output: &[u8]| line_end(output).is_some() || output.len() > LONGEST_LINE;
        self.waited += self.process.serve(timeout, is_enough).map_err(NoLine::Stopped)?;
        let Process { stdout, exit, .. } = &mut self.process;
        let length = match (line_end(stdout), *exit) {
            (Some(end @ ..=LONGEST_LINE), _) => end + 1,
            _ if stdout.len() > LONGEST_LINE => return Err(NoLine::TooLong),
            (_, Some(exit)) if exit.success() && !stdout.is_empty() => stdout.len(),
            (_, Some(exit)) => return Err(NoLine::Ended(exit)),
            (_, None) => return Err(NoLine::Late(timeout)),
        };
        let line = String::from_utf8_lossy(&stdout[..length]).trim_end_matches(['\r', '\n']).into();
        stdout.drain(..length);
        Ok(line)
    }

    /// The end of what it has written to standard error since the last call.
    pub(crate) fn take_stderr(&mut self) -> String {
        output_text(&std::mem::take(&mut self.process.stderr))
    }

    /// Ends the program's input, and gives it a moment to end by itself.
    pub(crate) fn finish(mut self) {
        self.process.pipes.end_input();
        // The dialogue is over, so nothing that happens now matters.
        _ = self.process.serve(TIME_TO_END, |output| output.len() > LONGEST_LINE);
    }
}

impl fmt::Display for NoLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Late(timeout) => {
                tr!("the program wrote no line within {seconds} s", seconds = timeout.as_secs_f64())
            }
            Self::TooLong => {
                let limit = grouped(LONGEST_LINE);
                tr!("the program wrote a line of more than {limit} bytes", limit)
            }
            Self::Ended(exit) => tr!("{exit} before it answered", exit),
            Self::Stopped(stop) => stop.to_string(),
        })
    }
}
