//! Colours a line, and changes nothing else about it.

use anstyle::{AnsiColor, Style};

use super::context::PromptContext;
use crate::diagnostic::Palette;
use crate::repl::commands::Command;
use crate::solvers::tournament::Move;
use crate::syntax::forms::Form;
use crate::syntax::{ACTIONS, Token, TokenKind, is_operator_word, tokens};

const KEYWORD: Style = AnsiColor::Magenta.on_default().bold();

pub(super) fn highlighted(context: &PromptContext, line: &str) -> String {
    if let Some(request) = line.strip_prefix(':') {
        let name = request.split([' ', '!']).next().unwrap_or_default();
        let (command, argument) = line.split_at(1 + name.len());
        let style = if Command::named(name).is_some() { KEYWORD } else { Style::new() };
        return Palette::Colour.paint(style, command) + argument;
    }
    let is_reserved = !context.state.cases.is_counting();
    let (mut painted, mut end) = (String::new(), 0);
    let (mut begins_statement, mut clauses) = (true, Vec::<&str>::new());
    let tokens = tokens(line);
    for (index, &token) in tokens.iter().enumerate() {
        let form = (begins_statement && is_reserved)
            .then(|| Form::of_statement(&tokens[index..]))
            .flatten();
        let is_clause = clauses.iter().any(|word| token.is(word));
        let style = if form.is_some() || is_clause { KEYWORD } else { style_of(token, line) };
        if begins_statement {
            clauses = form.into_iter().flat_map(Form::clauses).collect();
        }
        let waits_next = token.is(";") && tokens.get(index + 1).is_some_and(|it| it.is("WAIT"));
        begins_statement = token.is("{") || token.is("}") || waits_next;
        painted += &line[end..token.start];
        painted += &Palette::Colour.paint(style, token.text);
        end = token.range().end;
    }
    painted + &line[end..]
}

fn style_of(token: Token, line: &str) -> Style {
    let is_action_or_move =
        || ACTIONS.iter().any(|it| token.is(it)) || Move::named(token.text).is_some();
    match token.kind {
        TokenKind::Word if is_operator_word(token.text) => KEYWORD,
        TokenKind::Word if line[token.range().end..].starts_with('(') => {
            AnsiColor::Blue.on_default()
        }
        TokenKind::Word if is_action_or_move() => AnsiColor::Magenta.on_default(),
        TokenKind::Word | TokenKind::Symbol => Style::new(),
        TokenKind::Numeral => AnsiColor::Yellow.on_default(),
        TokenKind::Variable => AnsiColor::Cyan.on_default(),
        TokenKind::Quoted => AnsiColor::Green.on_default(),
        TokenKind::Comment => Style::new().dimmed(),
    }
}
