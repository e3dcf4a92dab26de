//! Brings a script into the one standard layout.

use std::sync::Arc;

use crate::analysis::{Analysis, Diagnostics};
use crate::diagnostic::{BorrowedLine, Diagnostic, Line, SourceFile};
use crate::source::editable::{EditError, EditableFile, LineEdit};
use crate::source::{LINE_LIMIT, RawLine};
use crate::syntax::fast::{self, Spacing};
use crate::syntax::{
    Awaiting, Canonical, Data, Dialect, Game, Keywords, LayoutRole, ParsedLine, Parser, Row,
    StatementKind, binary_file, lay_out, with_stack,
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
        statement: Vec::new(),
        blank_lines: Vec::new(),
        has_code: false,
        edits: Vec::new(),
        errors: Vec::new(),
    };
    with_stack(|| {
        let mut number = 1;
        while let Some(raw) = text.line(number) {
            let line = BorrowedLine::new(file, raw.number, raw.bytes);
            formatter.line(&raw, &line);
            if !formatter.errors.is_empty() && raw.looks_binary() {
                return Err(FormatError::Syntax(vec![binary_file(&line)]));
            }
            if (1..=formatter.errors.len()).contains(&max_errors) {
                return Err(FormatError::Syntax(formatter.errors));
            }
            number += 1;
            number += formatter.skip_tidy_matches(text.rest_from(number));
        }
        formatter.end_brackets();
        formatter.parser.finish(&mut formatter.errors);
        if !formatter.errors.is_empty() {
            return Err(FormatError::Syntax(formatter.errors));
        }
        formatter.keep_blank_lines(0);
        text.edited(&formatter.edits).map_err(FormatError::Edit)
    })
}

struct Formatter<'t> {
    parser: Parser,
    /// The analysis tells the parser where a counted case frees the keywords.
    analysis: Analysis,
    /// For the top level and each open block, whether a case in it is open.
    open_cases: Vec<bool>,
    /// The lines so far of the statement at hand.
    statement: Vec<RawLine<'t>>,
    /// The number and length of each blank line since the last line that holds anything.
    blank_lines: Vec<(u64, usize)>,
    has_code: bool,
    edits: Vec<LineEdit>,
    errors: Vec<Diagnostic>,
}

impl<'t> Formatter<'t> {
    fn line(&mut self, raw: &RawLine<'t>, line: &BorrowedLine) {
        if self.parser.is_cut_short_by(line) {
            self.end_brackets();
        }
        let (context, is_top_level) =
            (self.analysis.context(), self.parser.awaiting() == Awaiting::Nothing);
        let keywords = if is_top_level { context.keywords } else { Keywords::Reserved };
        match self.parser.read(line, raw.ending, context, &mut self.errors) {
            ParsedLine::Text => return,
            ParsedLine::Data(data) => {
                self.analysis.data(&data, line, &mut Diagnostics::default());
                // Most data lines need no more than their indentation, and so no pest.
                let code = raw.bytes.trim_ascii();
                if Canonical::of(&data).is_some_and(|form| form.is_written_as(code)) {
                    let role = match data {
                        Data::Header(_) | Data::Terminator(_) => LayoutRole::EndsCase,
                        _ => LayoutRole::Other,
                    };
                    return self.indent(raw, code, role);
                }
            }
            ParsedLine::Statement(statement) => {
                self.analysis.statement(&statement, &mut Diagnostics::default());
                if let StatementKind::Include(_) = statement.kind {
                    self.analysis.miss_include();
                }
            }
            ParsedLine::Blank | ParsedLine::InBlock | ParsedLine::Message(_) => {}
        }
        if self.errors.is_empty() {
            self.statement.push(*raw);
            if self.parser.awaiting() != Awaiting::ClosingBracket {
                self.rewrite_statement(line, keywords);
            }
        }
    }

