//! A running command and all that it starts, none of which outlives the run.
//!
//! On Unix the command leads a process group, which is killed whole. On Linux, processes that
//! leave the group are caught as well. Elsewhere only the command itself can be ended.

use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

#[cfg(target_os = "linux")]
use super::orphans::Orphans;

/// Dropping it ends every process.
pub(super) struct ProcessTree {
    pub(super) root: Child,
    /// Dropped after the root has been reaped.
    #[cfg(target_os = "linux")]
    orphans: Orphans,
}

impl ProcessTree {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self {
            #[cfg(target_os = "linux")]
            orphans: Orphans::adopt(),
            root: command.spawn()?,
        })
    }

    /// Stops every process and this one, as Ctrl-Z would. It returns when this one is continued.
    pub(super) fn suspend_with_this_process(&self) {
        #[cfg(unix)]
        {
            self.signal(Signal::STOP);
            _ = signal_hook::low_level::raise(Signal::STOP.as_raw());
            self.signal(Signal::CONT);
        }
    }

    #[cfg(unix)]
    fn signal(&self, signal: Signal) {
        _ = kill_process_group(Pid::from_child(&self.root), signal);
        #[cfg(target_os = "linux")]
        self.orphans.signal_descendants(signal);
    }
}

impl Drop for ProcessTree {
    /// An error here means that there was nothing left to end.
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.root), Signal::KILL);
        _ = self.root.kill();
        _ = self.root.wait();
    }
}
