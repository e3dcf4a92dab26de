//! A whole file whose lines can be edited, while all its other bytes stay as they are.
//!
//! Decoding loses information, so the text is never encoded as a whole. Each edit is encoded alone
//! and spliced into the original bytes, and the result must decode to the edited text.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;

use super::encoding::Encoding;
use super::lines::{LINE_LIMIT, RawLine};
use super::stored_lines::{StoredLines, read_limited};
use crate::diagnostic::grouped;
use crate::language::tr;

/// The most bytes in a file that is held in memory.
const FILE_LIMIT: usize = 64 << 20;
/// An edit for each line takes far more memory than a short line does.
const MAX_LINES: usize = 2_000_000;

/// The new text of one line, which is counted from 1 as it was before any edit.
#[derive(Clone, Debug)]
pub(crate) struct LineEdit {
    pub(crate) line: u64,
    /// `None` removes the line. The text is UTF-8, and a `\n` in it stands for the file's own line
    /// end. What it shares with the old text at either end is left untouched, and need not be valid.
    pub(crate) text: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EditError {
    OutOfRange,
    /// A CR that ends one line would meet the LF that ends the next.
    JoinsLineEnds,
    Unencodable(Encoding),
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange => f.write_str(tr!("an edit is outside the text")),
            Self::JoinsLineEnds => {
                f.write_str(tr!("a CR and an LF would merge into one line break"))
            }
            Self::Unencodable(encoding) => {
                write!(f, "{}", tr!("the new text cannot be written in {encoding}", encoding))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct EditableFile {
    original: Vec<u8>,
    encoding: Encoding,
    decoded: StoredLines,
}

/// A range of the decoded text, and what takes its place.
type Splice = (Range<usize>, Vec<u8>);

impl EditableFile {
    /// A byte-order mark overrules `encoding`.
    pub(crate) fn read(input: impl Read, encoding: Encoding) -> io::Result<Self> {
        let original = read_limited(input, FILE_LIMIT)?;
        let encoding = encoding.with_bom(&original);
        let decoded = StoredLines::of_text(encoding.decode(&original), LINE_LIMIT, MAX_LINES + 1);
        if decoded.count() > MAX_LINES as u64 {
            let limit = grouped(MAX_LINES);
            let message = tr!("it is longer than the limit of {limit} lines", limit);
            return Err(io::Error::other(message));
        }
        Ok(Self { original, encoding, decoded })
    }

    pub(crate) fn original(&self) -> &[u8] {
        &self.original
    }

    /// The lines as a [`LineReader`](super::LineReader) gives them.
    pub(crate) fn lines(&self) -> impl Iterator<Item = RawLine<'_>> {
        (1..).map_while(|number| self.line(number))
    }

    /// The text from the start of this line on.
    pub(crate) fn rest_from(&self, number: u64) -> &[u8] {
        self.decoded.start_of(number).map_or(&[], |start| &self.decoded.text[start..])
    }

    pub(crate) fn line(&self, number: u64) -> Option<RawLine<'_>> {
        self.decoded.get(number)
    }

    /// The file's bytes after the edits, of which each line may have one.
    pub(crate) fn edited(&self, edits: &[LineEdit]) -> Result<Vec<u8>, EditError> {
        let splices: Option<Vec<_>> = edits.iter().map(|edit| self.splice(edit)).collect();
        let mut splices = splices.ok_or(EditError::OutOfRange)?;
        splices.sort_by_key(|(range, _)| range.start);
        let pieces = spliced(&self.decoded.text, &splices);
        if pieces.windows(2).any(|pair| pair[0].ends_with(b"\r") && pair[1].starts_with(b"\n")) {
            return Err(EditError::JoinsLineEnds);
        }
        let bytes =
            self.encoded(&splices).map(|splices| spliced(&self.original, &splices).concat());
        bytes
            .filter(|bytes| self.encoding.with_bom(bytes).decode(bytes) == pieces.concat())
            .ok_or(EditError::Unencodable(self.encoding))
    }

    fn splice(&self, LineEdit { line, text }: &LineEdit) -> Option<Splice> {
        let content = self.content_of(*line)?;
        let Some(text) = text else {
            return Some((content.start..content.end + self.end_of(*line).len(), Vec::new()));
        };
        let (prefix, suffix) = shared_ends(&self.decoded.text[content.clone()], text);
        let lines: Vec<_> =
            text[prefix..text.len() - suffix].split(|&byte| byte == b'\n').collect();
        Some((content.start + prefix..content.end - suffix, lines.join(self.end_near(*line))))
    }

    /// The same splices, for the original bytes.
    fn encoded(&self, splices: &[Splice]) -> Option<Vec<Splice>> {
        let offsets = splices.iter().flat_map(|(range, _)| [range.start, range.end]);
        let offsets =
            self.encoding.original_offsets(&self.original, &self.decoded.text, offsets)?;
        let ranges = offsets.chunks(2).map(|pair| pair[0]..pair[1]);
        let texts = splices.iter().map(|(_, text)| self.encoding.encode(text));
        offsets
            .is_sorted()
            .then(|| ranges.zip(texts).map(|(at, text)| Some((at, text?))).collect())?
    }

    /// Where the line's bytes lie, without its marks and its line end.
    fn content_of(&self, line: u64) -> Option<Range<usize>> {
        let raw = self.line(line)?;
        let start = self.decoded.start_of(line)? + raw.leading_marks();
        Some(start..start + raw.bytes.len())
    }

    /// The line end for new lines at this place. The last line of a file may have none of its own.
    fn end_near(&self, line: u64) -> &[u8] {
        let mut ends = [line, line - 1].into_iter().map(|near| self.end_of(near));
        ends.find(|end| !end.is_empty()).unwrap_or(b"\n")
    }

    /// The bytes that end the line, if any do.
    fn end_of(&self, line: u64) -> &[u8] {
        let rest =
            self.content_of(line).map_or(&[][..], |content| &self.decoded.text[content.end..]);
        [&b"\r\n"[..], b"\r", b"\n"].into_iter().find(|end| rest.starts_with(end)).unwrap_or(b"")
    }
}

/// The pieces of the new text, none of them empty. The splices are in order.
fn spliced<'a>(old: &'a [u8], splices: &'a [Splice]) -> Vec<&'a [u8]> {
    let (mut pieces, mut kept_from) = (Vec::new(), 0);
    for (range, text) in splices {
        pieces.extend([&old[kept_from..range.start], text]);
        kept_from = range.end;
    }
    pieces.push(&old[kept_from..]);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The lengths of the common prefix and suffix, in whole characters.
fn shared_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    let is_inside_character = |at: usize| new.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
    let mut prefix = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    while prefix > 0 && is_inside_character(prefix) {
        prefix -= 1;
    }
    let from_end = old[prefix..].iter().rev().zip(new[prefix..].iter().rev());
    let mut suffix = from_end.take_while(|(old, new)| old == new).count();
    while suffix > 0 && is_inside_character(new.len() - suffix) {
        suffix -= 1;
    }
    (prefix, suffix)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::source::{Decoded, LineReader, Next};

    fn edited(encoding: &str, bytes: &[u8], edits: &[LineEdit]) -> Result<Vec<u8>, EditError> {
        EditableFile::read(bytes, encoding.parse().unwrap()).unwrap().edited(edits)
    }

    fn replace(line: u64, text: impl AsRef<[u8]>) -> LineEdit {
        LineEdit { line, text: Some(text.as_ref().to_vec()) }
    }

    #[test]
    fn marks_line_ends_and_invalid_bytes_stay() {
        let edits = [replace(3, "C"), replace(1, b"\xe5\x9d\xa6 #\xe9"), replace(2, "b!")];
        let new = edited("utf-8", b"\xef\xbb\xbfa #\xe9\r\nb\r\xef\xbb\xbfc\x1a", &edits);
        assert_eq!(new.unwrap(), b"\xef\xbb\xbf\xe5\x9d\xa6 #\xe9\r\nb!\r\xef\xbb\xbfC\x1a");
    }

    #[test]
    fn lines_come_and_go_with_the_line_ends_of_the_file() {
        let remove = |line| LineEdit { line, text: None };
        for (old, edits, new) in [
            ("a", vec![replace(1, "a\nx")], "a\nx"),
            ("\u{feff}a\r\n", vec![replace(1, "x\n a")], "\u{feff}x\r\n a\r\n"),
            ("a\nb\r\n", vec![replace(1, "a\nx"), replace(2, "b\ny\nz")], "a\nx\nb\r\ny\r\nz\r\n"),
            ("a\rb\x1a", vec![replace(2, "b;\nx")], "a\rb;\rx\x1a"),
            ("a\r\n\x1a", vec![replace(1, "a\nx")], "a\r\nx\r\n\x1a"),
            ("\u{feff}a\r\nb\nc\x1a", vec![remove(1), remove(3)], "\u{feff}b\n\x1a"),
        ] {
            assert_eq!(edited("utf-8", old.as_bytes(), &edits).unwrap(), new.as_bytes(), "{old:?}");
        }
    }

    #[test]
    fn utf16_keeps_its_byte_order_and_half_a_surrogate_pair() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let file = |before: &str, after: &str| -> Vec<u8> {
                let units = before.encode_utf16().chain([0xD800]).chain(after.encode_utf16());
                units.flat_map(order).collect()
            };
            let line = ["😀𝄞#".as_bytes(), b"\xff"].concat();
            let edits = [replace(1, line), replace(2, "é\nb")];
            let new = edited("gbk", &file("\u{feff}😀a#", "\r\nb"), &edits);
            assert_eq!(new.unwrap(), file("\u{feff}😀𝄞#", "\r\né\r\nb"));
        }
    }

    #[test]
    fn legacy_bytes_that_would_not_survive_decoding_stay() {
        // `87 90` decodes to `≒`, which encodes as `81 E0`; `82` alone is invalid.
        let line = ["PRINT ≒ #".as_bytes(), b"\xff"].concat();
        let edits = [replace(1, &line), replace(2, "い")];
        let new = edited("shift_jis", b"print \x87\x90 #\x82\n\x82\xa0", &edits);
        assert_eq!(new.unwrap(), b"PRINT \x87\x90 #\x82\n\x82\xa2");
    }

    #[test]
    fn an_edit_that_cannot_be_made_is_refused() {
        for (encoding, text) in [("windows-1252", "坦"), ("shift_jis", "¥")] {
            let error = edited(encoding, b"a", &[replace(1, text)]).unwrap_err();
            assert!(error.to_string().to_lowercase().ends_with(encoding), "{error}");
        }
        for (line, error) in [(2, EditError::JoinsLineEnds), (3, EditError::OutOfRange)] {
            assert_eq!(edited("utf-8", b"abc\rd\n", &[replace(line, "")]), Err(error));
        }
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = EditableFile::read(io::repeat(0), Encoding::default()).unwrap_err();
        assert_eq!(error.to_string(), "it is larger than the limit of 64 MiB");
        let lines = |count| EditableFile::read(io::repeat(b'\n').take(count), Encoding::default());
        assert!(lines(2_000_000).is_ok());
        assert!(lines(2_000_001).unwrap_err().to_string().ends_with("2,000,000 lines"));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1298),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_lines_are_those_of_the_streaming_reader(
            encoding in prop::sample::select(&["utf-8", "gbk", "big5", "utf-16le"]),
            pieces in prop::collection::vec(prop::sample::select(vec![
                &b"a"[..], b"\0", b"\r", b"\n", b"\x1a", b"\xef\xbb\xbf", b"\xff\xfe", b"\xcc", b"\xd8",
            ]), 0..20),
        ) {
            let (bytes, encoding) = (pieces.concat(), encoding.parse().unwrap());
            let file = EditableFile::read(&bytes[..], encoding).unwrap();
            let parts = |line: RawLine| (line.number, line.bytes.to_vec(), line.ending, line.was_marked);
            let mut reader = LineReader::new(Decoded::new(&bytes[..], encoding).unwrap(), 0);
            let mut streamed = Vec::new();
            loop {
                match reader.next() {
                    Next::Line(line) => streamed.push(parts(line)),
                    Next::Starved => reader.fill().unwrap(),
                    Next::End => break,
                }
            }
            prop_assert_eq!(file.lines().map(parts).collect::<Vec<_>>(), streamed);
            prop_assert_eq!(file.edited(&[]).unwrap(), file.original());
        }
    }
}
