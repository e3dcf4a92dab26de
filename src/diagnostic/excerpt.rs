//! The source lines that a diagnostic shows: in line order, clipped, and safe to print.
//!
//! miette panics on far columns, passes control characters on, and draws a frame for each run of
//! neighbouring lines. So it is given only the rows to show, under consecutive stand-in numbers,
//! and the real numbers are put into its drawing afterwards.

use std::ops::Range;
use std::sync::Arc;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::Label;
use super::span::Span;
use super::wording::{visible, visible_lines};

/// A line of up to this many characters is shown whole.
const WIDTH: usize = 72;
/// The characters kept before the span of a longer line.
const LEAD: usize = 24;

#[derive(Debug, Default)]
pub(super) struct Excerpt {
    /// Each row with a line feed.
    text: String,
    rows: Vec<Row>,
    pub(super) labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct Row {
    /// Where it starts in the excerpt's text.
    offset: usize,
    /// The span that the frame's heading names if this row is in it.
    span: Span,
    /// The bytes of the span's line that are shown. `None` marks lines that are left out.
    window: Option<Range<usize>>,
    stand_in: u64,
}

impl Excerpt {
    /// The first label is the primary one, whose file comes first.
    pub(super) fn new(labels: &[Label]) -> Self {
        let in_file_of = |label: &Label| {
            let file = label.span.line.file.clone();
            move |other: &&Label| Arc::ptr_eq(&other.span.line.file, &file)
        };
        let first_in_file = |label| labels.iter().position(|other| in_file_of(label)(&other));
        let mut sorted: Vec<_> = labels.iter().enumerate().collect();
        sorted.sort_by_key(|(_, label)| {
            (first_in_file(label), label.span.line.number, label.span.extent.start)
        });

        let mut excerpt = Self::default();
        for (index, label) in sorted {
            let last_line =
                labels.iter().filter(in_file_of(label)).map(|other| other.span.line.number);
            let place = excerpt.place(&label.span, last_line.max().unwrap_or(1));
            let text = label.text.clone();
            excerpt.labels.push(if index == 0 {
                excerpt.rows.last_mut().expect("the span has a row").span = label.span.clone();
                LabeledSpan::new_primary_with_span(text, place)
            } else {
                LabeledSpan::new_with_span(text, place)
            });
        }
        excerpt
    }

    /// The span's line, clipped around it.
    pub(super) fn line_around(span: &Span) -> String {
        let (line, window) = (&span.line.text, window_around(span));
        // The last character also gives a label at the very end of the line something to stand on.
        shown(line, window.clone()) + if window.end < line.len() { "…" } else { " " }
    }

    /// Replaces the stand-in numbers in miette's drawing.
    pub(super) fn renumber(&self, drawing: &str) -> String {
        let mut rows = self.rows.iter().peekable();
        let lines = drawing.lines().map(|line| {
            let plain = anstream::adapter::strip_str(line).to_string();
            let Some(row) = rows.next_if(|row| plain.starts_with(&format!(" {} │", row.stand_in)))
            else {
                return line.to_owned();
            };
            let stand_in = row.stand_in.to_string();
            let width = stand_in.len();
            let gutter = &line[..line.find('│').unwrap_or(0)];
            // A colour code holds digits too, but they are followed by its `m`.
            let mut found = gutter.match_indices(&stand_in).map(|(at, _)| at);
            match (&row.window, found.find(|at| line[at + width..].starts_with([' ', '\x1b']))) {
                (Some(_), Some(at)) => {
                    format!("{}{:width$}{}", &line[..at], row.span.line.number, &line[at + width..])
                }
                _ => format!(" {:width$} ⋮", ""),
            }
        });
        lines.map(|line| line.trim_end().to_owned() + "\n").collect()
    }

    /// Finds the span in the last row, or adds a row for it.
    fn place(&mut self, span: &Span, last_line: u64) -> Range<usize> {
        if let Some(place) = self.rows.last().and_then(|row| row.locate(span)) {
            return place;
        }
        let before = self.rows.last().filter(|row| row.is_in_file_of(span));
        let mut stand_in = before.map_or(10u64.pow(last_line.ilog10()), |row| row.stand_in + 1);
        if before.is_some_and(|row| row.span.line.number + 1 < span.line.number) {
            self.push(Row { offset: 0, span: span.clone(), window: None, stand_in }, " ");
            stand_in += 1;
        }
        let row =
            Row { offset: 0, span: span.clone(), window: Some(window_around(span)), stand_in };
        self.push(row, &Self::line_around(span)).locate(span).expect("a row shows its own span")
    }

    fn push(&mut self, row: Row, text: &str) -> &Row {
        let offset = self.text.len();
        self.text.extend([text, "\n"]);
        self.rows.push_mut(Row { offset, ..row })
    }
}

impl Row {
    /// Each reading of a file gets its own frame, as the file may have changed in between.
    fn is_in_file_of(&self, span: &Span) -> bool {
        Arc::ptr_eq(&self.span.line.file, &span.line.file)
    }

    /// Where the span lies in the excerpt's text, if it starts in this row.
    fn locate(&self, span: &Span) -> Option<Range<usize>> {
        let (line, window) = (&span.line.text, self.window.as_ref()?);
        let offset = |at: usize| self.offset + shown(line, window.start..at.min(window.end)).len();
        let is_here = span.is_on_line_of(&self.span)
            && (Arc::ptr_eq(&span.line, &self.span.line) || *line == self.span.line.text)
            && (window.start..=window.end).contains(&span.extent.start);
        is_here.then(|| offset(span.extent.start)..offset(span.extent.end))
    }
}

/// The name holds the real line and column, since miette knows only the stand-in number.
impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        wanted: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let row_at = |offset| self.rows.partition_point(|row| row.offset <= offset) - 1;
        let (first, last) = (row_at(wanted.offset()), row_at(wanted.offset() + wanted.len()));
        let row = &self.rows[first];
        if !row.is_in_file_of(&self.rows[last].span) {
            // This makes miette draw a frame for each file.
            return Err(MietteError::OutOfBounds);
        }
        let end = self.rows.get(last + 1).map_or(self.text.len(), |next| next.offset);
        let (line, column) = (&row.span.line, row.span.columns().start);
        Ok(Box::new(MietteSpanContents::new_named(
            format!("{}:{}:{column}", visible(&line.file.name), line.number),
            &self.text.as_bytes()[row.offset..end - 1],
            (row.offset..end - 1).into(),
            usize::try_from(row.stand_in - 1).or(Err(MietteError::OutOfBounds))?,
            0,
            // More than it has, so that miette joins this row with the next, whatever its number.
            usize::MAX / 2,
        )))
    }
}

fn window_around(span: &Span) -> Range<usize> {
    let line = &span.line.text;
    let after = |start: usize| {
        line[start..].char_indices().nth(WIDTH).map_or(line.len(), |(end, _)| start + end)
    };
    let lead = line[..span.extent.start].char_indices().nth_back(LEAD);
    let start = if span.extent.end <= after(0) { 0 } else { lead.map_or(0, |(at, _)| at) };
    start..after(start)
}

fn shown(line: &str, part: Range<usize>) -> String {
    format!("{}{}", if part.start > 0 { "…" } else { "" }, visible_lines(&line[part]))
}
