//! The script's lines as the page quotes them: clipped around one action, and safe to show.

use indexmap::IndexSet;
use serde::{Serialize, Serializer};

use crate::diagnostic::{Extent, Span, clipped, visible};
use crate::language::InEachLanguage;

/// The characters kept of each of a quotation's three parts.
const PART_LIMIT: usize = 80;
/// The characters kept of a whole line.
const LINE_LIMIT: usize = 2000;

/// Each quotation is stored once, as the orders of a loop share their lines.
#[derive(Default, Serialize)]
pub(super) struct Quotations {
    #[serde(serialize_with = "in_order")]
    quotations: IndexSet<Quotation>,
    /// The lines of which a quotation leaves something out.
    #[serde(serialize_with = "in_order")]
    lines: IndexSet<String>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Quotation {
    file: String,
    line: u64,
    /// `line 7`, or `bots.rbc:7`.
    place: InEachLanguage<String>,
    before: String,
    marked: String,
    after: String,
    /// An index into the lines, if a part is clipped.
    whole: Option<usize>,
}

impl Quotations {
    /// Gives the index of the span's quotation.
    pub(super) fn add(&mut self, span: &Span, place: &dyn Fn() -> String) -> usize {
        let span = &span.on_first_line();
        let (line, Extent { start, end }) = (&span.line.text, span.extent);
        let parts @ [before, marked, after] =
            [line[..start].trim_start(), span.text(), line[end..].trim_end()];
        let is_clipped = parts.iter().any(|part| part.chars().nth(PART_LIMIT).is_some());
        let keep_line = || self.lines.insert_full(shown(&clipped(line.trim(), LINE_LIMIT))).0;
        let quotation = Quotation {
            file: span.line.file.name.clone(),
            line: span.line_number(),
            place: InEachLanguage::new(|| shown(&place())),
            before: shown(&ending_of(before)),
            marked: shown(&clipped(marked, PART_LIMIT)),
            after: shown(&clipped(after, PART_LIMIT)),
            whole: is_clipped.then(keep_line),
        };
        self.quotations.insert_full(quotation).0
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

fn in_order<S: Serializer>(
    set: &IndexSet<impl Serialize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(set)
}
