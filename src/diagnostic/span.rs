//! Places in the source. A span owns its line, so it outlives the stream that it came from.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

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
        self.identity == other.identity && (self.identity.is_some() || self.name == other.name)
    }

    /// The `INCLUDE` statements that led to this file, nearest first.
    pub(crate) fn includers(&self) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.included_by.as_ref(), |by| by.line.file.included_by.as_ref())
    }
}

#[derive(Debug)]
pub(crate) struct Line {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) number: u64,
    pub(crate) text: String,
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

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.extent == other.extent && self.is_on_line_of(other)
    }

    pub(super) fn columns(&self) -> Range<usize> {
        let start = self.line.text[..self.extent.start].chars().count() + 1;
        start..start + self.text().chars().count()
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

/// A line still in the read buffer. It is copied only if a span is asked for.
#[derive(Clone, Copy)]
pub(crate) struct BorrowedLine<'a> {
    pub(crate) file: &'a Arc<SourceFile>,
    pub(crate) number: u64,
    pub(crate) bytes: &'a [u8],
}

impl BorrowedLine<'_> {
    /// Bytes that are not UTF-8 become replacement characters.
    pub(crate) fn to_line(self) -> Arc<Line> {
        let text = String::from_utf8_lossy(self.bytes).into_owned();
        Arc::new(Line { file: self.file.clone(), number: self.number, text })
    }

    pub(crate) fn whole(self) -> Span {
        let line = self.to_line();
        Span { extent: (0..line.text.len()).into(), line }
    }
}

impl Locate for BorrowedLine<'_> {
    fn span(&self, extent: Extent) -> Span {
        Span { line: self.to_line(), extent }
    }
}
