//! Loads scripts from the file system.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::file_set::FileSet;
use super::loader::Loader;
use crate::language::{Prose, msg, tr};

pub(crate) const INTERRUPTED: Prose = msg!("interrupted by Ctrl-C");

#[derive(Debug)]
pub(crate) struct DiskLoader {
    interrupt: Arc<AtomicBool>,
    opened: Mutex<FileSet>,
    /// The file that standard output is redirected to, if that is to be refused.
    output: FileSet,
}

impl DiskLoader {
    /// While `interrupt` is set, reading a file fails, even if the read is already waiting.
    pub(crate) fn new(interrupt: Arc<AtomicBool>) -> Self {
        Self { interrupt, opened: Mutex::default(), output: FileSet::default() }
    }

    /// Refuses the file that standard output goes to, which the results would be added to.
    pub(crate) fn refusing_stdout(self) -> Self {
        Self { output: FileSet::of_stdout(), ..self }
    }

    fn admit(&self, file: FileSet) -> io::Result<()> {
        if file.overlaps(&self.output) {
            return Err(io::Error::other(tr!("standard output is redirected to that same file")));
        }
        self.opened().extend(file);
        Ok(())
    }

    fn opened(&self) -> MutexGuard<'_, FileSet> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Loader for DiskLoader {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let metadata = fs::metadata(path)?;
        // Windows would say that access is denied.
        if metadata.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let may_block = !metadata.is_file();
        let file = if may_block { open_nonblocking(path)? } else { File::open(path)? };
        self.admit(FileSet::of_open(&file))?;
        let interrupt = self.interrupt.clone();
        Ok(Box::new(InterruptibleFile { file, interrupt, is_ready: !may_block }))
    }

    fn open_stdin(&self) -> io::Result<Box<dyn Read>> {
        self.admit(FileSet::of_stdin())?;
        Ok(Box::new(io::stdin().lock()))
    }

    fn identity(&self, path: &Path) -> Option<std::path::PathBuf> {
        std::fs::canonicalize(path).ok()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten();
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
    }

    fn opened_files(&self) -> FileSet {
        self.opened().clone()
    }
}

struct InterruptibleFile {
    file: File,
    interrupt: Arc<AtomicBool>,
    /// A FIFO starts as not ready, because it reads as empty until a writer has opened it.
    is_ready: bool,
}

impl Read for InterruptibleFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.interrupt.load(Ordering::Relaxed) {
            if !self.is_ready {
                self.is_ready = wait_for_input(&self.file)?;
                continue;
            }
            match self.file.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.is_ready = false,
                result => return result,
            }
        }
        // Callers would retry after `ErrorKind::Interrupted`.
        Err(io::Error::other(INTERRUPTED.text()))
    }
}

#[cfg(unix)]
fn open_nonblocking(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags, open};
    Ok(open(path, OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
}

/// Gives up after a moment, since another thread may be the one that gets the signal.
#[cfg(unix)]
fn wait_for_input(file: &File) -> io::Result<bool> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let moment = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
    match poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&moment)) {
        Err(rustix::io::Errno::INTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}

/// Here an interrupt is noticed only between reads.
#[cfg(not(unix))]
fn open_nonblocking(path: &Path) -> io::Result<File> {
    File::open(path)
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
fn wait_for_input(_: &File) -> io::Result<bool> {
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opened_file_is_known_by_any_name_even_if_it_is_empty() {
        let folder = tempfile::tempdir().unwrap();
        let [opened, link, other] = ["a", "b", "c"].map(|name| folder.path().join(name));
        fs::write(&opened, "").unwrap();
        fs::write(&other, "").unwrap();
        fs::hard_link(&opened, &link).unwrap();
        let loader = DiskLoader::new(Arc::default());
        loader.open(&opened).unwrap();
        let files = loader.opened_files();
        assert_eq!([opened, link, other].map(|path| files.contains(&path)), [true, true, false]);
    }

    #[test]
    fn an_interrupt_stops_the_next_read() {
        let loader = DiskLoader::new(Arc::default());
        let mut input = loader.open(&std::env::current_exe().unwrap()).unwrap();
        input.read_exact(&mut [0]).unwrap();
        loader.interrupt.store(true, Ordering::Relaxed);
        assert_eq!(input.read(&mut [0]).unwrap_err().to_string(), "interrupted by Ctrl-C");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_fifo_waits_for_its_writer_or_for_an_interrupt() {
        use rustix::fs::{CWD, Mode, mkfifoat};
        let folder = tempfile::tempdir().unwrap();
        let fifo = folder.path().join("fifo");
        mkfifoat(CWD, &fifo, Mode::RWXU).unwrap();
        let loader = DiskLoader::new(Arc::default());
        let read_while = |meanwhile: &(dyn Fn() + Sync)| {
            let input = loader.open(&fifo).unwrap();
            std::thread::scope(|scope| {
                scope.spawn(meanwhile);
                io::read_to_string(input).ok()
            })
        };
        assert_eq!(read_while(&|| fs::write(&fifo, "text").unwrap()).unwrap(), "text");
        assert_eq!(read_while(&|| loader.interrupt.store(true, Ordering::Relaxed)), None);
    }
}
