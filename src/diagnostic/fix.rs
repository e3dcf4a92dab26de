//! A fix: the edits that remove a diagnostic, and how far they can be trusted.

use indexmap::IndexSet;

use super::span::{SourceFile, Span};
use super::wording::{listed, quoted};

/// A help shows the whole corrected line only up to this many characters.
const LONGEST_PREVIEW: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Safety {
    /// The fix guesses a number, drops text, or picks one of several readings.
    Unsafe,
    /// The mistake has only one sensible reading.
    Safe,
}

impl Safety {
    pub(crate) fn safe_if(is_safe: bool) -> Self {
        if is_safe { Self::Safe } else { Self::Unsafe }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub(crate) span: Span,
    /// A `\n` in it stands for the file's own line end.
    pub(crate) text: String,
    /// The span is a whole line, which is removed with its line end.
    pub(crate) removes_line: bool,
}

impl Edit {
    pub(crate) fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), removes_line: false }
    }

    pub(crate) fn insert_before(span: &Span, text: impl Into<String>) -> Self {
        Self::replace(span.part(0..0), text)
    }

    /// Adds a line after the span's line.
    pub(crate) fn append_line(span: &Span, text: &str) -> Self {
        let line = span.whole_line();
        Self::replace(line.part(line.extent.end..line.extent.end), format!("\n{text}"))
    }

    /// Removes the span, and its line if that holds nothing else.
    pub(crate) fn remove(span: &Span) -> Self {
        let line = span.whole_line();
        let removes_line = line.text().trim() == span.text().trim();
        Self {
            span: if removes_line { line } else { span.clone() },
            text: String::new(),
            removes_line,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Fix {
    /// In order of position, and without overlaps.
    pub(crate) edits: Vec<Edit>,
    pub(crate) safety: Safety,
}

impl Fix {
    pub(crate) fn new(safety: Safety, edit: Edit) -> Self {
        Self { edits: vec![edit], safety }
    }

    pub(crate) fn replace(safety: Safety, span: Span, text: impl Into<String>) -> Self {
        Self::new(safety, Edit::replace(span, text))
    }

    /// An edit over several lines would drop their comments, and is never offered.
    pub(super) fn keeps_lines_apart(&self) -> bool {
        !self.edits.iter().any(|edit| edit.span.crosses_lines())
    }

    pub(crate) fn is_within(&self, file: &SourceFile) -> bool {
        self.edits.iter().all(|edit| edit.span.line.file.is_same_as(file))
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let mut pairs = self.edits.iter().zip(&other.edits);
        (self.safety, self.edits.len()) == (other.safety, other.edits.len())
            && pairs.all(|(one, other)| one.span.is_same_as(&other.span) && one.text == other.text)
    }

    pub(crate) fn touches(&self, span: &Span) -> bool {
        self.edits.iter().any(|edit| {
            edit.span.is_on_line_of(span) && edit.span.extent.start == span.extent.start
        })
    }

    /// The fix as help: the word that was meant, or the line as it should be.
    pub(crate) fn describe(&self) -> String {
        let is_word = |text: &str| {
            text.starts_with(|c: char| c.is_alphabetic() || c == '$' || c == '_')
                && text.chars().skip(1).all(|c| c.is_alphanumeric() || c == '_')
        };
        match (&self.edits[..], self.preview()) {
            ([first, .., last], _)
                if first.span.is_on_line_of(&last.span)
                    && first.span.through(&last.span).crosses_lines() =>
            {
                self.describe_edits()
            }
            ([edit], _) if is_word(edit.span.text()) && is_word(&edit.text) => {
                format!("did you mean {}?", quoted(&edit.text))
            }
            (_, Some(line)) if line.contains('\n') => {
                let lines = line.lines().map(|line| quoted(line.trim()));
                format!("write {} on lines of their own", listed(lines))
            }
            (_, Some(line)) => format!("write {}", quoted(&line)),
            (_, None) => self.describe_edits(),
        }
    }

    /// The fix as help that leaves the rest of the line aside.
    pub(super) fn describe_edits(&self) -> String {
        match &self.edits[..] {
            [edit] if edit.text.is_empty() => "remove it".to_owned(),
            [edit] if edit.text.trim().contains('\n') => "add the line ends".to_owned(),
            [edit] if edit.span.text().is_empty() => format!("add {}", quoted(edit.text.trim())),
            [edit] => format!("write {}", quoted(edit.text.trim())),
            edits if edits.iter().all(|edit| (1..=2).contains(&edit.text.trim().len())) => {
                let symbols: IndexSet<_> =
                    edits.iter().map(|edit| quoted(edit.text.trim())).collect();
                let adds = edits.iter().all(|edit| edit.span.text().is_empty());
                let places = if symbols.len() == 1 {
                    format!(" in {} places", edits.len())
                } else {
                    String::new()
                };
                format!("{} {}{places}", if adds { "add" } else { "write" }, listed(symbols))
            }
            _ => "`rbc check --diff --unsafe-fixes` shows the change".to_owned(),
        }
    }

    /// The last line that is edited, as it would be afterwards, if that is short.
    fn preview(&self) -> Option<String> {
        let last = self.edits.last()?.span.on_first_line();
        let mut text = last.line.text.clone();
        let edits = self.edits.iter().rev().map(|edit| (edit.span.on_first_line(), &edit.text));
        for (span, written) in edits.take_while(|(span, _)| span.is_on_line_of(&last)) {
            text.replace_range(span.extent.range(), written);
        }
        let text = text.trim();
        (1..=LONGEST_PREVIEW).contains(&text.chars().count()).then(|| text.to_owned())
    }
}
