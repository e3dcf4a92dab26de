//! Brings a script into the one standard layout.

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::diagnostic::{BorrowedLine, Diagnostic, DiagnosticSink, SourceFile, Span};
use crate::judge::Canonical;
use crate::source::editable::{EditError, EditableFile, LineEdit};
use crate::source::{LINE_LIMIT, RawLine};
use crate::syntax::{
    Awaiting, Dialect, Keywords, LayoutRole, Parser, Reading, StatementKind, binary_file, lay_out,
    with_stack,
};

const INDENT: &str = "  ";

pub(crate) enum FormatError {
    /// The first syntax errors.
    Syntax(Vec<Diagnostic>),
    Edit(EditError),
}

/// A `max_errors` of 0 is no limit.
pub(crate) fn format(
    text: &EditableFile,
    file: &Arc<SourceFile>,
    max_errors: usize,
) -> Result<Vec<u8>, FormatError> {
    let mut formatter = Formatter {
        parser: Parser::new(Dialect::Script),
        analysis: Analysis::new(false),
        open_cases: vec![false],
        blank_lines: Vec::new(),
        has_code: false,
        edits: Vec::new(),
        errors: Vec::new(),
    };
    with_stack(|| {
        for raw in text.lines() {
            let line = BorrowedLine::new(file, raw.number, raw.bytes);
            formatter.line(&raw, &line);
            if !formatter.errors.is_empty() && raw.looks_binary() {
                return Err(FormatError::Syntax(vec![binary_file(&line)]));
            }
            if (1..=formatter.errors.len()).contains(&max_errors) {
                return Err(FormatError::Syntax(formatter.errors));
            }
        }
        formatter.parser.finish(&mut formatter.errors);
        if !formatter.errors.is_empty() {
            return Err(FormatError::Syntax(formatter.errors));
        }
        formatter.keep_blank_lines(0);
        text.edited(&formatter.edits).map_err(FormatError::Edit)
    })
}

struct Formatter {
    parser: Parser,
    /// It tells the parser where a counted case frees the keywords.
    analysis: Analysis,
    /// For the top level and each open block, whether a `BATTLE` or `TOURNAMENT` in it is open.
    open_cases: Vec<bool>,
    /// The number and length of each since the last line that holds anything.
    blank_lines: Vec<(u64, usize)>,
    has_code: bool,
    edits: Vec<LineEdit>,
    errors: Vec<Diagnostic>,
}

impl Formatter {
    fn line(&mut self, raw: &RawLine, line: &BorrowedLine) {
        let (context, is_top_level) =
            (self.analysis.context(), self.parser.awaiting() == Awaiting::Nothing);
        let keywords = if is_top_level { context.keywords } else { Keywords::Reserved };
        let mut canonical = None;
        match self.parser.read(line, raw.ending, context, &mut self.errors) {
            Reading::Text => return,
            Reading::Data(data) => {
                self.analysis.data(&data, line, &mut Ignore);
                let is_plain =
                    self.analysis.tracker().next_counted().is_some() && !self.open_cases[0];
                canonical = Canonical::of(&data).filter(|_| is_plain).map(|it| it.to_string());
            }
            Reading::Statement(statement) => {
                self.analysis.statement(&statement, &mut Ignore);
                if let StatementKind::Include(_) = statement.kind {
                    self.analysis.miss_include();
                }
            }
            Reading::Blank | Reading::InBlock | Reading::Message(_) => {}
        }
        // Most lines of a contest file can be passed over without pest.
        if canonical.is_some_and(|it| it.as_bytes() == raw.bytes) {
            self.settle_blank_lines();
        } else if self.errors.is_empty() {
            self.rewrite(raw, line, keywords);
        }
    }

    fn rewrite(&mut self, raw: &RawLine, line: &BorrowedLine, keywords: Keywords) {
        let Some(laid_out) = lay_out(line.owned().clone(), keywords) else { return };
        let rest = raw.bytes[laid_out.rest..].trim_ascii_end();
        let comment = line.owned().text[laid_out.rest..].trim_start();
        let gap = line.owned().text.len() - laid_out.rest - comment.len();
        if laid_out.code.is_empty() && comment.is_empty() && !raw.was_marked {
            return self.blank_lines.push((raw.number, raw.bytes.len()));
        }
        self.settle_blank_lines();

        let indent = self.indentation(laid_out.role);
        let (gap, comment) = rest.split_at(gap.min(rest.len()));
        // The blanks before a comment are kept, since they may line it up with its neighbours.
        let gap = match (laid_out.code.is_empty() || comment.is_empty(), gap) {
            (true, _) => &[][..],
            (false, []) => b" ",
            (false, gap) => gap,
        };
        self.replace(
            raw,
            [INDENT.repeat(indent).as_bytes(), laid_out.code.as_bytes(), gap, comment].concat(),
        );
    }

    /// The levels of the line just read, which may open or close one for those after it.
    fn indentation(&mut self, role: LayoutRole) -> usize {
        if role == LayoutRole::ClosesBlock {
            self.open_cases.pop();
        }
        let innermost = self.open_cases.len() - 1;
        self.open_cases[innermost] &= !matches!(role, LayoutRole::OpensCase | LayoutRole::EndsCase);
        let levels = innermost + self.open_cases.iter().filter(|&&is_open| is_open).count();
        self.open_cases[innermost] |= role == LayoutRole::OpensCase;
        self.open_cases.resize(self.parser.depth() + 1, false);
        levels
    }

    fn replace(&mut self, raw: &RawLine, text: Vec<u8>) {
        // A line that would grow past the limit could no longer be read.
        if text != raw.bytes && text.len() <= LINE_LIMIT {
            self.edits.push(LineEdit::Replace {
                line: raw.number,
                range: 0..raw.bytes.len(),
                text,
            });
        }
    }

    /// Before a line that holds anything: one blank line stays, unless it starts the file.
    fn settle_blank_lines(&mut self) {
        self.keep_blank_lines(usize::from(self.has_code));
        self.has_code = true;
    }

    fn keep_blank_lines(&mut self, kept: usize) {
        for (index, (line, length)) in self.blank_lines.drain(..).enumerate() {
            if index >= kept {
                self.edits.push(LineEdit::RemoveLine { line });
            } else if length > 0 {
                self.edits.push(LineEdit::Replace { line, range: 0..length, text: Vec::new() });
            }
        }
    }
}

/// Only syntax errors keep a file from being formatted.
struct Ignore;

impl DiagnosticSink for Ignore {
    fn report(&mut self, _: Diagnostic) {}

    fn revise(&mut self, _: &Span, _: &dyn Fn(Diagnostic) -> Diagnostic) {}
}
