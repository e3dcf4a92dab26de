//! Help while a line is typed: completion, hints and colour, all from the grammar's own tokens.

mod fields;
mod highlight;
mod paths;
mod place;
#[cfg(test)]
mod tests;

use place::{Place, Wanted};

use super::commands::{Argument, COMMANDS, Command, topic_names};
use crate::diagnostic::Page;
use crate::interpreter::{BUILTINS, Game, Interpreter};
use crate::solvers::tournament::Move;
use crate::syntax::{ACTIONS, Awaiting, KEYWORDS, OPERATOR_WORDS, TokenKind, tokens};

const INDENT: &str = "  ";
/// Nobody picks from a longer list, and a tournament may have a million.
const MOST_PLAYERS: usize = 1000;

/// Knows the state in which the next line will run.
pub(super) struct Assistant {
    state: Interpreter,
    awaiting: Awaiting,
    /// The lines of the unfinished block, which may declare variables.
    pending: String,
}

/// What may replace the text from `start` to the cursor.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Completion {
    pub(super) start: usize,
    /// Each with what must follow it, such as a blank or `(`.
    pub(super) choices: Vec<String>,
}

impl Assistant {
    pub(super) fn new(state: Interpreter, awaiting: Awaiting, pending: String) -> Self {
        Self { state, awaiting, pending }
    }

    /// What Tab does after this text. Where no word fits it parts fields, as it does in a file.
    pub(super) fn complete(&self, before: &str) -> Completion {
        let insert =
            |text: &str| Completion { start: before.len(), choices: vec![text.to_owned()] };
        let line = last_line(before);
        match self.awaiting {
            Awaiting::EndOfMessage => return insert("\t"),
            Awaiting::EndOfBlock if line.trim().is_empty() => return insert(INDENT),
            _ => {}
        }
        let place = self.place(line);
        let choices = self.choices(&place, line);
        let ends_field = place.wanted != Wanted::Path && place.start < line.len();
        if choices.is_empty() && ends_field && !line.trim_start().starts_with(':') {
            return insert(" ");
        }
        Completion { start: before.len() - line.len() + place.start, choices }
    }

    /// The rest of the one word that fits, or else the form of what comes next.
    pub(super) fn hint(&self, text: &str) -> Option<String> {
        let line = last_line(text);
        if self.awaiting == Awaiting::EndOfMessage || line.trim().is_empty() {
            return None;
        }
        let place = self.place(line);
        let hint = match &line[place.start..] {
            "" => place.form,
            _ if place.wanted == Wanted::Path => return None,
            word => match &self.choices(&place, line)[..] {
                [only] => only.get(word.len()..)?.trim_end().to_owned(),
                _ => return None,
            },
        };
        (!hint.is_empty()).then_some(hint)
    }

    fn place(&self, line: &str) -> Place {
        let Some(request) = line.trim_start().strip_prefix(':') else {
            return self.place_in_statement(line);
        };
        let Some((name, argument)) = request.split_once(char::is_whitespace) else {
            let start = line.len() - request.len() - 1;
            return Place { start, wanted: Wanted::Command, form: String::new() };
        };
        let kind =
            Command::named(name.trim_end_matches('!')).map_or(Argument::None, |it| it.argument);
        let wanted = match kind {
            Argument::Topic => Wanted::Topic,
            Argument::Code => Wanted::Code,
            Argument::Switch => Wanted::OneOf(&["on", "off"]),
            Argument::Input | Argument::Output(_) => Wanted::Path,
            Argument::None | Argument::Count | Argument::Second => Wanted::Nothing,
        };
        let argument = argument.trim_start().trim_start_matches(['"', '\'']);
        Place { start: line.len() - argument.len(), wanted, form: kind.form().to_owned() }
    }

    fn choices(&self, place: &Place, line: &str) -> Vec<String> {
        let word = &line[place.start..];
        let mut choices = match place.wanted {
            Wanted::Path => return paths::starting_with(word),
            Wanted::Nothing => Vec::new(),
            Wanted::OneOf(words) => plain(words.iter().copied()),
            Wanted::Command => COMMANDS.iter().map(|it| format!(":{} ", it.name)).collect(),
            Wanted::Topic => topic_names(&self.state),
            Wanted::Code if word.starts_with("rbc:") => plain(Page::all().map(|page| page.code)),
            Wanted::Code => plain(Page::all().map(|page| page.code.trim_start_matches("rbc::"))),
            Wanted::Variable => self.variables(&line[..place.start]),
            Wanted::Tank => spaced(self.tanks()),
            Wanted::Player => spaced(self.players()),
            Wanted::Move => spaced(Move::ALL.map(Move::name)),
            Wanted::Action => {
                ACTIONS.map(|it| if it == "TURN" { format!("{it} ") } else { it.to_owned() }).into()
            }
            Wanted::Statement => {
                let keywords = spaced(KEYWORDS.map(|(keyword, _)| keyword));
                let functions = if word.is_empty() { Vec::new() } else { self.functions() };
                [spaced(self.tanks()), spaced(self.players()), keywords, functions].concat()
            }
            Wanted::Value(more) => {
                let words = OPERATOR_WORDS.into_iter().chain(more.iter().copied());
                let words = plain(words.chain(Move::ALL.map(Move::name)));
                [plain(self.tanks()), self.players(), self.functions(), words].concat()
            }
            Wanted::Subject => [plain(self.tanks()), self.players()].concat(),
        };
        choices.retain(|it| it.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word)));
        // Names are case-sensitive, so one that fits as typed wins over any that would be recased.
        if choices.iter().any(|it| it.trim_end() == word) {
            choices.retain(|it| it.starts_with(word));
        }
        choices.sort_unstable();
        choices.dedup();
        choices
    }

    /// The living tanks, unless a tournament is open.
    fn tanks(&self) -> impl Iterator<Item = &str> {
        let cases = &self.state.cases;
        let battle = cases.battle().filter(|_| cases.open_game() != Some(Game::Tournament));
        battle.into_iter().flat_map(|it| it.engine.living().map(|(id, _)| it.name(id)))
    }

    fn players(&self) -> Vec<String> {
        let cases = &self.state.cases;
        let (Some(Game::Tournament), Some(open)) = (cases.open_game(), cases.tournament()) else {
            return Vec::new();
        };
        open.outcome().standings().take(MOST_PLAYERS).map(|standing| standing.player()).collect()
    }

    fn functions(&self) -> Vec<String> {
        let call = |name: &str, is_bare| format!("{name}({}", if is_bare { ")" } else { "" });
        let own = self.state.environment.functions();
        (BUILTINS.iter().map(|it| call(it.name(), it.usage.ends_with("()"))))
            .chain(own.map(|it| call(&it.name, it.parameters.is_empty())))
            .collect()
    }

    /// Those of the top level, and any that the unfinished block or this line has mentioned.
    fn variables(&self, line: &str) -> Vec<String> {
        let mentioned = self.pending.lines().chain([line]).flat_map(tokens);
        let mentioned =
            mentioned.filter(|it| it.kind == TokenKind::Variable).map(|it| it.text.into());
        self.state.environment.variables().map(|it| format!("${}", it.0)).chain(mentioned).collect()
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}

fn plain<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

fn spaced(words: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    words.into_iter().map(|word| format!("{} ", word.as_ref())).collect()
}
