//! What has been released keeps working. See `tests/released/README.md`.

mod commands;
mod json;
mod library;
#[cfg(unix)]
mod terminal;
mod transcript;

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Folder, project_path};

const RELEASES: [&str; 2] = ["1", "2"];

fn stored(release: &str, path: &str) -> PathBuf {
    project_path("tests/released").join(release).join(path)
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// Commands run in a copy, so that none can change a stored file.
fn copy_of(release: &str, path: &str) -> Folder {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in entries(from) {
            let target = to.join(entry.file_name().unwrap());
            if entry.is_dir() {
                copy(&entry, &target);
            } else {
                fs::copy(entry, target).unwrap();
            }
        }
    }
    let folder = Folder::new();
    copy(&stored(release, path), &folder.path(""));
    folder
}

#[test]
fn scripts_print_the_same_and_pass_check() {
    for release in RELEASES {
        let folder = copy_of(release, "scripts");
        let mut scripts: Vec<_> = entries(&folder.path("")).collect();
        scripts.retain(|path| path.extension().is_some_and(|it| it == "rbc"));
        assert!(!scripts.is_empty());
        for script in scripts {
            let name = script.to_str().unwrap();
            assert_eq!(folder.rbc(&[name]).output(), read(script.with_extension("out")), "{name}");
            folder.rbc(&["check", name]).complaint(0);
        }
    }
}

#[test]
fn a_saved_session_runs_and_loads() {
    for release in RELEASES {
        let folder = copy_of(release, "prompt");
        let results = folder.read("saved.out");
        assert_eq!(folder.rbc(&["saved.rbc"]).output(), results);

        for (arguments, entry) in [(&["repl"][..], ":load saved.rbc"), (&["repl", "saved.rbc"], "")]
        {
            let session = folder.pipe(arguments, entry).output();
            let mut shown = session.lines();
            let mut wanted = results.lines().filter(|result| !result.is_empty());
            assert!(wanted.all(|result| shown.any(|line| line == result)), "{session}");
        }
    }
}

#[test]
fn saved_duels_run_and_load() {
    transcript::assert_transcript("2", "prompt/commands.txt", "prompt");
}
