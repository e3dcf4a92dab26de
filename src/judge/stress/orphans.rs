//! Catches processes that have left their process group, as those under `timeout` or `setsid` do.
//!
//! Linux can hand each orphan to this process instead of to `init`, so they are all found among
//! its children.

use std::fs;
use std::path::Path;

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

/// Dropping it ends every child that this process has gained since it was made.
pub(super) struct Orphans {
    /// A shell may pass children on, such as the `tee` of `> >(tee log)`.
    inherited: Vec<Pid>,
}

impl Orphans {
    pub(super) fn adopt() -> Self {
        // Where that is refused, killing the process group still does most of the job.
        _ = set_child_subreaper(Some(getpid()));
        Self { inherited: children() }
    }

    /// Signals the children that this process has gained, and all their descendants.
    pub(super) fn signal_descendants(&self, signal: Signal) {
        let mut pending = children();
        pending.retain(|child| !self.inherited.contains(child));
        while let Some(process) = pending.pop() {
            _ = kill_process(process, signal);
            let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
            pending.extend(threads.flatten().flat_map(|thread| children_of(&thread.path())));
        }
    }
}

impl Drop for Orphans {
    fn drop(&mut self) {
        // Each death may leave new orphans, so the list is read afresh.
        while let Some(orphan) = children()
            .into_iter()
            .find(|&it| !self.inherited.contains(&it) && kill_process(it, Signal::KILL).is_ok())
        {
            _ = waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}

/// Orphans go to the main thread, whose id is that of the process.
fn children() -> Vec<Pid> {
    children_of(Path::new(&format!("/proc/self/task/{}", getpid())))
}

/// `thread` is its folder in `/proc`.
fn children_of(thread: &Path) -> Vec<Pid> {
    let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}
