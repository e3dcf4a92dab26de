//! A running command and all that it starts, none of which outlives the run.
//!
//! On Unix the command leads a process group, which is killed whole. On Linux, processes that
//! leave the group are caught as well. On Windows they are all in one job object.
//!
//! Children and signals belong to the whole process, so one table lists the trees of all threads.
//! A watchdog thread suspends them along with rbc, and ends those that use too much.

use std::process::Command;
#[cfg(unix)]
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};
#[cfg(target_os = "linux")]
use rustix::process::{WaitOptions, kill_process, waitpid};

use super::clock::{self, SchedulerTimes};
use super::exit::Exit;
#[cfg(target_os = "linux")]
use super::linux;
use crate::source::interrupt::uninterrupted;

static TABLE: LazyLock<Mutex<Table>> = LazyLock::new(Mutex::default);
#[cfg(unix)]
static SUSPEND_REQUEST: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Setting it to 1 suspends rbc and every tree.
#[cfg(unix)]
pub(super) fn suspend_request() -> io::Result<Arc<AtomicUsize>> {
    lock(&TABLE).start_watchdog()?;
    Ok(SUSPEND_REQUEST.clone())
}

/// Judges let the stack take all the memory. Programs inherit this limit from rbc. It is a little
/// lower than the memory limit, so that endless recursion always ends as a stack overflow.
#[cfg(unix)]
fn raise_stack_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let maximum = getrlimit(Resource::Stack).maximum;
    let wanted = (super::exit::MEMORY_LIMIT - (64 << 20)).min(maximum.unwrap_or(u64::MAX));
    _ = setrlimit(Resource::Stack, Rlimit { current: Some(wanted), maximum });
}

/// Dropping it ends every process.
pub(super) struct ProcessTree {
    #[cfg(unix)]
    root: std::process::Child,
    #[cfg(windows)]
    root: super::windows::Job,
    run: u64,
    findings: Arc<Mutex<Findings>>,
}

/// What the watchdog has seen of a tree.
#[derive(Default)]
struct Findings {
    times: SchedulerTimes,
    limit_passed: Option<Exit>,
}

impl ProcessTree {
    #[cfg_attr(windows, expect(unused_mut))]
    pub(super) fn spawn(mut command: Command) -> io::Result<Self> {
        // While the table is held, no other thread can take the new child for an orphan.
        let mut table = lock(&TABLE);
        table.start_watchdog()?;
        table.runs += 1;
        #[cfg(unix)]
        raise_stack_limit();
        #[cfg(target_os = "linux")]
        command.env(linux::RUN_VARIABLE, table.runs.to_string());
        #[cfg(unix)]
        let root = std::os::unix::process::CommandExt::process_group(&mut command, 0).spawn()?;
        #[cfg(windows)]
        let root = super::windows::Job::spawn(command)?;
        let tree = Self { root, run: table.runs, findings: Arc::default() };
        #[cfg(target_os = "linux")]
        linux::restrict(Pid::from_child(&tree.root));
        table.trees.push(Entry {
            run: tree.run,
            #[cfg(unix)]
            root: Pid::from_child(&tree.root),
            #[cfg(target_os = "linux")]
            usage: linux::Usage::default(),
            #[cfg(target_os = "linux")]
            findings: tree.findings.clone(),
        });
        Ok(tree)
    }

    /// `None` while the command itself is running.
    pub(super) fn exit(&mut self) -> io::Result<Option<Exit>> {
        let status = self.root.try_wait()?;
        Ok(lock(&self.findings).limit_passed.or(status.map(Exit::Status)))
    }

    pub(super) fn times(&self) -> SchedulerTimes {
        lock(&self.findings).times
    }
}

impl Drop for ProcessTree {
    /// An error here means that there was nothing left to end.
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = kill_process_group(Pid::from_child(&self.root), Signal::KILL);
        _ = self.root.kill();
        _ = self.root.wait();
        let mut table = lock(&TABLE);
        table.trees.retain(|tree| tree.run != self.run);
        #[cfg(target_os = "linux")]
        table.end_strays();
    }
}

