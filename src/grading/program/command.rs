//! A program that is ready to run, and one run of it on a whole input.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::exit::Exit;
use super::process::{Keep, Process, Stop, output_text};
use super::remarks::{Relevance, Remark};
use super::workspace::Workspace;

/// A command, which is run directly and not through a shell. Threads may share it.
#[derive(Debug)]
pub(crate) struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    /// Where it runs, if not in the current folder.
    workspace: Option<Workspace>,
    /// The program is not known to check the indices of its arrays.
    pub(crate) may_hide_bad_index: bool,
    /// What was noticed when it was built.
    pub(super) remarks: Vec<Remark>,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    /// Output that reaches this many bytes counts as endless.
    pub(crate) output: usize,
}

pub(crate) struct ProgramRun {
    /// `None` if it was cut short at one of its [`Limits`].
    pub(crate) status: Option<Exit>,
    /// This leaves out the time in which the program was suspended or, on Linux, waited for a processor.
    pub(crate) elapsed: Duration,
    pub(crate) stdout: String,
    /// Only a part of a long standard error is kept.
    pub(crate) stderr: String,
    /// Whether the output has reached its limit.
    pub(crate) is_endless: bool,
}

impl Program {
    pub(crate) fn new(name: OsString, arguments: Vec<OsString>) -> Self {
        Self { name, arguments, workspace: None, may_hide_bad_index: true, remarks: Vec::new() }
    }

    pub(super) fn in_workspace(self, workspace: Workspace) -> Self {
        Self { workspace: Some(workspace), ..self }
    }

    pub(crate) fn remarks_for(&self, relevance: Relevance) -> impl Iterator<Item = String> {
        let remarks = self.remarks.iter().filter(move |remark| remark.relevance == relevance);
        remarks.map(|remark| remark.text.clone())
    }

    pub(crate) fn run(&self, input: impl AsRef<[u8]>, limits: Limits) -> Result<ProgramRun, Stop> {
        ProgramRun::of(self.command(), input.as_ref(), limits, Keep::End)
    }

    pub(super) fn command(&self) -> Command {
        let mut command = match &self.workspace {
            Some(workspace) => workspace.command(&self.name),
            None => Command::new(&self.name),
        };
        command.args(&self.arguments);
        command
    }
}

impl ProgramRun {
    pub(super) fn of(
        command: Command,
        input: &[u8],
        limits: Limits,
        keep: Keep,
    ) -> Result<Self, Stop> {
        let mut process = Process::start(command, keep)?;
        process.pipes.send(input);
        process.pipes.end_input();
        let elapsed = process.serve(limits.time, |stdout| stdout.len() >= limits.output)?;
        Ok(Self {
            status: process.exit,
            elapsed,
            stdout: output_text(&process.stdout),
            stderr: output_text(&process.stderr),
            is_endless: process.stdout.len() >= limits.output,
        })
    }
}

/// Whether it is a file that the system would let this user start.
pub(crate) fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run = rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    let may_run = crate::source::has_extension(path, &["exe", "com", "bat", "cmd"]);
    may_run && path.is_file()
}

/// The file that starting `name` would run.
pub(crate) fn find_program(name: &OsStr) -> Option<PathBuf> {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    if name.to_string_lossy().contains(std::path::is_separator) {
        folders = vec![PathBuf::new()];
    } else if cfg!(windows)
        && let Ok(rbc) = env::current_exe()
    {
        folders.splice(..0, rbc.parent().map(Path::to_owned));
    }
    let paths = folders.into_iter().map(|folder| folder.join(name));
    paths
        .flat_map(|path| [path.with_added_extension(env::consts::EXE_EXTENSION), path])
        .find(|path| is_executable(path))
}
