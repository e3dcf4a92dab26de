//! Places in the source. A span owns its line, so it outlives the stream that it came from.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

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
    /// That of the first line.
    pub(crate) number: u64,
    pub(crate) text: String,
}

impl Line {
    pub(crate) fn new(file: Arc<SourceFile>, number: u64, text: String) -> Self {
        Self { file, number, text }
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
        let before = &self.line.text.as_bytes()[..self.extent.start];
        self.line.number + memchr::memchr_iter(b'\n', before).count() as u64
    }

    pub(crate) fn crosses_lines(&self) -> bool {
        self.text().contains('\n')
    }

    /// Its part on the line on which it starts, as a span of that line alone.
    pub(crate) fn on_first_line(&self) -> Self {
        let (text, Extent { start, end }) = (&self.line.text, self.extent);
        let first = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let last = text[start..].find('\n').map_or(text.len(), |at| start + at);
        if last - first == text.len() {
            return self.clone();
        }
        let (file, number) = (self.line.file.clone(), self.line_number());
        let line = Arc::new(Line { file, number, text: text[first..last].to_owned() });
        line.span((start - first..end.min(last) - first).into())
    }

    /// Its text as a message cites it.
    pub(crate) fn quoted(&self) -> String {
        match self.text().split_once('\n') {
            Some((first, _)) => quoted(&format!("{} …", first.trim_end())),
            None => quoted(self.text()),
        }
    }

    /// On the line on which it starts, counted in characters from 1.
    pub(crate) fn columns(&self) -> Range<usize> {
        let span = self.on_first_line();
        let start = span.line.text[..span.extent.start].chars().count() + 1;
        start..start + span.text().chars().count()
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
            Arc::new(Line { file: self.file.clone(), number: self.number, text })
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
