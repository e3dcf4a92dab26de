//! The lines of an entry, gathered as they run, in a form that is valid in one file.

use std::sync::Arc;

use crate::diagnostic::{BorrowedLine, Diagnostic, SourceFile, visible};
use crate::runner::{Auditor, Role};
use crate::source::RawLine;
use crate::syntax::{Data, Expr, ExprKind, TokenKind, tokens};

/// A line of the script, and where it was written.
#[derive(Clone, Debug)]
pub(super) struct ScriptLine {
    pub(super) file: Arc<SourceFile>,
    pub(super) number: u64,
    pub(super) text: String,
    /// Only data lines have come since a header, so one more could be taken for one too many.
    trails_header: bool,
}

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// The last line of the entry before.
    previous: Option<ScriptLine>,
    lines: Vec<ScriptLine>,
}

impl Draft {
    pub(super) fn after(previous: Option<&ScriptLine>) -> Self {
        Self { previous: previous.cloned(), lines: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn first_line(&self) -> Option<&str> {
        self.lines.first().map(|line| line.text.as_str())
    }

    pub(super) fn into_lines(self) -> Vec<ScriptLine> {
        self.lines
    }

    /// Puts a statement with the same effects in place of an expression, which no file may hold.
    pub(super) fn replace_expression(&mut self, expression: &Expr) {
        if let Some(line) = self.lines.last_mut() {
            line.text = match &expression.kind {
                ExprKind::Call(call) => call.span.text().to_owned(),
                _ => for_its_effects(expression.span.text()),
            };
        }
    }

    /// Sets off the lines from `start` on, which came from the file that `reader` names.
    pub(super) fn enclose(&mut self, start: usize, reader: BorrowedLine) {
        let ScriptLine { file, number, text, .. } = script_line(reader);
        let line = |text| ScriptLine { file: file.clone(), number, text, trails_header: false };
        // The edge of a file ends a counted case. Within one file that takes a terminator.
        let terminator =
            |at| self.line_before(at).filter(|it| it.trails_header).map(|_| "0".into());
        let mut opening = vec![format!("# {}", visible(text.trim()))];
        opening.extend(terminator(start));
        opening.extend(computed_path(&text).map(for_its_effects));
        let closing = terminator(self.lines.len()).filter(|_| start < self.lines.len());
        self.lines.extend(closing.into_iter().chain(["# end of that file".to_owned()]).map(line));
        self.lines.splice(start..start, opening.into_iter().map(line));
    }

    fn line_before(&self, index: usize) -> Option<&ScriptLine> {
        self.lines[..index].last().or(self.previous.as_ref())
    }
}

impl Auditor for Draft {
    fn line(&mut self, line: BorrowedLine, _: &RawLine, role: Role, _: &mut dyn FnMut(Diagnostic)) {
        let trails_header = match role {
            Role::Include => {
                let depth = line.file.includers().count();
                let outside =
                    self.lines.iter().rposition(|it| it.file.includers().count() <= depth);
                return self.enclose(outside.map_or(0, |index| index + 1), line);
            }
            Role::Data(Data::Header(_)) => true,
            Role::Blank | Role::Data(Data::Tank(_) | Data::Order(_) | Data::Match(_)) => self
                .line_before(self.lines.len())
                .is_some_and(|before| before.trails_header && Arc::ptr_eq(&before.file, line.file)),
            _ => false,
        };
        self.lines.push(ScriptLine { trails_header, ..script_line(line) });
    }
}

/// Only a comment can hold bytes that are not UTF-8, so replacing them changes no result.
fn script_line(line: BorrowedLine) -> ScriptLine {
    let text = String::from_utf8_lossy(line.bytes).into_owned();
    ScriptLine { file: line.file.clone(), number: line.number, text, trails_header: false }
}

/// The path of an `INCLUDE`, if working it out may call a function.
fn computed_path(line: &str) -> Option<&str> {
    let path = tokens(line).into_iter().find(|token| token.kind == TokenKind::Quoted)?;
    path.text.split_once('{').is_some_and(|(_, value)| value.contains('(')).then_some(path.text)
}

/// A statement that evaluates the expression, prints nothing and needs no variable.
fn for_its_effects(expression: &str) -> String {
    format!("len([{expression}])  # run only for its effects")
}
