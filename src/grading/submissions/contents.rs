//! Lists what is in folders and zips alike, and keeps the scratch folders that this needs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{fs, io};

use tempfile::TempDir;

use super::SubmissionSearch;
use super::archive::{Allowance, unpack};
use super::course_site::SiteName;
use super::place::{Place, is_clutter, is_ignored};
use crate::diagnostic::io_reason;
use crate::grading::program::{is_header, scratch_folder};
use crate::language::tr;
use crate::source::is_zip;
use crate::source::search::entries_below;

/// Each error is a reason to give the teacher.
pub(super) struct Contents<'a> {
    search: &'a SubmissionSearch,
    pub(super) unpacked: Vec<TempDir>,
    /// The reason for each entry of a zip that could not be unpacked.
    rejected: BTreeMap<PathBuf, String>,
}

impl<'a> Contents<'a> {
    pub(super) fn new(search: &'a SubmissionSearch) -> Self {
        Self { search, unpacked: Vec::new(), rejected: BTreeMap::new() }
    }

    /// Adds all the files in a folder or zip, and in the zips inside it.
    pub(super) fn gather(
        &mut self,
        container: &Place,
        allowance: &mut Allowance,
        files: &mut Vec<Place>,
    ) -> Result<(), String> {
        let outer_depth = allowance.depth;
        if is_zip(&container.path) {
            allowance.depth = outer_depth.checked_sub(1).ok_or_else(|| {
                tr!(
                    "more than {limit} zips are nested inside each other",
                    limit = Allowance::STUDENT.depth
                )
            })?;
        }
        let folder = self.unpacked_folder(container, allowance)?;
        self.rejection(&folder).map_or(Ok(()), Err)?;
        for entry in entries_below(&folder.path, |entry| is_ignored(entry.path())) {
            let entry = entry.map_err(|failure| failure.to_string())?;
            let place =
                folder.join(entry.path().strip_prefix(&folder.path).unwrap_or(entry.path()));
            if entry.file_type().is_file() && is_zip(&place.path) {
                self.gather(&place, allowance, files)?;
            } else if !entry.file_type().is_dir() && !(self.search.is_teachers_file)(&place.path) {
                files.push(place);
            }
        }
        allowance.depth = outer_depth;
        Ok(())
    }

    /// Gives a folder as it is, and unpacks a zip.
    pub(super) fn unpacked_folder(
        &mut self,
        container: &Place,
        allowance: &mut Allowance,
    ) -> Result<Place, String> {
        if !is_zip(&container.path) {
            return Ok(container.clone());
        }
        self.rejection(container).map_or(Ok(()), Err)?;
        let unpacked = unpack(&container.path, self.search.encoding, allowance)?;
        let folder = container.copy_at(unpacked.folder.path().into());
        self.rejected.extend(unpacked.rejected);
        self.unpacked.push(unpacked.folder);
        Ok(folder)
    }

    /// What lies directly in a folder, or would if it could have been unpacked, in order of the names.
    pub(super) fn entries(&self, folder: &Place) -> Result<Vec<Place>, String> {
        let names = fs::read_dir(&folder.path).and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<BTreeSet<_>>>()
        });
        let mut names = names.map_err(|error| io_reason(&error))?;
        let rejected = self.rejected.keys().filter_map(|path| path.strip_prefix(&folder.path).ok());
        names.extend(rejected.filter_map(|below| Some(below.iter().next()?.to_owned())));
        let entries = names.iter().map(|name| folder.join(name));
        Ok(entries.filter(|entry| !is_clutter(&entry.path)).collect())
    }

    /// Why this entry, or one below it, could not be unpacked.
    pub(super) fn rejection(&self, place: &Place) -> Option<String> {
        let (path, reason) = self.rejected.range(place.path.clone()..).next()?;
        path.starts_with(&place.path).then(|| reason.clone())
    }

    /// Copies the code that a course site has renamed, so that an `#include` or `import` finds it.
    pub(super) fn under_original_names(&mut self, files: &[Place]) -> io::Result<Vec<Place>> {
        let (folder, mut copies) = (scratch_folder()?, Vec::new());
        for file in files.iter().filter(|file| file.is_plain_file()) {
            if is_header(&file.path) || self.search.kind.accepts(&file.path) {
                let name = SiteName::parse(file.name());
                let shorter = name.as_ref().and_then(SiteName::without_attempt);
                let names = shorter.as_deref().into_iter().chain(name.map(|name| name.file));
                let mut paths =
                    names.map(|name| folder.path().join(name)).filter(|path| !path.exists());
                let path = paths.next().unwrap_or_else(|| folder.path().join(file.name()));
                fs::copy(&file.path, &path)?;
                // A name such as `tank-2.h` may also be the student's own.
                if let Some(longer) = paths.next().filter(|path| is_header(path)) {
                    fs::copy(&file.path, longer)?;
                }
                copies.push(file.copy_at(path));
            }
        }

        self.unpacked.push(folder);
        Ok(copies)
    }
}