    /// Passes over the matches that are written as in a contest file, and gives their number.
    fn skip_tidy_matches(&mut self, rest: &[u8]) -> u64 {
        let is_plain = self.analysis.tracker().open_game() == Some(Game::Tournament)
            && self.parser.allows_fast_readers()
            && !self.open_cases[0]
            && self.blank_lines.is_empty();
        let most = if is_plain { self.analysis.plain_lines_ahead() } else { 0 };
        let taken =
            fast::match_run(rest, most, |_, spacing| (spacing != Spacing::Loose).then_some(()));
        self.analysis.skip_plain_lines(taken.lines, None);
        taken.lines
    }

    fn indent(&mut self, raw: &RawLine, code: &[u8], role: LayoutRole) {
        self.merge_blank_lines();
        let levels = self.indentation(role);
        if levels > 0 || code.len() < raw.bytes.len() {
            self.replace(raw, [INDENT.repeat(levels).as_bytes(), code].concat());
        }
    }

    fn end_brackets(&mut self) {
        if let Some(broken) = self.parser.end_brackets(self.analysis.context(), &mut self.errors) {
            self.analysis.statement(&broken, &mut Diagnostics::default());
        }
    }

    fn rewrite_statement(&mut self, last: &BorrowedLine, keywords: Keywords) {
        let lines = std::mem::take(&mut self.statement);
        let texts: Vec<_> = lines.iter().map(|raw| String::from_utf8_lossy(raw.bytes)).collect();
        let joined = Line::new(last.file.clone(), lines[0].number, texts.join("\n"));
        let Some((rows, role)) = lay_out(&Arc::new(joined), keywords) else { return };
        let indent = self.indentation(role);
        // A statement that would grow past the limit could no longer be read.
        let most_growth = |row: &Row| INDENT.len() * (indent + row.level) + row.code.len() + 2;
        let longest =
            rows.iter().zip(&texts).map(|(row, text)| most_growth(row) + text.len() - row.rest);
        if longest.sum::<usize>() > LINE_LIMIT {
            return self.merge_blank_lines();
        }
        for ((raw, text), row) in lines.iter().zip(&texts).zip(&rows) {
            self.rewrite(raw, text, row, indent + row.level);
        }
    }

    fn rewrite(&mut self, raw: &RawLine, text: &str, row: &Row, indent: usize) {
        let rest = raw.bytes[row.rest..].trim_ascii_end();
        let comment = text[row.rest..].trim_start();
        let gap = text.len() - row.rest - comment.len();
        if row.code.is_empty() && comment.is_empty() && !raw.was_marked {
            return self.blank_lines.push((raw.number, raw.bytes.len()));
        }
        self.merge_blank_lines();

        let (gap, comment) = rest.split_at(gap.min(rest.len()));
        // The blanks before a comment are kept, since they may line it up with its neighbours.
        let gap = match (row.code.is_empty() || comment.is_empty(), gap) {
            (true, _) => &[][..],
            (false, []) => b" ",
            (false, gap) => gap,
        };
        self.replace(
            raw,
            [INDENT.repeat(indent).as_bytes(), row.code.as_bytes(), gap, comment].concat(),
        );
    }

    /// The levels of the statement just read, which may open or close one for those after it.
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
        if text != raw.bytes {
            self.edits.push(LineEdit { line: raw.number, text: Some(text) });
        }
    }

    /// Before a line that holds anything: one blank line stays, unless it starts the file.
    fn merge_blank_lines(&mut self) {
        self.keep_blank_lines(usize::from(self.has_code));
        self.has_code = true;
    }

    fn keep_blank_lines(&mut self, kept: usize) {
        for (index, (line, length)) in self.blank_lines.drain(..).enumerate() {
            if index >= kept {
                self.edits.push(LineEdit { line, text: None });
            } else if length > 0 {
                self.edits.push(LineEdit { line, text: Some(Vec::new()) });
            }
        }
    }
}