#[derive(Default)]
struct Table {
    trees: Vec<Entry>,
    /// How many trees there have been.
    runs: u64,
    has_watchdog: bool,
    /// Children that a shell has passed on to rbc, such as the `tee` of `> >(tee log)`.
    #[cfg(target_os = "linux")]
    inherited: Vec<Pid>,
}

struct Entry {
    run: u64,
    #[cfg(unix)]
    root: Pid,
    #[cfg(target_os = "linux")]
    usage: linux::Usage,
    #[cfg(target_os = "linux")]
    findings: Arc<Mutex<Findings>>,
}

impl Table {
    fn start_watchdog(&mut self) -> io::Result<()> {
        if self.has_watchdog {
            return Ok(());
        }
        #[cfg(target_os = "linux")]
        {
            linux::adopt_orphans();
            self.inherited = linux::own_children();
        }
        let watch = || {
            loop {
                thread::sleep(clock::TICK);
                clock::now();
                #[cfg(unix)]
                if SUSPEND_REQUEST.swap(0, Ordering::Relaxed) == 1 {
                    lock(&TABLE).suspend_with_this_process();
                }
                #[cfg(target_os = "linux")]
                lock(&TABLE).measure();
            }
        };
        // A signal that this thread took could end rbc while another thread is writing a file.
        uninterrupted(|| thread::Builder::new().name("watchdog".into()).spawn(watch))?;
        self.has_watchdog = true;
        Ok(())
    }

    /// Stops every process and this one, as Ctrl-Z would. It returns when this one is continued.
    #[cfg(unix)]
    fn suspend_with_this_process(&self) {
        let signal_all = |signal| {
            for tree in &self.trees {
                _ = kill_process_group(tree.root, signal);
            }
            #[cfg(target_os = "linux")]
            {
                let roots = self.trees.iter().map(|tree| tree.root);
                signal_descendants(roots.chain(self.orphans()).collect(), signal);
            }
        };
        signal_all(Signal::STOP);
        _ = signal_hook::low_level::raise(Signal::STOP.as_raw());
        signal_all(Signal::CONT);
    }
}

#[cfg(target_os = "linux")]
impl Table {
    /// The processes that rbc has adopted since their parents ended.
    fn orphans(&self) -> Vec<Pid> {
        let mut children = linux::own_children();
        children.retain(|child| {
            !self.inherited.contains(child) && self.trees.iter().all(|tree| tree.root != *child)
        });
        children
    }

    /// Ends the orphans that belong to no running tree, and whatever they have started.
    fn end_strays(&self) {
        let is_stray = |&orphan: &Pid| {
            !self.trees.iter().any(|tree| linux::belongs_to(orphan, tree.root, tree.run))
        };
        // Each death may leave new orphans, so the list is read afresh.
        loop {
            let mut strays = self.orphans();
            strays.retain(|orphan| is_stray(orphan) && kill_process(*orphan, Signal::KILL).is_ok());
            if strays.is_empty() {
                return;
            }
            for stray in strays {
                _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }

    fn measure(&mut self) {
        if self.trees.is_empty() {
            return;
        }
        let mut orphans = self.orphans();
        // Orphans that have ended must not count as running.
        orphans
            .retain(|&orphan| !matches!(waitpid(Some(orphan), WaitOptions::NOHANG), Ok(Some(_))));
        for &mut Entry { run, root, ref mut usage, ref findings } in &mut self.trees {
            let own = orphans.extract_if(.., |orphan| linux::belongs_to(*orphan, root, run));
            let roots: Vec<_> = own.chain([root]).collect();
            match usage.measure(roots.clone()) {
                Ok(times) => lock(findings).times = times,
                Err(limit) => {
                    lock(findings).limit_passed.get_or_insert(limit);
                    _ = kill_process_group(root, Signal::KILL);
                    signal_descendants(roots, Signal::KILL);
                }
            }
        }
        // Nobody would answer for what the rest use.
        if linux::Usage::default().measure(orphans).is_err() {
            self.end_strays();
        }
    }
}

#[cfg(target_os = "linux")]
fn signal_descendants(roots: Vec<Pid>, signal: Signal) {
    linux::visit_descendants(roots, |process| {
        _ = kill_process(process, signal);
        true
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
