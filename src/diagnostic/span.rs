//! Places in the source. A span owns its line, so it outlives the stream that it came from.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::columns::{ColumnIndex, ColumnUnit};
use super::wording::quoted;

#[derive(Debug)]
pub(crate) struct SourceFile {
    /// The name that diagnostics show.
    pub(crate) name: String,
    /// Where it is, unless it is not a file.
    pub(crate) path: Option<PathBuf>,
    /// The path with links resolved, by which two spellings are known for one file.
    pub(crate) identity: Option<PathBuf>,
    pub(crate) included_by: Option<Span>,
}

impl SourceFile {
    /// A source that is not a file, such as `<stdin>`.
    pub(crate) fn named(name: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), path: None, identity: None, included_by: None })
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.key() == other.key()
    }

    /// What tells one source from another.
    pub(crate) fn key(&self) -> &OsStr {
        self.identity.as_ref().map_or(self.name.as_ref(), |path| path.as_os_str())
    }

    /// The `INCLUDE` statements that led to this file, nearest first.
    pub(crate) fn includers(&self) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.included_by.as_ref(), |by| by.line.file.included_by.as_ref())
    }
}

/// A line, or the lines of a statement whose brackets span several, with line feeds between them.
/// So a place is shown to the user through [`Span::line_number`] or [`Span::on_first_line`].
#[derive(Debug)]
pub(crate) struct Line {
    pub(crate) file: Arc<SourceFile>,
    /// The number of the first line.
    pub(crate) number: u64,
    pub(crate) text: String,
    /// The index is built when the first span is located, since a line may have very many spans.
    index: OnceLock<Box<LineIndex>>,
}

#[derive(Debug)]
struct LineIndex {
    columns: ColumnIndex,
    /// Each of the joined lines by itself, with its offset. It is empty if there is only one.
    rows: Vec<(usize, Arc<Line>)>,
}

impl Line {
    pub(crate) fn new(file: Arc<SourceFile>, number: u64, text: String) -> Self {
        Self { file, number, text, index: OnceLock::new() }
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| {
            let columns = ColumnIndex::new(&self.text, ColumnUnit::Character);
            let rows = if self.text.contains('\n') { self.rows() } else { Vec::new() };
            Box::new(LineIndex { columns, rows })
        })
    }

    fn rows(&self) -> Vec<(usize, Arc<Self>)> {
        let rows = self.text.split('\n').zip(self.number..).scan(0, |next, (text, number)| {
            let offset = std::mem::replace(next, *next + text.len() + 1);
            Some((offset, Arc::new(Self::new(self.file.clone(), number, text.to_owned()))))
        });
        rows.collect()
    }

    /// The joined line that contains this offset. `None` if there is only one line.
    fn row_at(&self, offset: usize) -> Option<&(usize, Arc<Self>)> {
        let rows = &self.index().rows;
        rows[..rows.partition_point(|&(start, _)| start <= offset)].last()
    }
}

