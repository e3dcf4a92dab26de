//! Orders and matches as a Chinese student types them: with Chinese words, and without spaces.

use std::ops::Range;

use super::bad_line::{BadLine, Finding};
use super::mistake::Mistake;
use crate::solvers::tournament::Move;
use crate::syntax::forms::Form;
use crate::syntax::name::is_name;
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::vocabulary::{ACTIONS, is_action};

const PLAIN_ACTIONS: [(&str, &[&str]); 5] = [
    ("TURN", &["转向"]),
    ("MOVE", &["前进", "移动"]),
    ("STOP", &["停止", "停下", "停"]),
    ("SHOOT", &["开炮", "射击", "开火", "发射"]),
    ("TURN 180", &["向后转", "后转", "掉头"]),
];
/// The words for a turn, with the sign of its angle.
const TURNS: [(&str, &[&str]); 2] = [("", &["向左转", "左转", "转向"]), ("-", &["向右转", "右转"])];
const MOVES: [(&str, &[&str]); 3] =
    [("rock", &["石头", "锤子"]), ("scissors", &["剪刀", "剪子"]), ("paper", &["布"])];

/// A word that ends in an action or a move.
struct Ending<'a> {
    /// The time and the name that are joined to it, if any.
    before: &'a str,
    english: String,
    mistake: Mistake,
    /// The word, with any angle that follows it.
    range: Range<usize>,
}

pub(super) fn find(line: &BadLine, found: &mut Vec<Finding>) {
    let is_tank = |name: &str| line.context.names.is_tank(name) || name == "$me";
    for statement in line.statements().filter(|statement| Form::of_statement(statement).is_none()) {
        if let Some((range, english)) = wait(statement).filter(|_| !is_tank(statement[0].text)) {
            found.push(Finding::new(Mistake::UnknownKeyword, range).write(english).costing(1));
        }
        for (index, token) in statement.iter().enumerate().filter(|(_, token)| !is_tank(token.text))
        {
            let finding = match ending(&statement[index..], &is_tank) {
                Some(Ending { before: "", english, mistake, range }) if index > 0 => {
                    Finding::new(mistake, range).write(english)
                }
                Some(Ending { before, english, range, .. }) if !before.is_empty() => {
                    let is_clear =
                        is_tank(time_and_name(before).1) || before.parse::<u32>().is_ok();
                    Finding::new(Mistake::MissingSpace, range)
                        .write(format!("{} {english}", spaced(before)))
                        .safe_if(is_clear)
                }
                None if index == 0
                    && token.kind == TokenKind::Numeral
                    && is_name(time_and_name(token.text).1)
                    && (is_tank(time_and_name(token.text).1)
                        || statement.len() == 2 && is_action(statement[1].text)) =>
                {
                    Finding::new(Mistake::MissingSpace, token.range()).write(spaced(token.text))
                }
                _ => continue,
            };
            found.push(finding.costing(1));
        }
    }
}

/// The line with English actions in the place of Chinese ones. The prompt reads it so.
pub(crate) fn with_english_actions(
    line: &str,
    tokens: &[Token],
    is_tank: &dyn Fn(&str) -> bool,
) -> String {
    let is_part_of_order = |index: &usize| {
        let token = &tokens[*index];
        matches!(token.kind, TokenKind::Numeral | TokenKind::Variable)
            || [";", ",", "-", "度", "秒", "WAIT"].iter().any(|word| token.is(word))
            || is_action(token.text)
            || is_tank(token.text)
            || ending(&tokens[*index..], is_tank).is_some()
            || wait(&tokens[*index..]).is_some()
    };
    let mut line = line.to_owned();
    for index in (0..tokens.len()).rev().filter(|&index| !is_tank(tokens[index].text)) {
        // In an expression, the same words are strings.
        let mut earlier = (0..index).rev().take_while(|&earlier| !tokens[earlier].is("{"));
        if !earlier.all(|earlier| is_part_of_order(&earlier)) {
            continue;
        }
        match ending(&tokens[index..], is_tank) {
            Some(Ending { before: "", english, mistake: Mistake::UnknownAction, range }) => {
                line.replace_range(range, &english);
            }
            _ if let Some((range, english)) = wait(&tokens[index..]) => {
                line.replace_range(range, &english);
            }
            _ => {}
        }
    }
    line
}

