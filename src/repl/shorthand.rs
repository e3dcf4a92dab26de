//! Writes out what the prompt lets one leave out: the tank of an action, and the second of a `WAIT`.
//!
//! Only what would be an error is changed, so a tank may still be named `MOVE`.

use std::ops::Range;
use std::sync::Arc;

use super::timeline::Timeline;
use crate::diagnostic::{BorrowedLine, Code, Diagnostic, Locate, SourceFile, did_you_mean, quoted};
use crate::interpreter::BattleCase;
use crate::language::tr;
use crate::solvers::battle::TankId;
use crate::source::LINE_LIMIT;
use crate::syntax::{
    ACTIONS, Awaiting, NormalizedLine, Token, TokenKind, as_field, is_action, range_of, tokens,
    with_english_actions,
};

/// The line in full, which takes several lines if it has both actions and a `WAIT`.
pub(super) fn in_full(
    line: &str,
    timeline: &Timeline,
    source: &Arc<SourceFile>,
) -> Result<String, Diagnostic> {
    if !matches!(timeline.awaiting(), Awaiting::Nothing | Awaiting::EndOfBlock) {
        return Ok(line.to_owned());
    }
    let normalized = NormalizedLine::of(line);
    let full = written_out(normalized.text(), timeline, source)?;
    Ok(if full == normalized.text() { line.to_owned() } else { full })
}

/// Takes a line without full-width characters.
fn written_out(
    line: &str,
    timeline: &Timeline,
    source: &Arc<SourceFile>,
) -> Result<String, Diagnostic> {
    let english = Shorthand { line, timeline, source }.in_english();
    let line = english.as_deref().unwrap_or(line);
    if let Some(error) = (Shorthand { line, timeline, source }).misspelt_action() {
        return Err(error);
    }
    if !may_be_short(line) {
        return Ok(line.to_owned());
    }
    let separated = Shorthand { line, timeline, source }.with_semicolons();
    let line = separated.as_deref().unwrap_or(line);
    let (shorthand, mut full) = (Shorthand { line, timeline, source }, line.to_owned());
    let ends_statement =
        |token: &Token| token.is("{") || token.is("}") || token.kind == TokenKind::Comment;
    for statement in tokens(line).rsplit(ends_statement).filter(|statement| !statement.is_empty()) {
        let Some(lines) = shorthand.lines_of(statement)? else { continue };
        let range = range_of(statement);
        let (before, after) = (line[..range.start].trim_end(), line[range.end..].trim_start());
        if lines.len() > 1 && before.ends_with('{') {
            // A block that stands on one line holds only one statement.
            let body = format!("\n  {}\n", lines.join("\n  "));
            full.replace_range(before.len()..line.len() - after.len(), &body);
        } else {
            full.replace_range(range, &lines.join("\n"));
        }
    }
    Ok(full)
}

/// Spares the lines of a pasted contest file the slower look at their tokens.
fn may_be_short(line: &str) -> bool {
    let leading = if line.contains('{') { usize::MAX } else { 1 };
    line.len() <= LINE_LIMIT
        && (words(line).take(leading).any(is_action)
            || words(line).any(|word| word.eq_ignore_ascii_case("WAIT")))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_action_or_wait(word: &str) -> bool {
    is_action(word) || word.eq_ignore_ascii_case("WAIT")
}

/// The tanks that an action alone may be for: those that no bot drives, if possible living ones.
pub(super) fn free_tanks(battle: &BattleCase) -> Vec<&str> {
    let mut free: Vec<_> =
        battle.named_tanks().filter(|&(_, id)| battle.bot_of(id).is_none()).collect();
    let is_alive = |&(_, id): &(&str, TankId)| battle.engine.tank(id).alive;
    if free.iter().any(is_alive) {
        free.retain(is_alive);
    }
    free.into_iter().map(|(name, _)| name).collect()
}

struct Shorthand<'a> {
    line: &'a str,
    timeline: &'a Timeline,
    source: &'a Arc<SourceFile>,
}

