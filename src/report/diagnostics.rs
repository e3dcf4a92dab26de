//! A diagnostic as JSON. A released key keeps its name and its meaning.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Edit, Safety, Span};

#[derive(Serialize)]
pub(crate) struct DiagnosticObject<'a> {
    severity: String,
    code: &'a str,
    message: &'a str,
    file: &'a str,
    #[serde(flatten)]
    place: RangeObject,
    help: Option<&'a str>,
    fix: Option<FixObject<'a>>,
}

#[derive(Serialize)]
struct RangeObject {
    line: u64,
    column: usize,
    end_line: u64,
    end_column: usize,
}

#[derive(Serialize)]
struct FixObject<'a> {
    safe: bool,
    edits: Vec<EditObject<'a>>,
}

#[derive(Serialize)]
struct EditObject<'a> {
    #[serde(flatten)]
    place: RangeObject,
    text: &'a str,
}

impl<'a> DiagnosticObject<'a> {
    pub(crate) fn of(diagnostic: &'a Diagnostic) -> Self {
        // An edit names no file, so it must lie in the diagnostic's.
        let is_here = |edit: &Edit| edit.span.line.file.is_same_as(&diagnostic.span().line.file);
        let fix = diagnostic.fix().filter(|fix| fix.edits.iter().all(is_here));
        Self {
            severity: diagnostic.severity().to_string(),
            code: diagnostic.code(),
            message: diagnostic.message(),
            file: diagnostic.file(),
            place: RangeObject::of(diagnostic.span()),
            help: diagnostic.help(),
            fix: fix.map(|fix| FixObject {
                safe: fix.safety == Safety::Safe,
                edits: fix.edits.iter().map(EditObject::of).collect(),
            }),
        }
    }
}

impl RangeObject {
    fn of(span: &Span) -> Self {
        let (line, columns) = (span.line_number(), span.columns());
        Self { line, column: columns.start, end_line: line, end_column: columns.end }
    }
}

impl<'a> EditObject<'a> {
    fn of(edit: &'a Edit) -> Self {
        let place = RangeObject::of(&edit.span);
        let with_line_end = RangeObject { end_line: place.line + 1, end_column: 1, ..place };
        Self { place: if edit.removes_line { with_line_end } else { place }, text: &edit.text }
    }
}
