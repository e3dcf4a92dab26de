//! Colours a line, and changes nothing else about it.

use anstyle::{AnsiColor, Style};

use super::context::Assistant;
use crate::diagnostic::Palette;
use crate::editor::ide::{TokenClass, classified};
use crate::repl::commands::Command;

const KEYWORD: Style = AnsiColor::Magenta.on_default().bold();

pub(super) fn highlighted(assistant: &Assistant, line: &str) -> String {
    if let Some(request) = line.strip_prefix(':') {
        let name = request.split([' ', '!']).next().unwrap_or_default();
        let (command, argument) = line.split_at(1 + name.len());
        let style = if Command::named(name).is_some() { KEYWORD } else { Style::new() };
        return Palette::Colour.paint(style, command) + argument;
    }
    let (mut painted, mut end) = (String::new(), 0);
    for (token, class) in classified(line, !assistant.state().cases.is_counting()) {
        painted += &line[end..token.start];
        painted += &Palette::Colour.paint(class.map(style_of).unwrap_or_default(), token.text);
        end = token.range().end;
    }
    painted + &line[end..]
}

fn style_of(class: TokenClass) -> Style {
    match class {
        TokenClass::Keyword => KEYWORD,
        TokenClass::Action => AnsiColor::Magenta.on_default(),
        TokenClass::Function => AnsiColor::Blue.on_default(),
        TokenClass::Variable => AnsiColor::Cyan.on_default(),
        TokenClass::Actor => Style::new(),
        TokenClass::Number => AnsiColor::Yellow.on_default(),
        TokenClass::Text => AnsiColor::Green.on_default(),
        TokenClass::Comment => Style::new().dimmed(),
    }
}
