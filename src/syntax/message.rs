//! Gathers the text of a message, from the line after `START` to its `END`.

use super::ast::{CipherChoice, Closing};
use super::fast;
use super::grammar::{Rule, parse};
use super::normalized_line::fold;
use super::vocabulary::TEXT_LIMIT;
use crate::diagnostic::{BorrowedLine, Code, Diagnostic, Edit, Fix, Safety, Span, typos};
use crate::language::tr;

#[derive(Debug)]
pub(crate) struct Message {
    pub(crate) start: Span,
    pub(crate) cipher: CipherChoice,
    pub(crate) text: String,
    pub(crate) closing: Closing,
}

/// What a line is to an open message.
pub(super) enum MessageLine {
    Text,
    End(Closing),
    /// The message stopped short before this line, which is a statement again.
    Outside(Diagnostic),
}

/// A statement that message text stops at.
#[derive(Clone, Copy)]
enum Boundary {
    End(Closing),
    NextCase,
}

#[derive(Clone, Debug)]
pub(super) struct OpenMessage {
    start: Span,
    /// `None` if the message is faulty, and only being passed over.
    cipher: Option<CipherChoice>,
    /// Each line with a line feed after it.
    text: String,
    lines: u64,
    /// The first line says `END`, so the second must too.
    first_says_end: bool,
    /// The latest line that may be a misspelt `END`. It may as well be text, so its fix is unsafe.
    near_end: Option<Span>,
}

impl OpenMessage {
    pub(super) fn new(start: Span, cipher: Option<CipherChoice>) -> Self {
        Self { start, cipher, text: String::new(), lines: 0, first_says_end: false, near_end: None }
    }

    pub(super) fn read(
        &mut self,
        line: &BorrowedLine,
        errors: &mut Vec<Diagnostic>,
    ) -> MessageLine {
        let text = String::from_utf8_lossy(line.bytes);
        match (self.lines, boundary(&text)) {
            (0, found) => self.first_says_end = matches!(found, Some(Boundary::End(_))),
            (_, Some(Boundary::End(closing))) => return MessageLine::End(closing),
            _ if self.first_says_end => return MessageLine::Outside(self.unfinished()),
            (_, Some(Boundary::NextCase)) => {
                let label = tr!("`END` should come before this line");
                let add_end = Fix::new(Safety::Unsafe, Edit::insert_before(&line.whole(), "END\n"));
                let error = self.unfinished().with_related(line.whole(), label);
                let fix = error.fix().cloned().unwrap_or(add_end);
                return MessageLine::Outside(error.with_fix(fix));
            }
            (_, None) if text.trim().len() <= "END.".len() && typos(text.trim(), "END") == 1 => {
                let start = text.len() - text.trim_start().len();
                self.near_end = Some(line.whole().part(start..text.trim_end().len()));
            }
            (_, None) => {}
        }
        self.lines += 1;
        if self.cipher.is_some() && self.text.len() + text.len() > TEXT_LIMIT {
            self.discard();
            let message = tr!("this message is longer than the limit of 16 MiB");
            errors.push(
                Diagnostic::error(Code::TextTooLong, self.start.clone(), message)
                    .with_help(tr!("split it into several messages")),
            );
        }
        if self.cipher.is_some() {
            self.text.extend([&text, "\n"]);
        }
        MessageLine::Text
    }

    /// Drops the text after an error. The message still runs to its `END`.
    pub(super) fn discard(&mut self) {
        (self.cipher, self.text) = (None, String::new());
        self.lines = self.lines.max(1);
    }

    /// The error for a message that stops here.
    pub(super) fn unfinished(&self) -> Diagnostic {
        let start = self.start.clone();
        if self.first_says_end {
            return Diagnostic::error(Code::EmptyMessage, start, tr!("this message is empty"))
                .with_label(tr!("`END` follows immediately"))
                .with_help(
                    tr!("put the text between `START` and `END`; if the text is `END` itself, add another `END`"),
                );
        }
        let error =
            Diagnostic::error(Code::MissingEnd, start, tr!("this message is missing its `END`"))
                .with_label(tr!("opened here and never closed"))
                .with_help(tr!("put `END` alone on a line after the text"));
        match &self.near_end {
            Some(word) => error
                .with_related(word.clone(), tr!("did you mean {name}?", name = "`END`"))
                .with_fix(Fix::replace(Safety::Unsafe, word.clone(), "END")),
            None => error,
        }
    }

    pub(super) fn close(self, closing: Closing) -> Option<Message> {
        let text = without_blank_ends(&self.text).to_owned();
        Some(Message { cipher: self.cipher?, start: self.start, text, closing })
    }
}

fn boundary(text: &str) -> Option<Boundary> {
    if fast::is_bare_word(text.as_bytes(), "END") {
        return Some(Boundary::End(Closing::Print));
    }
    if fast::is_plainly_text(text.as_bytes()) {
        return None;
    }
    let folded = fold(text);
    let statement =
        parse(Rule::message_boundary, folded.as_ref().map_or(text, |changed| &changed.0))
            .ok()??;
    Some(match statement.as_rule() {
        Rule::end if statement.into_inner().len() > 1 => Boundary::End(Closing::Quiet),
        Rule::end => Boundary::End(Closing::Print),
        _ => Boundary::NextCase,
    })
}

/// Drops the blank lines at both ends. If all are blank, the first stays.
fn without_blank_ends(lines: &str) -> &str {
    let is_visible = |character: char| !character.is_whitespace();
    let (first, last) = (lines.find(is_visible).unwrap_or(0), lines.rfind(is_visible).unwrap_or(0));
    let start = lines[..first].rfind('\n').map_or(0, |end| end + 1);
    &lines[start..lines[last..].find('\n').map_or(lines.len(), |end| last + end)]
}
