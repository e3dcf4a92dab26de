//! Between an editor's positions, which count code units, and those of the other functions here.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::text::{Position, SourceText};

/// What the editor counts in a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Units {
    Utf8,
    #[default]
    Utf16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct EditorPosition {
    pub(crate) line: usize,
    pub(crate) character: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct EditorRange {
    pub(crate) start: EditorPosition,
    pub(crate) end: EditorPosition,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TextEdit {
    pub(crate) range: EditorRange,
    pub(crate) new_text: String,
}

/// Positions in one text. Whatever lies past the end of a line or of the text stands for that end.
#[derive(Clone, Copy)]
pub(crate) struct Positions<'a> {
    pub(crate) text: &'a SourceText,
    pub(crate) units: Units,
}

impl Positions<'_> {
    /// The position as a byte offset in the whole text.
    pub(crate) fn offset(self, EditorPosition { line, character }: EditorPosition) -> usize {
        let (content, line) = (self.text.content(), self.text.whole_line(line));
        let units = self.units_before(line.start).saturating_add(character);
        let offset = match self.units {
            Units::Utf8 => content.floor_char_boundary(units),
            Units::Utf16 => self.text.utf16_index().offset(content, units),
        };
        offset.min(line.end)
    }

    pub(crate) fn read(self, position: EditorPosition) -> Position {
        let line = position.line;
        let start_after_marks = self.text.whole_line(line).end - self.text.line(line).len();
        Position { line, column: self.offset(position).saturating_sub(start_after_marks) }
    }

    pub(crate) fn write(self, position: Position) -> EditorPosition {
        let last = self.text.line_count() - 1;
        let position = if position.line > last { Position::end_of(last) } else { position };
        let whole = self.text.whole_line(position.line);
        let rest = self.text.line(position.line).len() - self.text.before(position).len();
        EditorPosition {
            line: position.line,
            character: self.units_before(whole.end - rest) - self.units_before(whole.start),
        }
    }

    pub(crate) fn range(self, range: &Range<Position>) -> EditorRange {
        EditorRange { start: self.write(range.start), end: self.write(range.end) }
    }

    pub(crate) fn edit(self, range: &Range<Position>, new_text: &str) -> TextEdit {
        TextEdit { range: self.range(range), new_text: new_text.to_owned() }
    }

    /// The number of units from the start of the text to this byte offset.
    fn units_before(self, offset: usize) -> usize {
        match self.units {
            Units::Utf8 => offset,
            Units::Utf16 => self.text.utf16_index().column(self.text.content(), offset),
        }
    }
}

impl Units {
    pub(crate) fn length(self, text: &str) -> usize {
        match self {
            Self::Utf16 if !text.is_ascii() => text.encode_utf16().count(),
            _ => text.len(),
        }
    }
}