/// A range of bytes within a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Extent {
    /// From the start of this extent to the end of `last`.
    pub(crate) fn through(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl From<Range<usize>> for Extent {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub(crate) line: Arc<Line>,
    pub(crate) extent: Extent,
}

impl Span {
    pub(crate) fn text(&self) -> &str {
        &self.line.text[self.extent.range()]
    }

    /// From the start of this span to the end of `last`, on the same line.
    pub(crate) fn through(&self, last: &Self) -> Self {
        self.line.span(self.extent.through(last.extent))
    }

    pub(crate) fn is_on_line_of(&self, other: &Self) -> bool {
        self.line.number == other.line.number && self.line.file.is_same_as(&other.line.file)
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.extent == other.extent && self.is_on_line_of(other)
    }

    pub(crate) fn contains(&self, other: &Self) -> bool {
        self.is_on_line_of(other)
            && self.extent.start <= other.extent.start
            && other.extent.end <= self.extent.end
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let (one, two) = (self.extent, other.extent);
        self.is_on_line_of(other) && one.start < two.end && two.start < one.end
    }

    /// These bytes of the span's own text.
    pub(crate) fn part(&self, Range { start, end }: Range<usize>) -> Self {
        self.line.span((self.extent.start + start..self.extent.start + end).into())
    }

    /// The first part of the span that is this text.
    pub(crate) fn find(&self, text: &str) -> Option<Self> {
        self.text().find(text).map(|start| self.part(start..start + text.len()))
    }

    pub(crate) fn whole_line(&self) -> Self {
        self.line.span((0..self.line.text.len()).into())
    }

    /// The number of the line on which it starts.
    pub(crate) fn line_number(&self) -> u64 {
        self.line.row_at(self.extent.start).map_or(self.line.number, |(_, row)| row.number)
    }

    pub(crate) fn crosses_lines(&self) -> bool {
        self.text().contains('\n')
    }

    /// The span's part on the line on which it starts, as a span of that line alone.
    pub(crate) fn on_first_line(&self) -> Self {
        let Extent { start, end } = self.extent;
        match self.line.row_at(start) {
            Some((offset, row)) => {
                row.span((start - offset..row.text.len().min(end - offset)).into())
            }
            None => self.clone(),
        }
    }

    /// The span's text as a message cites it.
    pub(crate) fn quoted(&self) -> String {
        match self.text().split_once('\n') {
            Some((first, _)) => quoted(&format!("{} …", first.trim_end())),
            None => quoted(self.text()),
        }
    }

    /// On the line on which it starts, counted in characters from 1.
    pub(crate) fn columns(&self) -> Range<usize> {
        let Self { line, extent } = self.on_first_line();
        let column = |offset| line.index().columns.column(&line.text, offset) + 1;
        column(extent.start)..column(extent.end)
    }
}

/// A line that can give spans.
pub(crate) trait Locate {
    fn span(&self, extent: Extent) -> Span;
}

impl Locate for Arc<Line> {
    fn span(&self, extent: Extent) -> Span {
        Span { line: self.clone(), extent }
    }
}

/// A line still in the read buffer. It is copied when the first span is asked for, if ever.
pub(crate) struct BorrowedLine<'a> {
    pub(crate) file: &'a Arc<SourceFile>,
    pub(crate) number: u64,
    pub(crate) bytes: &'a [u8],
    copy: OnceCell<Arc<Line>>,
}

impl<'a> BorrowedLine<'a> {
    pub(crate) fn new(file: &'a Arc<SourceFile>, number: u64, bytes: &'a [u8]) -> Self {
        Self { file, number, bytes, copy: OnceCell::new() }
    }

    /// Bytes that are not UTF-8 become replacement characters.
    pub(crate) fn owned(&self) -> &Arc<Line> {
        self.copy.get_or_init(|| {
            // The strict check is much the faster.
            let text = match str::from_utf8(self.bytes) {
                Ok(text) => text.to_owned(),
                Err(_) => String::from_utf8_lossy(self.bytes).into_owned(),
            };
            Arc::new(Line::new(self.file.clone(), self.number, text))
        })
    }

    pub(crate) fn whole(&self) -> Span {
        self.span((0..self.owned().text.len()).into())
    }
}

impl Locate for BorrowedLine<'_> {
    fn span(&self, extent: Extent) -> Span {
        self.owned().span(extent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_in_joined_lines_share_one_copy_of_their_own_line() {
        let text = format!("PRINT [\n\n{}one, two,\nthree]", "车, ".repeat(1000));
        let joined = BorrowedLine::new(&SourceFile::named("test"), 7, text.as_bytes()).whole();
        let [open, one, two, three] =
            ["[\n", "one", "two,\nth", "three"].map(|part| joined.find(part).unwrap());
        let places = [&open, &one, &two, &three].map(|span| (span.line_number(), span.columns()));
        assert_eq!(places, [(7, 7..8), (9, 3001..3004), (9, 3006..3010), (10, 1..6)]);
        assert!(Arc::ptr_eq(&one.on_first_line().line, &two.on_first_line().line));
    }
}
