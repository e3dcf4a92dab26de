//! Turns a file from the user's disk into text for the editor, and back. It never guesses its encoding.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::diagnostic::{BorrowedLine, SourceFile, clipped, visible};
use crate::language::{Prose, msg, tr};
use crate::source::Encoding;
use crate::source::editable::EditableFile;
use crate::syntax::binary_file;

/// The encodings that users are asked to choose from, with the languages that they are for.
const ENCODINGS: [(&str, Prose); 6] = [
    ("gbk", msg!("Simplified Chinese")),
    ("big5", msg!("Traditional Chinese")),
    ("shift_jis", msg!("Japanese")),
    ("euc-kr", msg!("Korean")),
    ("windows-1252", msg!("Western European")),
    ("windows-1251", msg!("Cyrillic")),
];
/// The most characters in a sample.
const SAMPLE_LENGTH: usize = 40;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Decoding {
    /// The text keeps its byte-order mark and its line ends.
    Text {
        text: String,
        encoding: String,
    },
    Refused {
        reason: String,
        readings: Vec<DecodedFile>,
    },
}

/// An encoding in which the whole file is valid.
#[derive(Serialize)]
pub(super) struct DecodedFile {
    encoding: String,
    language: &'static str,
    /// The first line that is not UTF-8.
    sample: String,
}

/// Without an encoding or a byte-order mark, the file must be UTF-8.
pub(super) fn decode(bytes: &[u8], encoding: Option<&str>) -> Decoding {
    let refused = |reason| Decoding::Refused { reason, readings: Vec::new() };
    let encoding = encoding.and_then(|label| label.parse::<Encoding>().ok()).unwrap_or_default();
    let encoding = encoding.with_bom(bytes);
    let file = match EditableFile::read(bytes, encoding) {
        Ok(file) => file,
        Err(error) => return refused(error.to_string()),
    };
    let is_invalid = |bytes| str::from_utf8(bytes).is_err();
    let Some(line) = file.lines().find(|line| line.looks_binary() || is_invalid(line.bytes)) else {
        let text = encoding.decode(bytes);
        return Decoding::Text {
            text: String::from_utf8_lossy(&text).into_owned(),
            encoding: encoding.to_string(),
        };
    };
    if line.looks_binary() {
        let source = SourceFile::named("");
        return refused(binary_file(&BorrowedLine::new(&source, 1, line.bytes)).message().into());
    }
    let reading = |(name, language): (&str, Prose)| {
        let encoding = name.parse::<Encoding>().ok()?.with_bom(bytes);
        str::from_utf8(&encoding.decode(bytes)).ok()?;
        let sample = String::from_utf8(encoding.decode(line.bytes)).ok()?;
        let start = sample.find(|character: char| !character.is_ascii()).unwrap_or_default();
        let sample = visible(&clipped(&sample[start..], SAMPLE_LENGTH)).into_owned();
        Some(DecodedFile { encoding: encoding.to_string(), language: language.text(), sample })
    };
    Decoding::Refused {
        reason: tr!("line {line} is not valid {encoding}", line = line.number, encoding),
        readings: ENCODINGS.into_iter().filter_map(reading).collect(),
    }
}

/// The UTF-8 text in this encoding, as Base64. `None` if the encoding lacks one of its characters.
pub(super) fn encode(text: &[u8], encoding: &str) -> Option<String> {
    Some(BASE64_STANDARD.encode(encoding.parse::<Encoding>().ok()?.encode(text)?))
}
