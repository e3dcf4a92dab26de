//! Reads a source file as text.

use std::path::Path;

use super::error::BuildError;
use super::language::SourceLanguage;
use crate::language::tr;
use crate::source::{Encoding, read_head};

/// The most bytes in all the files of one program.
pub(super) const SOURCE_LIMIT: u64 = 16 << 20;

/// Bytes that do not fit the encoding are replaced, since most of them are in comments.
pub(super) fn read_text(
    path: &Path,
    language: SourceLanguage,
    encoding: Encoding,
) -> Result<String, BuildError> {
    let bytes = read_head(path, SOURCE_LIMIT + 1).map_err(BuildError::Unreadable)?;
    if bytes.len() as u64 > SOURCE_LIMIT {
        return Err(too_large());
    }
    Ok(match language {
        SourceLanguage::Python => python_in_utf8(&bytes, encoding),
        _ => encoding.unless_utf8(&bytes).text(&bytes),
    })
}

pub(super) fn too_large() -> BuildError {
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
