//! Turns the positions and edits of [`crate::editor::ide`] into those of the protocol.

use gen_lsp_types::{Position, Range, TextEdit};

use crate::editor::ide::{self, EditorPosition, EditorRange};

/// A line, a column or an index as the protocol holds it. No message is long enough to exceed it.
pub(super) fn narrow(number: usize) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

impl From<EditorPosition> for Position {
    fn from(EditorPosition { line, character }: EditorPosition) -> Self {
        Self::new(narrow(line), narrow(character))
    }
}

impl From<EditorRange> for Range {
    fn from(EditorRange { start, end }: EditorRange) -> Self {
        Self::new(start.into(), end.into())
    }
}

impl From<ide::TextEdit> for TextEdit {
    fn from(ide::TextEdit { range, new_text }: ide::TextEdit) -> Self {
        Self::new(range.into(), new_text)
    }
}
