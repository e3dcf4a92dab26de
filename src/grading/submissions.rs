//! Finds what a class has handed in, among files and folders, and gives each a name of its own.

use std::collections::HashSet;
use std::fs;
use std::path::{self, Path, PathBuf};

use walkdir::DirEntry;

use super::file_names::NameDecoder;
use super::program::{Neighbours, is_executable};
use crate::diagnostic::{Failure, listed};
use crate::language::{Prose, msg, tr};
use crate::source::search::{entries_below, is_hidden, may_be_file, shown_path};
use crate::source::{Encoding, SOURCE_EXTENSIONS, has_extension, is_source, starts_as_executable};

/// What systems and tools leave behind, in lower case.
const CLUTTER_NAMES: &[&str] = &["__macosx", "__pycache__", "thumbs.db", "desktop.ini"];
const CLUTTER_EXTENSIONS: &[&str] = &["class", "o", "obj", "pdb", "pyc"];
/// Why a submission that [`Submission::is_link`] is not read.
pub(crate) const IS_LINK: Prose =
    msg!("the file is a symbolic link, which is followed only if you name it in the command");

pub(crate) struct Submission {
    /// The file's stem, with its folder or extension where the stem is not enough.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// The path as text, decoded as the name is.
    pub(crate) shown_path: String,
    /// The file is a symbolic link that was found in a folder. An archive can hold one that leads to
    /// the answers or to a classmate's work, so it must not be read.
    pub(crate) is_link: bool,
    pub(crate) neighbours: Neighbours,
}

#[derive(Default)]
pub(crate) struct Submissions {
    /// In the order of the arguments, and within a folder in that of the names.
    pub(crate) found: Vec<Submission>,
    /// What a folder holds besides, and may be someone's work.
    skipped: Vec<PathBuf>,
    /// One for each path that could not be read.
    pub(crate) failures: Vec<Failure>,
}

impl Submissions {
    /// A path that is no folder is taken whatever `is_wanted` says. `encoding` is that of file names
    /// which are not UTF-8, as when they come from an archive made on Windows.
    pub(crate) fn find(
        paths: &[PathBuf],
        is_wanted: &dyn Fn(&Path) -> bool,
        encoding: Encoding,
    ) -> Self {
        let (mut this, mut files) = (Self::default(), Vec::new());
        for path in paths {
            match fs::metadata(path) {
                Ok(metadata) if metadata.is_dir() => this.search(path, is_wanted, &mut files),
                Ok(_) => files.push(path.clone()),
                Err(error) => this.failures.push(Failure::unreadable(path, &error)),
            }
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(location(file)));
        this.skipped.retain(|file| seen.insert(location(file)));
        // A folder inside the class's folder is one student's.
        let class_folders: Vec<_> = paths.iter().flat_map(fs::canonicalize).collect();
        let neighbours = |file: &Path| {
            let place = location(file);
            let is_below =
                place.ancestors().skip(2).any(|folder| class_folders.iter().any(|it| it == folder));
            if is_below { Neighbours::Students } else { Neighbours::Classmates }
        };
        let decoder = NameDecoder::new(files.iter().map(PathBuf::as_path), encoding);
        let named = names(&files, decoder).into_iter().zip(files).map(|(name, path)| Submission {
            name,
            shown_path: decoder.decode(&path),
            is_link: path.is_symlink() && !paths.contains(&path),
            neighbours: neighbours(&path),
            path,
        });
        this.found = named.collect();
        this
    }

    /// Says nothing of skipping the files that the command itself reads or writes.
    pub(crate) fn overlook(&mut self, is_own: impl Fn(&Path) -> bool) {
        self.skipped.retain(|file| !is_own(file));
    }

    /// Names the files that were skipped. `wanted` says what kind of file is taken.
    pub(crate) fn warning(&self, wanted: &str) -> Option<String> {
        let files = listed(self.skipped.iter().map(|path| format!("`{}`", path.display())));
        (!self.skipped.is_empty())
            .then(|| tr!("skipped because they are hidden or not {wanted}: {files}", wanted, files))
    }

    fn search(
        &mut self,
        folder: &Path,
        is_wanted: &dyn Fn(&Path) -> bool,
        files: &mut Vec<PathBuf>,
    ) {
        let is_folder = |entry: &DirEntry| entry.file_type().is_dir();
        for entry in
            entries_below(folder, |entry| is_clutter(entry) || is_hidden(entry) && is_folder(entry))
        {
            match entry.map(|entry| (shown_path(&entry), entry)) {
                Err(failure) => self.failures.push(failure),
                Ok((_, entry)) if is_folder(&entry) => {}
                Ok((path, entry)) if is_hidden(&entry) => {
                    self.skipped.extend(is_wanted(&path).then_some(path));
                }
                Ok((path, _)) if is_wanted(&path) && may_be_file(&path) => files.push(path),
                Ok((path, _)) => self.skipped.push(path),
            }
        }
    }
}

