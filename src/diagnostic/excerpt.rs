//! The part of a line that a diagnostic shows: clipped around the span, and safe to print.
//!
//! miette panics on far columns and passes control characters on, so it only ever sees these.

use std::ops::Range;

use super::span::{Extent, Span};
use super::wording::visible_lines;

/// A line of up to this many characters is shown whole.
const WIDTH: usize = 72;
/// The characters kept before the span of a longer line.
const LEAD: usize = 24;

pub(super) struct Excerpt {
    pub(super) span: Span,
    pub(super) text: String,
    window: Range<usize>,
}

impl Excerpt {
    pub(super) fn around(span: &Span) -> Self {
        let line = &span.line.text;
        let after = |start: usize| {
            line[start..].char_indices().nth(WIDTH).map_or(line.len(), |(end, _)| start + end)
        };
        let lead = line[..span.extent.start].char_indices().nth_back(LEAD);
        let start = if span.extent.end <= after(0) { 0 } else { lead.map_or(0, |(at, _)| at) };
        let mut excerpt =
            Self { span: span.clone(), text: String::new(), window: start..after(start) };
        excerpt.text = excerpt.shown_up_to(excerpt.window.end);
        // The last character also gives a label at the very end of the line something to stand on.
        excerpt.text.push(if excerpt.window.end < line.len() { '…' } else { ' ' });
        excerpt
    }

    /// Where the span lies in [`Self::text`], if it starts there.
    pub(super) fn locate(&self, span: &Span) -> Option<Range<usize>> {
        let Extent { start, end } = span.extent;
        let shown = (self.window.start..=self.window.end).contains(&start)
            && span.is_on_line_of(&self.span)
            && span.line.text == self.span.line.text;
        shown.then(|| {
            self.shown_up_to(start).len()..self.shown_up_to(end.min(self.window.end)).len()
        })
    }

    fn shown_up_to(&self, end: usize) -> String {
        let ellipsis = if self.window.start > 0 { "…" } else { "" };
        format!("{ellipsis}{}", visible_lines(&self.span.line.text[self.window.start..end]))
    }
}
