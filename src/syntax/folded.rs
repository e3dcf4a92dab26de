//! A line with its full-width characters folded to ASCII, which is what the grammar reads.
//!
//! Folding swaps one character for one, so spans map back to the line as it was typed.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Extent, Line, Locate, Span};

pub(super) struct Folded {
    line: Arc<Line>,
    /// The folded text and, for each of its offsets, the line's. `None` if nothing changed.
    changed: Option<(String, Vec<usize>)>,
}

impl Folded {
    pub(super) fn new(line: Arc<Line>) -> Self {
        Self { changed: fold(&line.text), line }
    }

    /// The same line with blanks in place of all but one part, which keeps its offsets.
    pub(super) fn only(&self, part: Range<usize>) -> Self {
        let text = " ".repeat(part.start) + &self.text()[part];
        let offsets = (0..=text.len()).map(|at| self.extent(at..at).start).collect();
        Self { line: self.line.clone(), changed: Some((text, offsets)) }
    }

    pub(super) fn text(&self) -> &str {
        self.changed.as_ref().map_or(&self.line.text, |(text, _)| text)
    }

    pub(super) fn extent(&self, range: Range<usize>) -> Extent {
        match &self.changed {
            Some((_, offsets)) => offsets[range.start]..offsets[range.end],
            None => range,
        }
        .into()
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        self.line.span(self.extent(range))
    }
}

/// Quoted text and comments are the user's own, so folding stops at the first `"` or `#`.
pub(super) fn fold(text: &str) -> Option<(String, Vec<usize>)> {
    let end = text.find(['"', '#']).unwrap_or(text.len());
    if text[..end].chars().all(|character| ascii_for(character) == character) {
        return None;
    }
    let (mut folded, mut offsets) = (String::new(), Vec::new());
    for (offset, character) in text.char_indices() {
        folded.push(if offset < end { ascii_for(character) } else { character });
        offsets.resize(folded.len(), offset);
    }
    offsets.push(text.len());
    Some((folded, offsets))
}

fn ascii_for(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => {
            char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET).unwrap_or(character)
        }
        '−' | '–' => '-',
        '、' => ',',
        // Where files are joined, the Ctrl-Z that ended one is followed by the mark of the next.
        '\x1a' | '\u{feff}' => ' ',
        _ => character,
    }
}
