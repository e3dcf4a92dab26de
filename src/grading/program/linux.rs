//! What only Linux can tell of processes, or do to them.
//!
//! Each of these gives up quietly: the process may have ended, and `/proc` may be missing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Resource, Rlimit, getpid, getrlimit, prlimit, set_child_subreaper};

use super::clock::SchedulerTimes;
use super::exit::{Exit, MEMORY_LIMIT, PROCESS_LIMIT};
use crate::language::tr;

/// The variable by which a process that has left its group still tells whose it is.
pub(super) const RUN_VARIABLE: &str = "RBC_RUN";
const FILE_SIZE_LIMIT: u64 = 1 << 28;

/// From now on, orphans are handed to this process instead of to `init`.
pub(super) fn adopt_orphans() {
    _ = set_child_subreaper(Some(getpid()));
}

/// The children of the main thread, to which orphans go.
pub(super) fn own_children() -> Vec<Pid> {
    children_of(Path::new(&format!("/proc/self/task/{}", getpid())))
}

/// Keeps a process from filling the disk, and makes it the first to go if memory runs out.
pub(super) fn restrict(process: Pid) {
    for (resource, most) in [(Resource::Fsize, FILE_SIZE_LIMIT), (Resource::Core, 0)] {
        let most = getrlimit(resource).current.unwrap_or(u64::MAX).min(most);
        _ = prlimit(Some(process), resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
    _ = fs::write(format!("/proc/{process}/oom_score_adj"), "1000");
}

/// Names a limit that programs inherit from rbc, if it is low enough to stop a correct one.
pub(super) fn low_limit() -> Option<io::Error> {
    const NEEDS: [(Resource, u64, &str); 5] = [
        (Resource::As, MEMORY_LIMIT, "-v"),
        (Resource::Data, MEMORY_LIMIT, "-d"),
        (Resource::Stack, 8 << 20, "-s"),
        (Resource::Fsize, 16 << 20, "-f"),
        (Resource::Cpu, 60, "-t"),
    ];
    let is_low = |resource, needed| getrlimit(resource).current.is_some_and(|limit| limit < needed);
    let (.., flag) = NEEDS.into_iter().find(|&(resource, needed, _)| is_low(resource, needed))?;
    let message = tr!("`ulimit {flag}` is too low for a fair test; set it to `unlimited`", flag);
    Some(io::Error::new(io::ErrorKind::QuotaExceeded, message))
}

/// Whether the process is in the group of `root`, or has `run` as its [`RUN_VARIABLE`].
pub(super) fn belongs_to(process: Pid, root: Pid, run: u64) -> bool {
    let for_nix = |pid: Pid| nix::unistd::Pid::from_raw(pid.as_raw_pid());
    nix::unistd::getpgid(Some(for_nix(process))) == Ok(for_nix(root)) || {
        let setting = format!("{RUN_VARIABLE}={run}");
        let environment = fs::read(format!("/proc/{process}/environ")).unwrap_or_default();
        environment.split(|&byte| byte == 0).any(|variable| variable == setting.as_bytes())
    }
}

/// Visits these processes and their descendants, each before its children are looked up, for as
/// long as `visit` gives `true`.
pub(super) fn visit_descendants(mut pending: Vec<Pid>, mut visit: impl FnMut(Pid) -> bool) {
    while let Some(process) = pending.pop()
        && visit(process)
    {
        pending.extend(threads_of(process).flat_map(|thread| children_of(&thread)));
    }
}

/// Follows what the processes of one program use.
#[derive(Default)]
pub(super) struct Usage {
    /// The times of each thread when it was last seen.
    threads: HashMap<PathBuf, SchedulerTimes>,
    total: SchedulerTimes,
}

impl Usage {
    /// Gives the program's times so far, or the limit that it has exceeded.
    pub(super) fn measure(&mut self, roots: Vec<Pid>) -> Result<SchedulerTimes, Exit> {
        let (mut processes, mut memory, mut threads) = (0, 0, HashMap::new());
        visit_descendants(roots, |process| {
            processes += 1;
            let [_, pages] = first_numbers(Path::new(&format!("/proc/{process}/statm")));
            memory += pages * rustix::param::page_size() as u64;
            for thread in threads_of(process) {
                let [running, queued] =
                    first_numbers(&thread.join("schedstat")).map(Duration::from_nanos);
                threads.insert(thread, SchedulerTimes { queued, running });
            }
            processes <= PROCESS_LIMIT
        });
        if processes > PROCESS_LIMIT {
            return Err(Exit::TooManyProcesses);
        }
        if memory > MEMORY_LIMIT {
            return Err(Exit::TooMuchMemory);
        }
        let growth = threads.iter().map(|(thread, times)| {
            times.since(self.threads.get(thread).copied().unwrap_or_default())
        });
        self.total.queued += growth.clone().map(|times| times.queued).max().unwrap_or_default();
        self.total.running += growth.map(|times| times.running).sum::<Duration>();
        self.threads = threads;
        Ok(self.total)
    }
}

/// The folder of each in `/proc`.
fn threads_of(process: Pid) -> impl Iterator<Item = PathBuf> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    threads.flatten().map(|thread| thread.path())
}

fn children_of(thread: &Path) -> Vec<Pid> {
    let list = fs::read_to_string(thread.join("children")).unwrap_or_default();
    list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

fn first_numbers(file: &Path) -> [u64; 2] {
    let text = fs::read_to_string(file).unwrap_or_default();
    let mut numbers = text.split_whitespace().map(|word| word.parse().unwrap_or(0));
    [(); 2].map(|()| numbers.next().unwrap_or(0))
}
