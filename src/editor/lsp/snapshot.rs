//! One version of a document, which is checked once, by the first thread that needs it.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use super::workspace::{Buffer, Workspace};
use crate::editor::ide::{CheckedScript, QUICK_STEPS};
use crate::language::tr;
use crate::session::Options;

/// The first run has [`QUICK_STEPS`]. The time only bounds steps that are slow.
const QUICK_TIME: Duration = Duration::from_millis(100);
/// If that was not enough and the typing pauses, a second run has the limits of `rbc check` and this time.
const PAUSE: Duration = Duration::from_millis(300);
const LONG_TIME: Duration = Duration::from_secs(1);
const DEBUG_SLOWDOWN: u32 = 30;
/// The check of a longer text is given up at the next edit, even if requests wait for it.
const LONGEST_FINISHED: usize = 256 << 10;

pub(super) struct Snapshot {
    pub(super) buffer: Arc<Buffer>,
    pub(super) workspace: Arc<Workspace>,
    is_outdated: AtomicBool,
    quick: OnceLock<Option<CheckedScript>>,
    long: OnceLock<CheckedScript>,
    /// Stops the second run.
    interrupt: Arc<AtomicBool>,
}

impl Snapshot {
    pub(super) fn new(buffer: Arc<Buffer>, workspace: Workspace) -> Self {
        let (is_outdated, quick, long, interrupt) = Default::default();
        Self { buffer, workspace: Arc::new(workspace), is_outdated, quick, long, interrupt }
    }

    pub(super) fn outdate(&self) {
        self.is_outdated.store(true, Ordering::Relaxed);
        self.interrupt.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.is_outdated.load(Ordering::Relaxed)
    }

    /// Whether a change to this file, or given `None` to any, may change what its check finds.
    pub(super) fn may_depend_on(&self, buffer: Option<&Buffer>) -> bool {
        let is_running = self.quick.get().is_none_or(|result| {
            result.as_ref().is_some_and(|checked| checked.stopped_at.is_some())
        });
        (is_running && self.may_read_files())
            || self.workspace.has_wanted(buffer.and_then(|open| open.file.identity.as_ref()))
    }

    /// A path is quoted, or else computed. This spares requests the wait for a long contest file.
    pub(super) fn may_read_files(&self) -> bool {
        memchr::memchr3(b'"', b'$', b'(', self.buffer.text.content().as_bytes()).is_some()
    }

    /// `None` if the check was given up for an edit.
    pub(super) fn checked(&self) -> Option<&CheckedScript> {
        let quick = || {
            self.with_options(QUICK_TIME, Arc::default(), |options| {
                self.check(&options.max_steps(QUICK_STEPS))
            })
        };
        self.long.get().or_else(|| self.quick.get_or_init(quick).as_ref())
    }

    /// Waits for a pause in the typing, and then runs the script for longer if that could tell more.
    pub(super) fn checked_at_length(&self) -> Option<&CheckedScript> {
        self.checked()?.stopped_at.as_ref()?;
        thread::sleep(PAUSE);
        let check = |options| (!self.is_outdated()).then(|| self.check(&options)).flatten();
        let checked = self.with_options(LONG_TIME, self.interrupt.clone(), check)?;
        (!self.is_outdated()).then(|| self.long.get_or_init(|| checked))
    }

    /// Gives `work` options under which scripts soon stop running.
    pub(super) fn briefly<T>(&self, work: impl FnOnce(Options) -> T) -> T {
        self.with_options(LONG_TIME, Arc::default(), |options| work(options.max_steps(QUICK_STEPS)))
    }

    fn check(&self, options: &Options) -> Option<CheckedScript> {
        let text = self.buffer.text.content().as_bytes();
        let give_up = (text.len() > LONGEST_FINISHED).then_some(&self.is_outdated);
        CheckedScript::of(&self.buffer.file, &mut Input { text, give_up }, options)
    }

    /// Sets `interrupt` once `work` has taken so long.
    fn with_options<T>(
        &self,
        time: Duration,
        interrupt: Arc<AtomicBool>,
        work: impl FnOnce(Options) -> T,
    ) -> T {
        let mut options = Options { loader: self.workspace.clone(), ..Options::new() };
        options.settings.interrupt = interrupt.clone();
        let (_working, done) = mpsc::channel::<()>();
        let time = if cfg!(debug_assertions) { time * DEBUG_SLOWDOWN } else { time };
        thread::spawn(move || {
            if done.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout) {
                interrupt.store(true, Ordering::Relaxed);
            }
        });
        work(options)
    }
}

struct Input<'a> {
    text: &'a [u8],
    give_up: Option<&'a AtomicBool>,
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.give_up.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(io::Error::other(tr!("the document has changed")));
        }
        self.text.read(buffer)
    }
}
