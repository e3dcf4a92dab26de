//! `-o`, with which `grade` and `league` write their table for a spreadsheet.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::destination::Destination;
use super::failure::Failure;
use super::flags::is_standard_stream;
use crate::diagnostic::visible;
use crate::grading::program::Signals;
use crate::grading::submissions::location;
use crate::language::tr;
use crate::report::table::{SheetFormat, Table};
use crate::source::{FileSet, OutputKind, has_extension};

#[derive(Args)]
pub(super) struct SheetFlag {
    /// Also write the table to this .xlsx or .csv file
    #[arg(id = "sheet", short = 'o', long = "output", alias = "out", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl SheetFlag {
    /// Finds the usual reasons why the sheet cannot be written, before the long work starts.
    pub(super) fn check(&self) -> Result<(), Failure> {
        let Some(destination) = self.destination() else { return Ok(()) };
        if !self.is_printed() && !has_extension(destination.path, &["csv", "xlsx"]) {
            return Err(Failure::usage(
                tr!(
                    "`{path}` does not end in `.xlsx` or `.csv`",
                    path = destination.path.display()
                ),
                tr!("for Excel or WPS, use a name such as `grades.xlsx`"),
            ));
        }
        destination.check(&FileSet::default())
    }

    /// Whether the sheet goes to standard output, where it takes the place of the table.
    pub(super) fn is_printed(&self) -> bool {
        self.path.as_deref().is_some_and(is_standard_stream)
    }

    pub(super) fn is_at(&self, other: &Path) -> bool {
        self.path.as_deref().is_some_and(|path| location(path) == location(other))
    }

    /// The files that the table is written to.
    pub(super) fn own_files(&self) -> FileSet {
        let mut files = FileSet::of_stdout();
        self.path.iter().for_each(|path| files.insert(path));
        files
    }

    pub(super) fn write<const N: usize>(
        &self,
        table: impl FnOnce(SheetFormat) -> Table<N>,
        console: Console,
    ) -> Result<(), Failure> {
        let Some(destination @ Destination { path, .. }) = self.destination() else {
            return Ok(());
        };
        if Signals::is_interrupted() && path.is_file() {
            console
                .warn(&tr!("`{path}` was left as it is, because of Ctrl-C", path = path.display()));
            return Ok(());
        }
        let contents = if has_extension(path, &["xlsx"]) {
            let workbook = table(SheetFormat::Workbook).to_workbook();
            workbook.map_err(|error| Failure::unwritable(path, &io::Error::other(error)))?
        } else {
            table(SheetFormat::Csv).to_csv().into_bytes()
        };
        destination.write(&contents, &FileSet::default())?;
        if !self.is_printed() {
            console.say(visible(&tr!("wrote `{path}`", path = path.display())));
        }
        Ok(())
    }

    fn destination(&self) -> Option<Destination<'_>> {
        Some(Destination { path: self.path.as_deref()?, option: "-o", kind: OutputKind::Sheet })
    }
}
