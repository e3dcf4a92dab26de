//! Help while a line is typed: completion, hints and colour, all from the grammar's own tokens.

mod command;
mod context;
mod highlight;
#[cfg(test)]
mod tests;

use command::opening_in;
pub(super) use context::Assistant;
use highlight::highlighted;

use crate::editor::ide::completion::{Wanted, choices};
use crate::syntax::Awaiting;

const INDENT: &str = "  ";

/// What may replace the text from `start` to the cursor.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Completion {
    pub(crate) start: usize,
    /// Each with what must follow it, such as a blank or `(`.
    pub(crate) choices: Vec<String>,
}

impl Assistant {
    /// What Tab does after this text. Where no word fits it separates fields, as it does in a file.
    pub(super) fn complete(&self, before: &str) -> Completion {
        let insert =
            |text: &str| Completion { start: before.len(), choices: vec![text.to_owned()] };
        let line = last_line(before);
        match self.awaiting() {
            Awaiting::EndOfMessage => return insert("\t"),
            Awaiting::EndOfBlock | Awaiting::ClosingBracket if line.trim().is_empty() => {
                return insert(INDENT);
            }
            _ => {}
        }
        let opening = opening_in(self, line);
        let choices = choices(self, &opening, line);
        let ends_field = opening.wanted != Wanted::Path && opening.start < line.len();
        if choices.is_empty() && ends_field && !line.trim_start().starts_with(':') {
            return insert(" ");
        }
        Completion { start: before.len() - line.len() + opening.start, choices }
    }

    /// The rest of the one word that fits, or else the form of what comes next.
    pub(super) fn hint(&self, text: &str) -> Option<String> {
        let line = last_line(text);
        if self.awaiting() == Awaiting::EndOfMessage || line.trim().is_empty() {
            return None;
        }
        let opening = opening_in(self, line);
        let hint = match &line[opening.start..] {
            "" => opening.form,
            _ if opening.wanted == Wanted::Path => return None,
            word => match &choices(self, &opening, line)[..] {
                [only] if !only.starts_with('"') => only.get(word.len()..)?.trim_end().to_owned(),
                _ => return None,
            },
        };
        (!hint.is_empty()).then_some(hint)
    }

    pub(super) fn highlight(&self, text: &str) -> String {
        if self.awaiting() == Awaiting::EndOfMessage {
            return text.to_owned();
        }
        text.split('\n').map(|line| highlighted(self, line)).collect::<Vec<_>>().join("\n")
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}
