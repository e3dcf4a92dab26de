//! A diagnostic as JSON. A released key keeps its name and its meaning.

use serde::Serialize;

use super::json::write_json;
use crate::diagnostic::Diagnostic;

#[derive(Serialize)]
struct DiagnosticObject<'a> {
    severity: String,
    code: &'a str,
    message: &'a str,
    file: &'a str,
    line: u64,
    column: usize,
    end_line: u64,
    end_column: usize,
    help: Option<&'a str>,
}

/// One line, without its line end.
pub(crate) fn diagnostic_as_json(diagnostic: &Diagnostic) -> String {
    let columns = diagnostic.columns();
    let object = DiagnosticObject {
        severity: diagnostic.severity().to_string(),
        code: diagnostic.code(),
        message: diagnostic.message(),
        file: diagnostic.file(),
        line: diagnostic.line(),
        column: columns.start,
        end_line: diagnostic.line(),
        end_column: columns.end,
        help: diagnostic.help(),
    };
    let mut json = Vec::new();
    write_json(&mut json, &object).expect("texts and numbers always serialize");
    String::from_utf8(json).expect("JSON is UTF-8")
}