impl Shorthand<'_> {
    /// Takes `左转；开炮` as it is meant. `None` if the line is meant otherwise.
    fn in_english(&self) -> Option<String> {
        let battle = self.timeline.open_battle().filter(|_| !self.line.is_ascii())?;
        // A lone word parses as a string, but nobody types 开炮 to see it printed.
        let is_lone_word = self.line.trim().chars().all(char::is_alphanumeric);
        if self.parses(self.line) && !is_lone_word {
            return None;
        }
        let is_tank = |name: &str| battle.find(name).is_some();
        Some(with_english_actions(self.line, &tokens(self.line), &is_tank))
    }

    /// The error for a line such as `SHOT; WAIT`, which has only actions but for a misspelt one.
    fn misspelt_action(&self) -> Option<Diagnostic> {
        if !self.is_in_battle_without_header() {
            return None;
        }
        let word = words(self.line).find(|word| !is_action_or_wait(word))?;
        let help = did_you_mean(word, ACTIONS.into_iter().chain(["WAIT"]))?;
        let tokens = tokens(self.line);
        let misspelt = tokens.iter().find(|token| token.text == word && !self.is_tank(token))?;
        let has_coordinates =
            tokens.windows(2).any(|pair| pair.iter().all(|token| token.kind == TokenKind::Numeral));
        let is_meant = self.has_only_actions(tokens.iter().filter(|token| *token != misspelt))
            && !has_coordinates
            && !self.parses(self.line);
        let message = tr!("{text} is not an action", text = quoted(word));
        is_meant.then(|| self.error(Code::UnknownAction, *misspelt, &message, &help))
    }

    /// Whether the line is typed into such a battle, and not into a block.
    fn is_in_battle_without_header(&self) -> bool {
        self.timeline.draft().is_empty()
            && self.timeline.open_battle().is_some()
            && !self.timeline.is_in_counted_case()
    }

    /// Whether the tokens are only actions and `WAIT`s with their numbers.
    fn has_only_actions<'t>(&self, mut tokens: impl Iterator<Item = &'t Token<'t>>) -> bool {
        let is_plain = |token: &Token| {
            is_action_or_wait(token.text)
                || token.kind == TokenKind::Numeral
                || ["-", ",", ";"].contains(&token.text)
        };
        tokens.all(|token| is_plain(token) && !self.is_tank(token))
    }

    /// Takes `turn 90 move wait` as it is meant. `None` if the line holds anything else.
    fn with_semicolons(&self) -> Option<String> {
        let tokens = tokens(self.line);
        if !self.is_in_battle_without_header() || !self.has_only_actions(tokens.iter()) {
            return None;
        }
        let parts = tokens.chunk_by(|last, next| {
            !is_action_or_wait(next.text) || last.kind == TokenKind::Numeral && *last == tokens[0]
        });
        let parts = parts.map(|part| self.line[range_of(part)].trim_end_matches([',', ';', ' ']));
        let parts: Vec<_> = parts.collect();
        (parts.len() > 1).then(|| parts.join("; "))
    }

    /// `None` if the statement stays as it is.
    fn lines_of(&self, statement: &[Token]) -> Result<Option<Vec<String>>, Diagnostic> {
        let parts: Vec<_> =
            statement.split(|token| token.is(";")).filter(|part| !part.is_empty()).collect();
        let waits = |part: &[Token]| part[0].is("WAIT");
        if !parts.iter().any(|part| waits(part) || self.lone_action(part).is_some()) {
            return Ok(None);
        }
        if self.parses(&self.line[range_of(statement)]) {
            return Ok(self.wait_to_end_of_duel(statement).map(|wait| vec![wait]));
        }
        let mut lines = Vec::new();
        for group in parts.chunk_by(|one, next| !waits(one) && !waits(next)) {
            let (first, last) = (group[0], group[group.len() - 1]);
            let range = first[0].start..range_of(last).end;
            lines.push(match (first, self.lone_action(first)) {
                ([wait], _) if waits(first) => format!("{} 1", wait.text),
                (_, Some(action)) => self.with_tank(range, action)?,
                _ if parts.len() > 1 && (waits(first) || self.is_order(first)) => {
                    self.wait_to_end_of_duel(first).unwrap_or_else(|| self.line[range].to_owned())
                }
                _ => return Ok(None),
            });
        }
        Ok(Some(lines))
    }

    /// Whether the part names a tank of the open battle, and then an action.
    fn is_order(&self, part: &[Token]) -> bool {
        let names_tank = |token: &Token| token.kind == TokenKind::Variable || self.is_tank(token);
        let after_time = &part[usize::from(part[0].kind == TokenKind::Numeral)..];
        matches!(after_time, [tank, action, ..] if names_tank(tank) && is_action(action.text))
    }

    fn is_tank(&self, word: &Token) -> bool {
        self.timeline.open_battle().is_some_and(|battle| battle.find(word.text).is_some())
    }

    /// The action that begins the part, or follows its time.
    fn lone_action<'t>(&self, part: &[Token<'t>]) -> Option<Token<'t>> {
        let action = *part.get(usize::from(part[0].kind == TokenKind::Numeral))?;
        (is_action(action.text) && !self.is_tank(&action)).then_some(action)
    }

    fn with_tank(&self, order: Range<usize>, action: Token) -> Result<String, Diagnostic> {
        let (time, actions) =
            (&self.line[order.start..action.start], &self.line[action.start..order.end]);
        let battle = self.timeline.open_battle();
        let (message, help) = match battle.map(free_tanks).as_deref() {
            Some([tank]) => return Ok(format!("{time}{} {actions}", as_field(tank))),
            // It may be a mistake in a line of another kind.
            _ if !self.parses(&format!("{time}A {actions}")) => return Ok(self.line[order].into()),
            Some([first, ..]) => (
                tr!("this order is missing its tank, and more than one tank could take it"),
                tr!(
                    "name the tank, as in {order}",
                    order = quoted(&format!("{time}{} {actions}", as_field(first)))
                ),
            ),
            Some([]) if battle.is_some_and(BattleCase::has_bots) => (
                tr!("this order is missing its tank, and bots drive every tank"),
                tr!("`WAIT` lets them act, and `END` finishes the battle").to_owned(),
            ),
            _ => (
                tr!("this order is missing its tank, and there is no tank on the field"),
                tr!("`:fight` starts a duel, and a line such as `A 0 0 90` places a tank")
                    .to_owned(),
            ),
        };
        Err(self.error(Code::MissingField, action, message, &help))
    }

    fn error(&self, code: Code, token: Token, message: &str, help: &str) -> Diagnostic {
        let number = self.timeline.next_line_number();
        let line = BorrowedLine::new(self.source, number, self.line.as_bytes());
        Diagnostic::error(code, line.span(token.range().into()), message).with_help(help)
    }

    /// A `WAIT` for longer than the open duel lasts means all of it.
    fn wait_to_end_of_duel(&self, statement: &[Token]) -> Option<String> {
        let [wait, seconds] = statement else { return None };
        let left = self.timeline.open_duel()?.seconds_left();
        let is_alone = self.timeline.draft().is_empty() && !self.line.contains('{');
        (is_alone && wait.is("WAIT") && seconds.text.parse::<u64>().ok()? > left.into())
            .then(|| format!("{} {left}", wait.text))
    }

    fn parses(&self, statement: &str) -> bool {
        self.timeline.session().parses(self.source, statement.as_bytes())
    }
}
