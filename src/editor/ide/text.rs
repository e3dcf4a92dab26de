//! A file's text with its lines, and places in it.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::diagnostic::{ColumnIndex, ColumnUnit, Extent, SourceFile, Span};

/// Both count from 0. The column counts the bytes of a [line](SourceText::line).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) range: Range<Position>,
}

#[derive(Debug)]
pub(crate) struct SourceText {
    content: String,
    /// After a last line end there is one more line, which is empty.
    line_starts: Vec<usize>,
    utf16: OnceLock<ColumnIndex>,
}

/// A value for each file of a script, in the order in which the files were first seen.
#[derive(Default)]
pub(super) struct ByFile<T>(Vec<(Arc<SourceFile>, T)>);

impl Position {
    pub(crate) fn start_of(line: usize) -> Self {
        Self { line, column: 0 }
    }

    /// A position past the line's end, which stands for the end.
    pub(crate) fn end_of(line: usize) -> Self {
        Self { line, column: usize::MAX }
    }
}

impl Place {
    /// The part of the span that is on its first line.
    pub(crate) fn of(span: &Span) -> Self {
        let Span { line, extent } = span.on_first_line();
        Self::on_line(&line.file, line.number, extent)
    }

    pub(super) fn on_line(file: &Arc<SourceFile>, number: u64, extent: Extent) -> Self {
        let at = |column| Position { line: line_index(number), column };
        Self { file: file.clone(), range: at(extent.start)..at(extent.end) }
    }

    pub(super) fn line(&self) -> usize {
        self.range.start.line
    }

    /// A cursor just after the place counts as in it.
    pub(super) fn holds(&self, file: &SourceFile, position: Position) -> bool {
        (self.range.start..=self.range.end).contains(&position) && self.file.is_same_as(file)
    }
}

impl<T: Default> ByFile<T> {
    pub(super) fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.0.iter().map(|(file, _)| file)
    }

    pub(super) fn get(&self, file: &SourceFile) -> Option<&T> {
        self.0.iter().find(|(known, _)| known.is_same_as(file)).map(|(_, value)| value)
    }

    pub(super) fn get_or_default(&mut self, file: &Arc<SourceFile>) -> &mut T {
        let index = self.files().position(|known| known.is_same_as(file));
        match index {
            Some(index) => &mut self.0[index].1,
            None => &mut self.0.push_mut((file.clone(), T::default())).1,
        }
    }
}

/// Diagnostics count lines from 1.
pub(super) fn line_index(number: u64) -> usize {
    usize::try_from(number.saturating_sub(1)).unwrap_or(usize::MAX)
}

impl SourceText {
    pub(crate) fn new(content: String) -> Self {
        let bytes = content.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        Self { content, line_starts, utf16: OnceLock::new() }
    }

    /// The index of the whole content, as if it were one line.
    pub(super) fn utf16_index(&self) -> &ColumnIndex {
        self.utf16.get_or_init(|| ColumnIndex::new(&self.content, ColumnUnit::Utf16))
    }

    pub(crate) fn content(&self) -> &str {
        &self.content
    }

    pub(crate) fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The line without its end or byte-order marks. Past the last line it is empty.
    pub(crate) fn line(&self, line: usize) -> &str {
        self.content[self.whole_line(line)].trim_start_matches('\u{feff}')
    }

    /// Where the line is in the content, with its marks but without its end.
    pub(crate) fn whole_line(&self, line: usize) -> Range<usize> {
        let start_of = |line| self.line_starts.get(line).copied().unwrap_or(self.content.len());
        let (start, next) = (start_of(line), start_of(line.saturating_add(1)));
        start..start + self.content[start..next].trim_end_matches(['\r', '\n']).len()
    }

    /// The text of the position's line before it.
    pub(crate) fn before(&self, Position { line, column }: Position) -> &str {
        let line = self.line(line);
        &line[..line.floor_char_boundary(column)]
    }

    /// The line end of the first line, or LF if there is none.
    pub(crate) fn line_end(&self) -> &str {
        self.line_starts.get(1).map_or("\n", |&next| &self.content[self.whole_line(0).end..next])
    }
}

/// The path without `.` and `..`, as editors write paths.
pub(crate) fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !plain.pop() {
            plain.push(part);
        }
    }
    plain
}