/// Reads `等待`, `等待2秒` or `等待 2 秒`, and gives its place and its English.
fn wait(tokens: &[Token]) -> Option<(Range<usize>, String)> {
    let rest = tokens.first()?.text.strip_prefix("等待")?;
    let (range, seconds) = with_number(tokens, rest.trim_end_matches('秒'), '秒')?;
    Some((range, format!("WAIT {}", seconds.unwrap_or("1"))))
}

/// Extends the first token over its number and its unit. `joined` is the number within that token.
/// Gives `None` if what follows is more than a plain number.
fn with_number<'a>(
    tokens: &[Token<'a>],
    joined: &'a str,
    unit: char,
) -> Option<(Range<usize>, Option<&'a str>)> {
    let (mut number, mut taken) = (Some(joined).filter(|text| !text.is_empty()), 1);
    if let (None, Some(next @ Token { kind: TokenKind::Numeral, .. })) = (number, tokens.get(1)) {
        (number, taken) = (Some(next.text.trim_end_matches(unit)), 2);
    }
    taken += usize::from(tokens.get(taken).is_some_and(|next| next.text.chars().eq([unit])));
    let has_ended = tokens.get(taken).is_none_or(|next| {
        matches!(next.kind, TokenKind::Word | TokenKind::Comment) || ";,.}".contains(next.text)
    });
    let is_plain = has_ended && number.is_none_or(|number| number.parse::<u32>().is_ok());
    is_plain.then(|| (tokens[0].start..tokens[taken - 1].range().end, number))
}

/// Reads the first token, which may take the second as its angle.
fn ending<'a>(tokens: &[Token<'a>], is_tank: &dyn Fn(&str) -> bool) -> Option<Ending<'a>> {
    let token = tokens.first().filter(|token| token.kind != TokenKind::Quoted)?;
    let (word, number) = word_and_number(token.text);
    let ends = |text: &'a str, table: &[(&'static str, &[&str])]| {
        table.iter().find_map(|(english, words)| {
            Some((words.iter().find_map(|word| text.strip_suffix(word))?, *english))
        })
    };
    let (mut range, mut mistake) = (token.range(), Mistake::UnknownAction);
    let (before, english) = if let Some((before, action)) = ends(token.text, &PLAIN_ACTIONS) {
        (before, action.to_owned())
    } else if let Some((before, sign)) = ends(word, &TURNS) {
        let angle;
        (range, angle) = with_number(tokens, number, '度')?;
        (before, format!("TURN {sign}{}", angle.unwrap_or("90")))
    } else if let Some((before, shown)) = ends(token.text, &MOVES) {
        mistake = Mistake::UnknownMove;
        (before, shown.to_owned())
    } else {
        // `remove` ends in an English action too, so that counts only after a known tank or a number.
        let (before, last) =
            ACTIONS.into_iter().chain(Move::ALL.map(Move::name)).find_map(|known| {
                let (before, last) = word.split_at_checked(word.len().checked_sub(known.len())?)?;
                let is_joined = is_tank(time_and_name(before).1)
                    || Move::named(known).is_some() && before.parse::<u32>().is_ok();
                (is_joined && last.eq_ignore_ascii_case(known)).then_some((before, last))
            })?;
        (before, format!("{last} {number}").trim_end().to_owned())
    };
    Some(Ending { before, english, mistake, range })
}

/// Splits `左转90度` into `左转` and `90`.
fn word_and_number(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches('度');
    text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

/// Splits `3Tiger` into `3` and `Tiger`.
fn time_and_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

fn spaced(text: &str) -> String {
    let (time, name) = time_and_name(text);
    format!("{time} {name}").trim().to_owned()
}
