//! Gives each submission a name of its own.

use std::collections::{HashMap, HashSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::Row;
use super::decoding::NameDecoder;
use super::place::{Place, location};
use crate::source::{SOURCE_EXTENSIONS, has_extension, is_zip};

/// A loose file is named after itself, and any other after its student's folder or zip. The name of
/// a section comes before that.
pub(super) fn of_rows(rows: &[Row], decoder: NameDecoder) -> Vec<String> {
    let sections = rows.chunk_by(|one, next| one.section == next.section);
    made_distinct(sections.flat_map(|rows| {
        let section = rows[0].section.as_ref().map(|section| of_container(section, decoder) + "/");
        let names = of_students(rows, decoder).into_iter();
        names.map(move |name| section.clone().unwrap_or_default() + &name)
    }))
}

fn of_students(rows: &[Row], decoder: NameDecoder) -> Vec<String> {
    let loose = rows.iter().filter(|row| row.student.is_none());
    let mut loose_names = of_files(loose, decoder).into_iter();
    let mut names = Vec::new();
    for group in rows.chunk_by(|one, next| one.student.is_some() && one.student == next.student) {
        match group[0].student.as_ref().map(|student| of_container(student, decoder)) {
            None => names.extend(loose_names.next()),
            Some(student) if group.len() == 1 => names.push(student),
            Some(student) => {
                let files = of_files(group.iter(), decoder).into_iter();
                names.extend(files.map(|file| format!("{student}/{file}")));
            }
        }
    }
    names
}

/// The name of a folder, or that of a zip without its extension.
fn of_container(container: &Place, decoder: NameDecoder) -> String {
    let path = PathBuf::from(decoder.path(&container.origin));
    let name = if is_zip(&container.path) { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// Numbers each name that an earlier one has, in any letter case: `main`, `main (2)`.
pub(crate) fn made_distinct(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let (mut taken, mut numbers) = (HashSet::new(), HashMap::new());
    let distinct = |name: String| {
        let (mut candidate, number) =
            (name.clone(), numbers.entry(name.to_lowercase()).or_insert(1));
        while !taken.insert(candidate.to_lowercase()) {
            *number += 1;
            candidate = format!("{name} ({number})");
        }
        candidate
    };
    names.into_iter().map(distinct).collect()
}

/// Removes the extension, and both of those in `a.cpp.txt` or `a.tar.gz`.
pub(super) fn without_extensions(path: &Path) -> PathBuf {
    let shortened = path.with_extension("");
    let has_second =
        has_extension(&shortened, SOURCE_EXTENSIONS) || has_extension(&shortened, &["rbc", "tar"]);
    if has_second && has_extension(path, &["txt", "gz", "bz2", "xz"]) {
        shortened.with_extension("")
    } else {
        shortened
    }
}

/// Each file's stem, with its extension where that is not enough. If two folders hold one stem,
/// it is the folders that tell the files apart, so all names get theirs.
fn of_files<'a>(rows: impl Iterator<Item = &'a Row>, decoder: NameDecoder) -> Vec<String> {
    let text = |path: &Path| path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    let files: Vec<_> =
        rows.map(|row| PathBuf::from(decoder.path(&location(&row.origin)))).collect();
    let Some(first) = files.first() else { return Vec::new() };
    let is_shared = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    let shared = first.ancestors().skip(1).find(is_shared).unwrap_or(Path::new(""));
    let stems: HashSet<_> = files.iter().map(|file| file.file_stem()).collect();
    let places: HashSet<_> = files.iter().map(|file| file.with_extension("")).collect();
    let shown = files.iter().map(|file| {
        let start = if stems.len() < places.len() { Some(shared) } else { file.parent() };
        start.and_then(|folder| file.strip_prefix(folder).ok()).unwrap_or(file)
    });
    let shown: Vec<_> = shown.map(|path| (text(&without_extensions(path)), text(path))).collect();
    let mut uses = HashMap::new();
    for (short, _) in &shown {
        *uses.entry(short).or_insert(0) += 1;
    }
    shown.iter().map(|(short, long)| if uses[short] == 1 { short } else { long }.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_names_are_numbered() {
        assert_eq!(made_distinct(["a", "A", "a"].map(String::from)), ["a", "A (2)", "a (3)"]);
    }
}
