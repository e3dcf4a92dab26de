//! A running command and all that it starts, none of which outlives the run.
//!
//! On Unix the command leads a process group, which is killed whole. On Linux, processes that
//! leave the group are caught as well. Elsewhere only the command itself can be ended.

use std::io;
use std::process::{Child, Command};

#[cfg(target_os = "linux")]
use super::orphans::Orphans;

/// Dropping it ends every process.
pub(super) struct ProcessTree {
    pub(super) root: Child,
    /// Dropped after the root has been reaped.
    #[cfg(target_os = "linux")]
    _orphans: Orphans,
}

impl ProcessTree {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self {
            #[cfg(target_os = "linux")]
            _orphans: Orphans::adopt(),
            root: command.spawn()?,
        })
    }
}

impl Drop for ProcessTree {
    /// An error here means that there was nothing left to end.
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.root), Signal::KILL);
        }
        _ = self.root.kill();
        _ = self.root.wait();
    }
}
