//! A line of the script as the page quotes it: clipped around one action, and safe to show.

use serde::Serialize;

use crate::diagnostic::{Extent, Span, clipped, visible};
use crate::report::narrative::Narrator;

/// The characters kept of each of the three parts.
const PART_LIMIT: usize = 80;

#[derive(PartialEq, Eq, Hash, Serialize)]
pub(super) struct Quotation {
    /// `line 7`, or `bots.rbc:7`.
    place: String,
    before: String,
    marked: String,
    after: String,
}

impl Quotation {
    pub(super) fn of(span: &Span, narrator: Narrator) -> Self {
        let span = &span.on_first_line();
        let (line, Extent { start, end }) = (&span.line.text, span.extent);
        Self {
            place: shown(&narrator.line(span)),
            before: shown(&ending_of(line[..start].trim_start())),
            marked: shown(&clipped(span.text(), PART_LIMIT)),
            after: shown(&clipped(line[end..].trim_end(), PART_LIMIT)),
        }
    }
}

fn shown(text: &str) -> String {
    visible(&text.replace('\t', " ")).into_owned()
}

/// The last characters, after an ellipsis if there are more.
fn ending_of(text: &str) -> String {
    match text.char_indices().nth_back(PART_LIMIT - 1) {
        Some((start, _)) if start > 0 => format!("…{}", &text[start..]),
        _ => text.to_owned(),
    }
}
