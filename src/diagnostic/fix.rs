//! A fix: the edits that remove a diagnostic, and how far they can be trusted.

use indexmap::IndexSet;

use super::span::{SourceFile, Span};
use super::wording::{listed, quoted};
use crate::language::tr;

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
        match self.new_word() {
            Some(word) => tr!("did you mean {name}?", name = quoted(&word)),
            None => self.describe_line().unwrap_or_else(|| self.describe_edits()),
        }
    }

    /// The fix as an entry in an editor's menu.
    pub(crate) fn title(&self) -> String {
        let word = self.new_word().map(|word| tr!("write {text}", text = quoted(&word)));
        (word.or_else(|| self.describe_line()).or_else(|| self.summary_of_edits()))
            .unwrap_or_else(|| tr!("repair the line").to_owned())
    }

    /// The word that it writes, if it only replaces one word by another.
    fn new_word(&self) -> Option<String> {
        let is_word = |text: &str| {
            text.starts_with(|c: char| c.is_alphabetic() || c == '$' || c == '_')
                && text.chars().skip(1).all(|c| c.is_alphanumeric() || c == '_')
        };
        let [edit] = &self.edits[..] else { return None };
        let sigil =
            if edit.span.line.text[..edit.span.extent.start].ends_with('$') { "$" } else { "" };
        (is_word(edit.span.text()) && is_word(&edit.text)).then(|| format!("{sigil}{}", edit.text))
    }

    /// The corrected line, if the edits are on one line and that is short.
    fn describe_line(&self) -> Option<String> {
        if let [first, .., last] = &self.edits[..]
            && first.span.is_on_line_of(&last.span)
            && first.span.through(&last.span).crosses_lines()
        {
            return None;
        }
        let line = self.preview()?;
        Some(if line.contains('\n') {
            let lines = listed(line.lines().map(|line| quoted(line.trim())));
            tr!("write {lines} on separate lines", lines)
        } else {
            tr!("write {text}", text = quoted(&line))
        })
    }

    /// The fix as help that leaves the rest of the line aside.
    pub(super) fn describe_edits(&self) -> String {
        self.summary_of_edits()
            .unwrap_or_else(|| tr!("`rbc check --diff --unsafe-fixes` shows the change").to_owned())
    }

    fn summary_of_edits(&self) -> Option<String> {
        Some(match &self.edits[..] {
            [edit] if edit.text.is_empty() => tr!("remove it").to_owned(),
            [edit] if edit.text.trim().contains('\n') => tr!("add the line breaks").to_owned(),
            [edit] if edit.span.text().is_empty() => {
                tr!("add {text}", text = quoted(edit.text.trim()))
            }
            [edit] => tr!("write {text}", text = quoted(edit.text.trim())),
            edits if edits.iter().all(|edit| (1..=2).contains(&edit.text.trim().len())) => {
                let symbols: IndexSet<_> =
                    edits.iter().map(|edit| quoted(edit.text.trim())).collect();
                let adds = edits.iter().all(|edit| edit.span.text().is_empty());
                match (adds, symbols.len(), listed(&symbols)) {
                    (true, 1, text) => {
                        tr!("add {text} in {count} places", text, count = edits.len())
                    }
                    (false, 1, text) => {
                        tr!("write {text} in {count} places", text, count = edits.len())
                    }
                    (true, _, text) => tr!("add {text}", text),
                    (false, _, text) => tr!("write {text}", text),
                }
            }
            _ => return None,
        })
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
