//! Joins the lines of a statement that goes on while a bracket is open.
//!
//! A bracket may have been left open by mistake, so each line is asked whether it belongs to the
//! statement. One that could be part of a valid statement always does.

use std::sync::Arc;

use super::forms::is_keyword;
use super::grammar::{Keywords, parse_line};
use super::mistakes;
use super::nesting;
use super::normalized_line::NormalizedLine;
use super::tokens::{Token, TokenKind, code_tokens};
use super::vocabulary::{NESTING_LIMIT, is_action};
use crate::diagnostic::{BorrowedLine, Diagnostic, Line, Locate};
use crate::source::LINE_LIMIT;

/// The lines so far of a statement with an open bracket.
#[derive(Debug)]
pub(super) struct OpenStatement {
    first: Arc<Line>,
    /// The lines, with line feeds between them.
    text: String,
    /// The length of `text` up to the end of its last line with code.
    code_length: usize,
    lines: usize,
    /// The symbols that would close the open brackets, innermost last.
    closers: Vec<&'static str>,
    ends_with_operand: bool,
    /// What is wrong with one of the lines, whatever the others hold.
    error: Option<Diagnostic>,
}

impl OpenStatement {
    /// `None` unless the line leaves a bracket open.
    pub(super) fn begin(line: &BorrowedLine, folded: &NormalizedLine) -> Option<Self> {
        memchr::memchr3(b'(', b'[', b'{', folded.text().as_bytes())?;
        let (tokens, mut closers) = (code_tokens(folded.text()), Vec::new());
        follow_brackets(&tokens, &mut closers);
        let is_open = !closers.is_empty() && mistakes::unclosed_text(folded, &tokens).is_none();
        is_open.then(|| Self {
            first: line.owned().clone(),
            text: line.owned().text.clone(),
            code_length: line.owned().text.len(),
            lines: 1,
            closers,
            ends_with_operand: tokens.last().is_some_and(|last| last.ends_operand()),
            error: mistakes::foreign_comment(folded, &tokens),
        })
    }

    pub(super) fn lines(&self) -> usize {
        self.lines
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closers.is_empty()
    }

    /// Whether the line is a statement of its own, so that a bracket was never closed.
    pub(super) fn is_cut_short_by(&self, line: &BorrowedLine) -> bool {
        if line.bytes.len() > LINE_LIMIT {
            return true;
        }
        let folded = NormalizedLine::new(line.owned().clone());
        let (text, tokens) = (folded.text(), code_tokens(folded.text()));
        let (Some(&first), Some(last)) = (tokens.first(), tokens.last()) else { return false };
        if first.is("}") {
            return !self.closers.contains(&"}");
        }
        let mut own_closers = Vec::new();
        let closes_earlier = follow_brackets(&tokens, &mut own_closers);
        if closes_earlier || (last.is(",") && own_closers.is_empty()) {
            return false;
        }
        let has_two_operands = tokens.get(1).is_some_and(|&second| {
            let is_call = second.is("(") && second.start == first.range().end;
            first.ends_operand() && second.starts_operand() && !second.is("[") && !is_call
        });
        let assigns = tokens.iter().any(|token| ["=", "+=", "-=", "*="].contains(&token.text));
        let follows_operand = self.ends_with_operand && first.starts_operand() && !first.is("[");
        let is_command =
            is_keyword(first.text) || tokens.iter().take(3).any(|token| is_action(token.text));
        let is_deeper = indentation(&line.owned().text) > indentation(&self.first.text);
        match () {
            () if last.is("{") && own_closers.is_empty() => true,
            () if assigns => !is_deeper || first.kind == TokenKind::Variable || is_command,
            () if has_two_operands => !is_deeper || is_command,
            () if follows_operand && !is_deeper => {
                nesting::check(text, 0).is_ok() && parse_line(text, Keywords::Reserved).is_ok()
            }
            () => false,
        }
    }

    pub(super) fn add(&mut self, line: &BorrowedLine) {
        let folded = NormalizedLine::new(line.owned().clone());
        let tokens = code_tokens(folded.text());
        follow_brackets(&tokens, &mut self.closers);
        self.lines += 1;
        let fits = self.text.len() + line.owned().text.len() < LINE_LIMIT;
        self.error = self.error.take().or_else(|| {
            let too_long = || mistakes::statement_too_long(&self.first.span((0..0).into()));
            (!fits)
                .then(too_long)
                .or_else(|| mistakes::invalid_code(line, &folded))
                .or_else(|| mistakes::foreign_comment(&folded, &tokens))
                .or_else(|| mistakes::unclosed_text(&folded, &tokens))
        });
        if fits {
            self.text.extend(["\n", &line.owned().text]);
        }
        if let Some(last) = tokens.last() {
            (self.code_length, self.ends_with_operand) = (self.text.len(), last.ends_operand());
        }
    }

    /// The lines as one. If they have an error, some may be left out.
    pub(super) fn join(mut self) -> (NormalizedLine, Option<Diagnostic>) {
        self.text.truncate(self.code_length);
        let Line { file, number, .. } = &*self.first;
        let joined = Line::new(file.clone(), *number, self.text);
        (NormalizedLine::new(Arc::new(joined)), self.error)
    }
}

/// Notes the brackets that a line opens and closes, and tells whether it has a closer too many.
/// Where it shows that they can never be closed, none is left open.
fn follow_brackets(tokens: &[Token], closers: &mut Vec<&'static str>) -> bool {
    let mut has_stray_closer = false;
    let comment = mistakes::start_of_foreign_comment(tokens).filter(|&at| tokens[at].is("//"));
    for (index, token) in tokens.iter().enumerate().take(comment.unwrap_or(tokens.len())) {
        // A map in braces is one mistake, however many lines it has.
        let opens_map = || match &tokens[..index] {
            [keyword] if keyword.is("PRINT") || keyword.is("RETURN") => true,
            [.., before] if before.is(":") => !closers.is_empty(),
            [.., before] => ["=", "(", "[", ","].contains(&before.text),
            [] => !closers.is_empty(),
        };
        // After a quote, a full-width bracket is a mistake of its own.
        let text = match token.text {
            "（" => "(",
            "）" => ")",
            "［" => "[",
            "］" => "]",
            text => text,
        };
        match text {
            "(" => closers.push(")"),
            "[" => closers.push("]"),
            "{" if opens_map() => closers.push("}"),
            ")" | "]" | "}" if closers.contains(&text) => {
                while closers.pop().is_some_and(|closer| closer != text) {}
            }
            ")" | "]" => has_stray_closer |= closers.pop().is_none(),
            "{" | "}" if !closers.is_empty() => {
                closers.clear();
                break;
            }
            _ => {}
        }
        if closers.len() > NESTING_LIMIT {
            closers.clear();
            break;
        }
    }
    has_stray_closer
}

fn indentation(text: &str) -> usize {
    text.chars().take_while(|character| character.is_whitespace()).count()
}
