//! A command in a job object, which also holds all that it starts.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};

/// The console's Ctrl-C then reaches only rbc, and is not taken for a crash of the program.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Holds rbc, and so all that it starts. The system ends them with rbc, even if that is killed.
static OUTER_JOB: LazyLock<Option<win32job::Job>> = LazyLock::new(|| {
    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
    job.assign_current_process().ok().map(|()| job)
});

/// A running command, with the methods of a [`Child`](std::process::Child).
pub(super) struct Job(Box<dyn ChildWrapper>);

impl Job {
    pub(super) fn spawn(command: Command) -> io::Result<Self> {
        LazyLock::force(&OUTER_JOB);
        #[expect(clippy::default_trait_access, reason = "process-wrap does not export the type")]
        let mut flags = CreationFlags(Default::default());
        flags.0.0 = CREATE_NEW_PROCESS_GROUP;
        CommandWrap::from(command).wrap(flags).wrap(JobObject).spawn().map(Self)
    }

    /// Ends every process.
    pub(super) fn kill(&mut self) -> io::Result<()> {
        self.0.start_kill()
    }

    /// For the command itself, whatever it has left running.
    pub(super) fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    /// For every process, since a folder cannot be removed while one runs in it.
    pub(super) fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.wait()
    }
}