/// Whether it is a source, or an executable that was not built from a source beside it.
pub(crate) fn is_program(path: &Path) -> bool {
    // On a memory stick or a Windows share, every file has the permission.
    let is_marked = || !cfg!(unix) || starts_as_executable(path);
    let has_source =
        || SOURCE_EXTENSIONS.iter().any(|extension| path.with_extension(extension).exists());
    is_source(path) || is_executable(path) && is_marked() && !has_source()
}

/// Numbers each name that an earlier one has, in any letter case: `main`, `main (2)`.
pub(crate) fn made_distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let distinct = |name: String| {
        let (mut candidate, mut number) = (name.clone(), 1);
        while !taken.insert(candidate.to_lowercase()) {
            number += 1;
            candidate = format!("{name} ({number})");
        }
        candidate
    };
    names.into_iter().map(distinct).collect()
}

fn is_clutter(entry: &DirEntry) -> bool {
    let name = &*entry.file_name().to_string_lossy().to_lowercase();
    CLUTTER_NAMES.contains(&name)
        || has_extension(Path::new(name), CLUTTER_EXTENSIONS)
        || name.starts_with("._")
        || name.ends_with('~')
}

/// The same for all paths of one entry in a folder. A link is an entry of its own.
pub(crate) fn location(file: &Path) -> PathBuf {
    let file = path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = file.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.zip(file.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(file)
}

/// If two folders hold one stem, it is the folders that name the students, so all names get theirs.
fn names(files: &[PathBuf], decoder: NameDecoder) -> Vec<String> {
    let text = |path: &Path| decoder.decode(path).replace(path::MAIN_SEPARATOR, "/");
    let files: Vec<_> = files.iter().map(|file| location(file)).collect();
    let Some(first) = files.first() else { return Vec::new() };
    let is_shared = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    let shared = first.ancestors().skip(1).find(is_shared).unwrap_or(Path::new(""));
    let stems: HashSet<_> = files.iter().map(|file| file.file_stem()).collect();
    let places: HashSet<_> = files.iter().map(|file| file.with_extension("")).collect();
    let shown = files.iter().map(|file| {
        let start = if stems.len() < places.len() { Some(shared) } else { file.parent() };
        start.and_then(|folder| file.strip_prefix(folder).ok()).unwrap_or(file)
    });
    let shown: Vec<_> = shown.map(|path| (text(&path.with_extension("")), text(path))).collect();
    made_distinct(shown.iter().map(|(short, long)| {
        let is_unique = shown.iter().filter(|(other, _)| other == short).count() == 1;
        if is_unique { short.clone() } else { long.clone() }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(files: &[&str], arguments: &[&str]) -> (Vec<String>, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        for path in files.iter().map(|file| folder.path().join(file)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let paths: Vec<_> = arguments.iter().map(|argument| folder.path().join(argument)).collect();
        let all = Submissions::find(&paths, &is_program, Encoding::default());
        let skipped =
            all.skipped.iter().map(|path| path.file_name().unwrap().display().to_string());
        (all.found.into_iter().map(|submission| submission.name).collect(), skipped.collect())
    }

    #[test]
    fn a_name_is_the_stem_unless_that_is_not_enough() {
        for (files, names) in [
            (&["a.v2.c", "late/b.py"][..], &["a.v2", "b"][..]),
            (&["a.c", "a.py", "b.c"], &["a.c", "a.py", "b"]),
            (&["x/a/main.c", "x/b/main.py", "x/c/tanks.c"], &["a/main", "b/main", "c/tanks"]),
        ] {
            assert_eq!(find(files, &[""]).0, names);
        }
        assert_eq!(made_distinct(["a", "A", "a"].map(String::from)), ["a", "A (2)", "a (3)"]);
    }

    #[test]
    fn only_clutter_is_skipped_without_a_word() {
        let clutter = [".DS_Store", "._a.c", "__MACOSX/a.c", ".git/b.c", "a.c~", "A.class"];
        let files = [&clutter[..], &["a.c", ".b.c", "c.zip", "d.c.txt"]].concat();
        let (names, skipped) = find(&files, &["", "a.c", "d.c.txt"]);
        assert_eq!(names, ["a", "d.c"]);
        assert_eq!(skipped, [".b.c", "c.zip"]);
    }
}
