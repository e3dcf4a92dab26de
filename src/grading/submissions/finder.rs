//! Works out which folder is the class's, who its students are, and what each has handed in.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io, slice};

use indexmap::IndexMap;

use super::archive::Allowance;
use super::contents::Contents;
use super::course_site::{SiteName, is_typed_text};
use super::kind::is_other_archive;
use super::layout::{Layout, may_be_students};
use super::names::without_extensions;
use super::place::{Place, enclosing_zip, is_build_product, is_ignored, location};
use super::{Row, SubmissionSearch, SubmittedFile};
use crate::diagnostic::{Failure, io_reason};
use crate::grading::program::{Neighbours, is_header};
use crate::language::{Prose, msg, tr};
use crate::source::search::{entries_below, has_hidden_name};
use crate::source::{has_extension, is_source, is_zip};

/// A link could lead to the answers or to a classmate's work.
const IS_LINK: Prose =
    msg!("the file is a symbolic link, which is followed only if you name it in the command");

/// The most programs in one student's zip.
const MAX_PROGRAMS: usize = 100;

pub(super) struct Finder<'a> {
    search: &'a SubmissionSearch,
    pub(super) rows: Vec<Row>,
    /// The origins of the loose files that get no row.
    pub(super) skipped: Vec<PathBuf>,
    pub(super) contents: Contents<'a>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(search: &'a SubmissionSearch) -> Self {
        Self { search, rows: Vec::new(), skipped: Vec::new(), contents: Contents::new(search) }
    }

    /// Takes one argument of the command.
    pub(super) fn add(&mut self, path: &Path, has_several_zips: bool) -> Result<(), Failure> {
        let place = Place::at(path);
        let class = match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() && !is_zip(path) => {
                return self.add_named_file(path);
            }
            Ok(metadata) if !metadata.is_dir() && !is_zip(path) => {
                self.rows.push(Row::loose(path, Ok(loose_file(path))));
                return Ok(());
            }
            Ok(_) => self.class_entries(&place, Allowance::DOWNLOAD.depth),
            Err(error) => {
                let zip = enclosing_zip(path).ok_or_else(|| Failure::unreadable(path, &error))?;
                return self.add_from_zip(path, zip);
            }
        };
        // As after `*.zip`, each of several zips may be one student's.
        if has_several_zips && is_zip(path) {
            if let Some(entries) = class.ok().filter(|entries| self.layout(entries).is_class()) {
                self.add_section(&place, entries);
            } else {
                let rows = self.student_rows(&place);
                self.rows.extend(rows);
            }
            return Ok(());
        }
        self.add_class(class.map_err(|reason| cannot_read(path, &reason))?, true);
        Ok(())
    }

    /// A file that the command names is taken whatever its extension, and even through a link.
    fn add_named_file(&mut self, path: &Path) -> Result<(), Failure> {
        let (place, kind) = (Place::at(path), self.search.kind);
        let mut file = Ok(loose_file(path));
        if is_other_archive(path) {
            file = Err(kind.objection(&[place]));
        } else if is_source(path) && SiteName::parse(place.name()).is_some() {
            let folder = path.parent().filter(|folder| *folder != "").unwrap_or(".".as_ref());
            let mut files = self
                .contents
                .entries(&Place::at(folder))
                .map_err(|reason| cannot_read(folder, &reason))?;
            files.retain(|other| owner(other) == owner(&place) && other.is_plain_file());
            let renamed = self.contents.under_original_names(&files).unwrap_or_default();
            if let Some(copy) = renamed.into_iter().find(|copy| copy.name() == place.name()) {
                file = students_file(&copy);
            }
        }
        self.rows.push(Row::loose(path, file));
        Ok(())
    }

    /// Takes the one submission that a path such as `class.zip/ann/bot.py` names.
    fn add_from_zip(&mut self, path: &Path, zip: &Path) -> Result<(), Failure> {
        let mut inner = Self::new(self.search);
        inner.add(zip, false)?;
        let row = inner.rows.into_iter().find(|row| row.origin == path);
        self.rows.push(row.ok_or_else(|| cannot_read(path, tr!("no such file or directory")))?);
        self.contents.unpacked.append(&mut inner.contents.unpacked);
        Ok(())
    }

    /// What lies directly in the class's folder or zip. A download may wrap that in another.
    fn class_entries(&mut self, class: &Place, depth: usize) -> Result<Vec<Place>, String> {
        let mut allowance = Allowance::DOWNLOAD;
        let folder = self.contents.unpacked_folder(class, &mut allowance)?;
        let mut entries = self.contents.entries(&folder)?;
        entries.retain(|entry| !self.is_teachers(entry));
        let mut containers =
            entries.iter().filter(|entry| entry.is_container() && may_be_students(entry));
        if let (Some(only), None) = (containers.next(), containers.next())
            && depth > 0
            && self.layout(&entries).submissions() <= 1
            && SiteName::parse(only.name()).is_none()
            && let Ok(inner) = self.class_entries(only, depth - 1)
            && (self.layout(&inner).is_class()
                || only.is_folder() && only.name() == class.container_name())
        {
            let beside = entries
                .iter()
                .filter(|entry| entry.path != only.path && !has_hidden_name(&entry.path));
            self.skipped.extend(beside.map(|entry| entry.origin.clone()));
            return Ok(inner);
        }
        Ok(entries)
    }

    fn layout(&self, entries: &[Place]) -> Layout {
        Layout::of(entries, self.search.kind)
    }

    fn add_section(&mut self, section: &Place, entries: Vec<Place>) {
        let first = self.rows.len();
        self.add_class(entries, false);
        for row in &mut self.rows[first..] {
            row.section = Some(section.clone());
        }
    }

    /// The entries of a folder that holds many students' work. A zip is always one student's, so that
    /// a student's limits apply to all of it.
    fn section_entries(&self, folder: &Place) -> Option<Vec<Place>> {
        if !folder.is_folder() || SiteName::parse(folder.name()).is_some() {
            return None;
        }
        let mut entries = self.contents.entries(folder).ok()?;
        entries.retain(|entry| !self.is_teachers(entry));
        self.layout(&entries).is_section().then_some(entries)
    }

    fn add_class(&mut self, entries: Vec<Place>, may_have_sections: bool) {
        let mut by_owner: IndexMap<OsString, Vec<Place>> = IndexMap::new();
        for entry in entries {
            if may_be_students(&entry) {
                by_owner.entry(owner(&entry)).or_default().push(entry);
            } else if !has_hidden_name(&entry.path) || self.search.kind.accepts(&entry.path) {
                self.skipped.extend((!is_header(&entry.path)).then_some(entry.origin));
            }
        }
        for entries in by_owner.into_values() {
            if let ([folder], true) = (&entries[..], may_have_sections)
                && let Some(students) = self.section_entries(folder)
            {
                self.add_section(folder, students);
            } else {
                self.add_student(entries);
            }
        }
    }

    /// Takes the entries of the class's folder that have one owner.
    fn add_student(&mut self, entries: Vec<Place>) {
        let (files, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| {
            !entry.is_container()
                && !entry.path.is_symlink()
                && self.contents.rejection(entry).is_none()
        });
        let mut rows = self.loose_rows(&files);
        for entry in &others {
            rows.extend(match self.contents.rejection(entry) {
                _ if entry.path.is_symlink() => {
                    vec![Row::loose(&entry.origin, Err(IS_LINK.into()))]
                }
                Some(reason) if entry.path.is_file() && !is_zip(&entry.path) => {
                    vec![Row::loose(&entry.origin, Err(reason))]
                }
                _ => self.student_rows(entry),
            });
        }
        if rows.is_empty() {
            let main = files.iter().find(|file| is_other_archive(&file.path)).unwrap_or(&files[0]);
            rows.push(Row::loose(&main.origin, Err(self.search.kind.objection(&files))));
        } else if rows.iter().any(|row| row.file.is_ok()) {
            // Moodle puts a student's comment into a second folder.
            let is_comment = |row: &Row| is_typed_text(row.origin.file_name().unwrap_or_default());
            rows.retain(|row| row.file.is_ok() || !is_comment(row));
            let is_code = |file: &&Place| {
                is_source(&file.path) || is_header(&file.path) || is_build_product(&file.path)
            };
            let unused =
                files.iter().filter(|file| !is_code(file) && !self.search.kind.accepts(&file.path));
            self.skipped.extend(unused.map(|file| file.origin.clone()));
        }
        self.rows.extend(rows);
    }

    /// The rows for the files of one owner that lie directly in the class's folder.
    fn loose_rows(&mut self, files: &[Place]) -> Vec<Row> {
        let kind = self.search.kind;
        if !files.iter().any(|file| is_source(&file.path) && SiteName::parse(file.name()).is_some())
        {
            let accepted = files.iter().filter(|file| kind.accepts(&file.path));
            return accepted
                .map(|file| Row::loose(&file.origin, Ok(loose_file(&file.path))))
                .collect();
        }
        match self.renamed_programs(files) {
            Ok(programs) => {
                programs.iter().map(|file| Row::loose(&file.origin, students_file(file))).collect()
            }
            Err(error) => {
                let reason = tr!("cannot read the file: {reason}", reason = io_reason(&error));
                vec![Row::loose(&files[0].origin, Err(reason))]
            }
        }
    }

    /// Copies each program with its helpers, under the names that the student gave them. No program
    /// gets another: names such as `cs_101_2027001_ann.py` only look like one student's on Canvas.
    fn renamed_programs(&mut self, files: &[Place]) -> io::Result<Vec<Place>> {
        let copies = self.contents.under_original_names(files)?;
        let programs = self.search.kind.select(&copies);
        // A single program already has a folder to itself.
        if let [only] = programs[..] {
            return Ok(vec![only.clone()]);
        }
        let is_program =
            |file: &Place| programs.iter().any(|program| program.origin == file.origin);
        let (programs, helpers): (Vec<_>, Vec<_>) = files.iter().cloned().partition(is_program);
        let alone = programs.into_iter().map(|program| {
            let own_files = [slice::from_ref(&program), &helpers].concat();
            let copies = self.contents.under_original_names(&own_files)?;
            Ok(copies.into_iter().next().unwrap_or(program))
        });
        alone.collect()
    }

    /// The rows for a student's folder or zip. There is at least one.
    fn student_rows(&mut self, student: &Place) -> Vec<Row> {
        let (kind, mut files) = (self.search.kind, Vec::new());
        let mut allowance = Allowance::STUDENT;
        let gathered = self.contents.gather(student, &mut allowance, &mut files);
        let programs = gathered.and_then(|()| match kind.select(&files) {
            programs if programs.is_empty() => Err(kind.objection(&files)),
            programs if programs.len() > MAX_PROGRAMS && programs[0].is_copy => {
                Err(tr!("the zip has more than {limit} programs", limit = MAX_PROGRAMS))
            }
            programs => Ok(programs),
        });
        let row = |place: &Place, file| Row {
            student: Some(student.clone()),
            ..Row::loose(&place.origin, file)
        };
        let mut rows: Vec<_> = match programs {
            Ok(programs) => programs.iter().map(|file| row(file, students_file(file))).collect(),
            Err(reason) => return vec![row(student, Err(reason))],
        };
        // The real work may be in an archive beside the programs.
        for archive in files.iter().filter(|file| is_other_archive(&file.path)).take(MAX_PROGRAMS) {
            rows.push(row(archive, Err(kind.objection(slice::from_ref(archive)))));
        }
        rows
    }

    /// Whether it is one of the command's own files, test data or a report, or a folder of those.
    fn is_teachers(&self, entry: &Place) -> bool {
        let is_teachers_file = |path: &Path| {
            let is_data =
                has_extension(path, &["in", "out", "ans"]) && path.with_extension("in").exists();
            is_data || (self.search.is_teachers_file)(path)
        };
        if entry.is_copy || !entry.is_folder() || SiteName::parse(entry.name()).is_some() {
            return is_teachers_file(&entry.path);
        }
        let all = entries_below(&entry.path, |entry| is_ignored(entry.path())).flatten();
        let mut files = all.filter(|entry| !entry.file_type().is_dir()).peekable();
        self.search.teachers_folders.iter().any(|own| location(own) == location(&entry.path))
            || files.peek().is_some() && files.all(|file| is_teachers_file(file.path()))
    }
}

/// The same for all entries of the class's folder that are one student's.
fn owner(entry: &Place) -> OsString {
    match SiteName::parse(entry.name()) {
        Some(name) => name.student.into(),
        None if entry.is_folder() => entry.name().into(),
        None => without_extensions(entry.name().as_ref()).into(),
    }
}

fn loose_file(path: &Path) -> SubmittedFile {
    SubmittedFile { path: path.into(), neighbours: Neighbours::Classmates }
}

fn students_file(file: &Place) -> Result<SubmittedFile, String> {
    if file.path.is_symlink() {
        return Err(IS_LINK.into());
    }
    let neighbours = Neighbours::Students { folders_above: file.depth };
    Ok(SubmittedFile { path: file.path.clone(), neighbours })
}

fn cannot_read(path: &Path, reason: &str) -> Failure {
    Failure::unreadable(path, &io::Error::other(reason))
}
