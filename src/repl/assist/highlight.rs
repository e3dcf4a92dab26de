//! Colours a line, and changes nothing else about it.

use anstyle::{AnsiColor, Style};

use super::Assistant;
use crate::diagnostic::Palette;
use crate::repl::commands::Command;
use crate::solvers::tournament::Move;
use crate::syntax::{
    ACTIONS, Awaiting, Keywords, Token, TokenKind, is_keyword, is_operator_word, tokens,
};

const KEYWORD: Style = AnsiColor::Magenta.on_default().bold();
/// The words that are part of a statement, by the keyword that they need before them.
const CLAUSES: [(&str, &[&str]); 4] = [
    ("START", &["ENCODE", "SHIFT"]),
    ("END", &["QUIET"]),
    ("ELSE", &["IF"]),
    ("FOR", &["IN", "TO", "STEP"]),
];

impl Assistant {
    pub(in crate::repl) fn highlight(&self, text: &str) -> String {
        if self.awaiting == Awaiting::EndOfMessage {
            return text.to_owned();
        }
        text.split('\n').map(|line| self.highlight_line(line)).collect::<Vec<_>>().join("\n")
    }

    fn highlight_line(&self, line: &str) -> String {
        if let Some(request) = line.strip_prefix(':') {
            let name = request.split([' ', '!']).next().unwrap_or_default();
            let (command, argument) = line.split_at(1 + name.len());
            let style = if Command::named(name).is_some() { KEYWORD } else { Style::new() };
            return Palette::Colour.paint(style, command) + argument;
        }
        let is_reserved = self.state.cases.context().keywords != Keywords::Free;
        let (mut painted, mut end) = (String::new(), 0);
        let (mut begins_statement, mut clauses) = (true, <&[&str]>::default());
        for token in tokens(line) {
            let opens = begins_statement && is_reserved && is_keyword(token.text);
            let is_clause = clauses.iter().any(|word| token.is(word));
            let style = if opens || is_clause { KEYWORD } else { style_of(token, line) };
            if begins_statement {
                clauses = CLAUSES.iter().find(|it| opens && token.is(it.0)).map_or(&[], |it| it.1);
            }
            begins_statement = token.is("{") || token.is("}");
            painted += &line[end..token.start];
            painted += &Palette::Colour.paint(style, token.text);
            end = token.range().end;
        }
        painted + &line[end..]
    }
}

fn style_of(token: Token, line: &str) -> Style {
    let is_deed = || ACTIONS.iter().any(|it| token.is(it)) || Move::named(token.text).is_some();
    match token.kind {
        TokenKind::Word if is_operator_word(token.text) => KEYWORD,
        TokenKind::Word if line[token.range().end..].starts_with('(') => {
            AnsiColor::Blue.on_default()
        }
        TokenKind::Word if is_deed() => AnsiColor::Magenta.on_default(),
        TokenKind::Word | TokenKind::Symbol => Style::new(),
        TokenKind::Numeral => AnsiColor::Yellow.on_default(),
        TokenKind::Variable => AnsiColor::Cyan.on_default(),
        TokenKind::Quoted => AnsiColor::Green.on_default(),
        TokenKind::Comment => Style::new().dimmed(),
    }
}
