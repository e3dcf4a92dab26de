//! The text that the grammar reads for a line: full-width characters are folded to ASCII, the
//! lines of one statement are run together, and a syntax error may be repaired. Its spans are those
//! of the line as it was typed.

use std::ops::Range;
use std::sync::Arc;

use super::tokens::{TokenKind, tokens};
use crate::diagnostic::{Extent, Line, Locate, SourceFile, Span};

/// Text for a part of the line.
pub(super) type Replacement = (Range<usize>, String);

pub(crate) struct NormalizedLine {
    line: Arc<Line>,
    /// The text and, for each of its bytes, what it stands for. `None` if it is the line's own.
    changed: Option<(String, Vec<Extent>)>,
}

impl NormalizedLine {
    /// For a text that is in no file.
    pub(crate) fn of(text: &str) -> Self {
        Self::new(Arc::new(Line::new(SourceFile::named(""), 1, text.to_owned())))
    }

    pub(super) fn new(line: Arc<Line>) -> Self {
        let changed = if line.text.contains('\n') {
            Some(run_together(&line.text))
        } else {
            fold(&line.text)
        };
        Self { line, changed }
    }

    /// The replacements are in order of position, and do not overlap.
    pub(super) fn with<'a>(&self, replacements: impl IntoIterator<Item = &'a Replacement>) -> Self {
        let (mut text, mut origins, mut copied) = (String::new(), Vec::new(), 0);
        let end = (self.text().len()..self.text().len(), String::new());
        let mut append = |(range, replacement): &Replacement| {
            text.extend([&self.text()[copied..range.start], replacement]);
            origins.extend((copied..range.start).map(|at| self.extent(at..at + 1)));
            origins.resize(text.len(), self.extent(range.clone()));
            copied = range.end;
        };
        replacements.into_iter().for_each(&mut append);
        append(&end);
        Self { line: self.line.clone(), changed: Some((text, origins)) }
    }

    pub(crate) fn text(&self) -> &str {
        self.changed.as_ref().map_or(&self.line.text, |(text, _)| text)
    }

    pub(crate) fn extent(&self, range: Range<usize>) -> Extent {
        let Some((_, origins)) = &self.changed else { return range.into() };
        let end_of_text = || origins.last().map_or(0, |last| last.end);
        let start = origins.get(range.start).map_or_else(end_of_text, |first| first.start);
        (start..origins[range].last().map_or(start, |last| last.end)).into()
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        self.line.span(self.extent(range))
    }
}

/// The code of several lines, with one blank in place of each comment, line feed and indentation.
fn run_together(lines: &str) -> (String, Vec<Extent>) {
    let (mut joined, mut origins, mut offset) = (String::new(), Vec::<Extent>::new(), 0);
    for line in lines.split('\n') {
        let folded = fold(line);
        let text = folded.as_ref().map_or(line, |(text, _)| text);
        let last = text.contains('#').then(|| tokens(text).pop()).flatten();
        let end = last
            .filter(|token| token.kind == TokenKind::Comment)
            .map_or(text.len(), |token| token.start);
        let code = text[..end].trim_end_matches([' ', '\t']);
        let start =
            if offset == 0 { 0 } else { code.len() - code.trim_start_matches([' ', '\t']).len() };
        if let Some(&Extent { end, .. }) = origins.last().filter(|_| start < code.len()) {
            joined.push(' ');
            origins.push((end..end).into());
        }
        joined.push_str(&code[start..]);
        origins.extend((start..code.len()).map(|at| {
            let origin = folded.as_ref().map_or((at..at + 1).into(), |(_, origins)| origins[at]);
            Extent { start: offset + origin.start, end: offset + origin.end }
        }));
        offset += line.len() + 1;
    }
    (joined, origins)
}

/// Quoted text and comments are the user's own, so folding stops at the first `"` or `#`.
pub(super) fn fold(text: &str) -> Option<(String, Vec<Extent>)> {
    let end = memchr::memchr2(b'"', b'#', text.as_bytes()).unwrap_or(text.len());
    let is_plain = text[..end].is_ascii() && !text[..end].contains('\x1a');
    if is_plain || text[..end].chars().all(|character| ascii_for(character) == character) {
        return None;
    }
    let (mut folded, mut origins) = (String::new(), Vec::new());
    for (offset, character) in text.char_indices() {
        folded.push(match character {
            _ if offset >= end => character,
            // A Chinese keyboard types two dashes for one key, and two minus signs would cancel out.
            '—' if text[offset..].starts_with("——") => ' ',
            _ => ascii_for(character),
        });
        origins.resize(folded.len(), (offset..offset + character.len_utf8()).into());
    }
    Some((folded, origins))
}

pub(crate) fn ascii_for(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => {
            char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET).unwrap_or(character)
        }
        '−' | '–' | '—' => '-',
        '【' => '[',
        '】' => ']',
        '。' => '.',
        // A Chinese keyboard types this on the key of `$`.
        '￥' | '¥' => '$',
        '、' => ',',
        // Where files are joined, the Ctrl-Z that ended one is followed by the mark of the next.
        '\x1a' | '\u{feff}' => ' ',
        _ => character,
    }
}
