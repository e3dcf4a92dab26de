//! Help while a line is typed: completion, hints and colour, all from the grammar's own tokens.

mod choices;
mod fields;
mod highlight;
mod paths;
mod place;
#[cfg(test)]
mod tests;

use std::ops::Deref;
use std::rc::Rc;

use place::{Place, Wanted};

use super::commands::{Argument, Command};
use super::script::Line;
use super::timeline::Timeline;
use crate::interpreter::Interpreter;
use crate::runner::Session;
use crate::syntax::Awaiting;

const INDENT: &str = "  ";
/// How far back in an unfinished block its variables are looked for.
const RECENT_LINES: usize = 200;

/// Knows the state in which the next line will run.
pub(super) struct Assistant {
    state: SharedState,
    awaiting: Awaiting,
    /// The latest lines of the unfinished block, which may declare variables.
    pending: String,
}

/// The line editor must own its helper, and a copy of the state for each line would be slow.
struct SharedState(Rc<Session>);

impl Deref for SharedState {
    type Target = Interpreter;

    fn deref(&self) -> &Interpreter {
        &self.0.state().interpreter
    }
}

/// What may replace the text from `start` to the cursor.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Completion {
    pub(super) start: usize,
    /// Each with what must follow it, such as a blank or `(`.
    pub(super) choices: Vec<String>,
}

impl Assistant {
    /// It must be dropped before the timeline runs another line.
    pub(super) fn new(timeline: &Timeline) -> Self {
        let recent = timeline.draft().iter().rev().take(RECENT_LINES).rev();
        let pending = recent.map(Line::text).collect::<Vec<_>>().join("\n");
        Self {
            state: SharedState(timeline.session().clone()),
            awaiting: timeline.awaiting(),
            pending,
        }
    }

    /// What Tab does after this text. Where no word fits it separates fields, as it does in a file.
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
            Argument::Switch => Wanted::one_of(&["on", "off"]),
            Argument::Input | Argument::Output(_) => Wanted::Path,
            Argument::None | Argument::Count | Argument::Second => Wanted::Nothing,
        };
        let argument = argument.trim_start().trim_start_matches(['"', '\'']);
        Place { start: line.len() - argument.len(), wanted, form: kind.form().to_owned() }
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}
