//! Between LSP's positions, which count code units, and those of [`crate::ide`].

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ide::{Position, SourceText};

/// What the client counts in a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Units {
    Utf8,
    #[default]
    Utf16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LspPosition {
    pub(super) line: usize,
    pub(super) character: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct LspRange {
    pub(super) start: LspPosition,
    pub(super) end: LspPosition,
}

/// Positions in one text. Whatever lies past the end of a line or of the text stands for that end.
#[derive(Clone, Copy)]
pub(super) struct Positions<'a> {
    pub(super) text: &'a SourceText,
    pub(super) units: Units,
}

impl Positions<'_> {
    /// In the text's content.
    pub(super) fn offset(self, LspPosition { line, character }: LspPosition) -> usize {
        let range = self.text.whole_line(line);
        let (line, mut units) = (&self.text.content()[range.clone()], 0);
        let mut characters = line.char_indices();
        let found = characters.find(|(_, it)| {
            units += self.units.length(it.encode_utf8(&mut [0; 4]));
            units > character
        });
        range.start + found.map_or(line.len(), |(at, _)| at)
    }

    pub(super) fn read(self, position: LspPosition) -> Position {
        let (line, offset) = (position.line, self.offset(position));
        Position {
            line,
            column: offset
                .saturating_sub(self.text.whole_line(line).end - self.text.line(line).len()),
        }
    }

    pub(super) fn write(self, position: Position) -> LspPosition {
        let last = self.text.line_count() - 1;
        let position = if position.line > last { Position::end_of(last) } else { position };
        let whole = self.text.whole_line(position.line);
        let rest = self.text.line(position.line).len() - self.text.before(position).len();
        LspPosition {
            line: position.line,
            character: self.units.length(&self.text.content()[whole.start..whole.end - rest]),
        }
    }

    pub(super) fn range(self, range: &Range<Position>) -> LspRange {
        LspRange { start: self.write(range.start), end: self.write(range.end) }
    }

    pub(super) fn edit(self, range: &Range<Position>, new_text: &str) -> Value {
        json!({ "range": self.range(range), "newText": new_text })
    }
}

impl Units {
    pub(super) fn length(self, text: &str) -> usize {
        match self {
            Self::Utf16 if !text.is_ascii() => text.encode_utf16().count(),
            _ => text.len(),
        }
    }
}
