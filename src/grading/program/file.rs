//! Reads a program's file as it was handed in, with the files that it includes or imports.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};

use super::command::is_executable;
use super::error::BuildError;
use super::helpers::has_main;
use super::imports;
use super::language::SourceLanguage;
use super::script::has_crlf_interpreter;
use super::source::{Source, SourceText};
use crate::language::tr;
use crate::source::{Encoding, SOURCE_EXTENSIONS};

const SOURCE_LIMIT: u64 = 16 << 20;

pub(crate) enum ProgramFile {
    Source(Source),
    /// The path is absolute.
    Executable(PathBuf),
}

/// Whose files lie beside a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Neighbours {
    /// They are the user's, so the source may use any of them.
    Users,
    /// They are one student's, so the source may use any but a link.
    Students,
    /// They are a whole class's, so the source may use only headers that are no classmate's.
    Classmates,
}

impl Neighbours {
    /// Whether the source at `path` may use the file of this name, which starts at its folder.
    fn allow(self, path: &Path, name: &str) -> bool {
        let mut parts = Path::new(name).ancestors().filter(|part| *part != Path::new(""));
        let is_link = parts.any(|part| path.with_file_name(part).is_symlink());
        let file = path.with_file_name(name);
        let is_classmates = |source: PathBuf| source != path && source.exists();
        match self {
            Self::Users => true,
            Self::Students => !is_link,
            Self::Classmates => {
                !is_link
                    && !name.contains(path::is_separator)
                    && imports::is_header(&file)
                    && !SOURCE_EXTENSIONS.iter().any(|it| is_classmates(file.with_extension(it)))
            }
        }
    }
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
            Some(language) => read_source(path, language, encoding, neighbours).map(Self::Source),
            None if !is_executable(path) => Err(BuildError::NotAProgram),
            None if has_crlf_interpreter(path) => Err(BuildError::CrlfInterpreter),
            None => Ok(Self::Executable(path::absolute(path)?)),
        }
    }
}

fn read_source(
    path: &Path,
    language: SourceLanguage,
    encoding: Encoding,
    neighbours: Neighbours,
) -> Result<Source, BuildError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut seen = HashSet::from([name.clone()]);
    let mut files = vec![SourceText { name, text: read_text(path, language, encoding)? }];

    let mut done = 0;
    while let Some(file) = files.get(done) {
        let mut names = imports::candidates(language, &file.name, &file.text);
        let implementations: Vec<_> =
            names.iter().flat_map(|name| imports::implementations(name)).collect();
        let included = names.len();
        names.extend(implementations);
        for (index, name) in names.into_iter().enumerate() {
            if !seen.insert(name.clone()) {
                continue;
            }
            let other = path.with_file_name(&name);
            if !other.is_file() || !neighbours.allow(path, &name) {
                continue;
            }
            let text = read_text(&other, language, encoding)?;
            // These files are only guessed at, and the solution to another problem is no helper.
            let is_guess = language == SourceLanguage::Java || index >= included;
            if !is_guess || !has_main(language, &text) {
                files.push(SourceText { name, text });
            }
            if files.iter().map(|file| file.text.len() as u64).sum::<u64>() > SOURCE_LIMIT {
                return Err(too_large());
            }
        }
        done += 1;
    }
    Ok(Source { language, files })
}

/// Bytes that do not fit the encoding are replaced, since most of them are in comments.
fn read_text(
    path: &Path,
    language: SourceLanguage,
    encoding: Encoding,
) -> Result<String, BuildError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SOURCE_LIMIT + 1).read_to_end(&mut bytes))
        .map_err(BuildError::Unreadable)?;
    if bytes.len() as u64 > SOURCE_LIMIT {
        return Err(too_large());
    }
    Ok(match language {
        SourceLanguage::Python => python_in_utf8(&bytes, encoding),
        _ => encoding.unless_utf8(&bytes).text(&bytes),
    })
}

fn too_large() -> BuildError {
    BuildError::rejected(tr!("the source is larger than {limit} MiB", limit = SOURCE_LIMIT >> 20))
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
