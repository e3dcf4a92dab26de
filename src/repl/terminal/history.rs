//! The history file: one entry a line, each added by a single write.
//!
//! The file is never rewritten, so neither a kill nor a second window can lose an entry. When it
//! is full it is renamed, and the two latest files are read.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::diagnostic::visible_lines;

/// The entries that can be called up.
pub(super) const CAPACITY: usize = 10_000;

pub(super) struct History {
    /// `None` if none is to be kept, or writing has failed.
    path: Option<PathBuf>,
    latest: String,
}

impl History {
    pub(super) fn of_user() -> Self {
        let path = std::env::var_os("RBC_HISTORY").map(PathBuf::from).or_else(|| {
            let folders = etcetera::choose_base_strategy().ok()?;
            Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("rbc/history"))
        });
        Self::at(path.filter(|path| !path.as_os_str().is_empty()))
    }

    fn at(path: Option<PathBuf>) -> Self {
        Self { path, latest: String::new() }
    }

    /// The latest entries, oldest first. What cannot be read is left out.
    pub(super) fn read(&self) -> Vec<String> {
        let Some(path) = &self.path else { return Vec::new() };
        let mut older = path.clone().into_os_string();
        older.push(".old");
        let (mut entries, newer) = (entries_in(older.as_ref()), entries_in(path));
        if newer.len() >= CAPACITY {
            // If this fails the file just goes on growing.
            _ = fs::rename(path, older);
        }
        entries.extend(newer);
        entries.split_off(entries.len().saturating_sub(CAPACITY))
    }

    /// Fails at most once, with the file's path, and keeps nothing from then on.
    pub(super) fn append(&mut self, entry: &str) -> Result<(), (PathBuf, io::Error)> {
        if entry.trim().is_empty() || entry == self.latest {
            return Ok(());
        }
        entry.clone_into(&mut self.latest);
        let Some(path) = self.path.take() else { return Ok(()) };
        let line = entry.replace('\\', r"\\").replace('\n', r"\n") + "\n";
        match append_to(&path, &line) {
            Ok(()) => self.path = Some(path),
            Err(error) => return Err((path, error)),
        }
        Ok(())
    }
}

fn append_to(path: &Path, line: &str) -> io::Result<()> {
    if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
        fs::create_dir_all(folder)?;
    }
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)?.write_all(line.as_bytes())
}

fn entries_in(path: &Path) -> Vec<String> {
    let bytes = path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default();
    let unescape = |line: &str| {
        let parts: Vec<_> = line.split(r"\\").map(|part| part.replace(r"\n", "\n")).collect();
        visible_lines(&parts.join(r"\")).into_owned()
    };
    String::from_utf8_lossy(&bytes).lines().map(unescape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_windows_keep_each_others_entries() {
        let folder = tempfile::tempdir().unwrap();
        let window = || History::at(Some(folder.path().join("state/history")));
        let (mut left, mut right) = (window(), window());
        let entries = ["A MOVE", "REPEAT 2 {\n}", r#"PRINT "\n\\n""#, "\\\n"];
        for pair in entries.chunks(2) {
            left.append(pair[0]).unwrap();
            right.append(pair[1]).unwrap();
            right.append(pair[1]).unwrap();
        }
        assert_eq!(window().read(), entries);
    }

    #[test]
    fn a_full_file_is_set_aside_and_still_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("history");
        let full: Vec<_> = (0..CAPACITY).map(|number| format!("{number}\n")).collect();
        fs::write(&path, full.concat()).unwrap();
        let mut history = History::at(Some(path.clone()));
        assert_eq!(history.read().len(), CAPACITY);
        history.append("last").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "last\n");
        let entries = history.read();
        assert_eq!([&entries[0], &entries[CAPACITY - 1]], ["1", "last"]);
    }
}
