//! Reads a program's file as it was handed in.

use std::fs;
use std::path::{self, Path, PathBuf};

use super::command::is_executable;
use super::error::BuildError;
use super::language::SourceLanguage;
use super::project::{Neighbours, Project};
use super::source::Source;
use crate::source::Encoding;

pub(crate) enum ProgramFile {
    Source(Source),
    /// The path is absolute.
    Executable(PathBuf),
}

impl ProgramFile {
    /// `encoding` is that of a source which is not UTF-8.
    pub(crate) fn read(
        path: &Path,
        encoding: Encoding,
        neighbours: Neighbours,
    ) -> Result<Self, BuildError> {
        // Opening a FIFO would block.
        if !fs::metadata(path).map_err(BuildError::Unreadable)?.is_file() {
            return Err(BuildError::NotAProgram);
        }
        match SourceLanguage::of(path) {
            Some(language) => Project::read(path, language, encoding, neighbours).map(Self::Source),
            None if !is_executable(path) => Err(BuildError::NotAProgram),
            None => Ok(Self::Executable(path::absolute(path)?)),
        }
    }
}
