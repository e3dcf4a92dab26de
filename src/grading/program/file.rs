//! A program's file as it was handed in. A source is held in memory, so that nothing that runs
//! later can change it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};

use super::command::is_executable;
use super::error::BuildError;
use super::language::SourceLanguage;
use super::script::has_crlf_interpreter;
use crate::language::tr;
use crate::source::Encoding;

const SOURCE_LIMIT: u64 = 16 << 20;

pub(crate) enum ProgramFile {
    Source(Source),
    /// The path is absolute.
    Executable(PathBuf),
}

pub(crate) struct Source {
    pub(super) language: SourceLanguage,
    pub(super) file_name: String,
    pub(super) text: String,
}

impl ProgramFile {
    /// `encoding` is that of a source which is not UTF-8.
    pub(crate) fn read(path: &Path, encoding: Encoding) -> Result<Self, BuildError> {
        // Opening a FIFO would block.
        if !fs::metadata(path).map_err(BuildError::Unreadable)?.is_file() {
            return Err(BuildError::NotAProgram);
        }
        match SourceLanguage::of(path) {
            Some(language) => Source::read(path, language, encoding).map(Self::Source),
            None if !is_executable(path) => Err(BuildError::NotAProgram),
            None if has_crlf_interpreter(path) => Err(BuildError::CrlfInterpreter),
            None => Ok(Self::Executable(path::absolute(path)?)),
        }
    }
}

impl Source {
    /// Bytes that do not fit the encoding are replaced, since most of them are in comments.
    fn read(path: &Path, language: SourceLanguage, encoding: Encoding) -> Result<Self, BuildError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(SOURCE_LIMIT + 1).read_to_end(&mut bytes))
            .map_err(BuildError::Unreadable)?;
        if bytes.len() as u64 > SOURCE_LIMIT {
            let message = tr!("the source is larger than {limit} MiB", limit = SOURCE_LIMIT >> 20);
            return Err(BuildError::Rejected(message));
        }
        let text = match language {
            SourceLanguage::Python => python_in_utf8(&bytes, encoding),
            _ => encoding.unless_utf8(&bytes).text(&bytes),
        };
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { language, file_name, text })
    }
}

/// A comment such as `# coding: gbk` declares a Python file's encoding. The declaration is followed
/// here and then disabled, since Python gets the text in UTF-8.
fn python_in_utf8(bytes: &[u8], encoding: Encoding) -> String {
    let is_comment = |line: &str| line.trim_start().starts_with('#');
    let guess = encoding.unless_utf8(bytes).text(bytes);
    let declared = guess.lines().take(2).filter(|line| is_comment(line)).find_map(|line| {
        let label = line.split_once("coding")?.1.strip_prefix([':', '='])?.trim_start();
        let label = label.split([' ', '\t', ';']).next()?;
        label.parse::<Encoding>().ok().filter(|declared| *declared != Encoding::default())
    });
    let text = declared.map_or(guess, |declared| declared.unless_utf8(bytes).text(bytes));
    let lines = text.split_inclusive('\n').enumerate().map(|(index, line)| match index {
        0 | 1 if is_comment(line) => line.replace("coding", "Coding"),
        _ => line.to_owned(),
    });
    lines.collect()
}
