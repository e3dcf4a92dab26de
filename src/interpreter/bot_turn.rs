//! What a bot does in one second or one match, and the rules that it is held to meanwhile.

use std::sync::Arc;

use crate::cases::Gun;
use crate::diagnostic::{Code, Diagnostic, Span, clipped};
use crate::language::{msg, tr};
use crate::solvers::battle::Action;

/// The most actions in a second.
const MAX_ACTIONS: usize = 16;
/// Further lines of a turn are dropped, since printing must not lose a game.
const MAX_PRINTED: usize = 50;
/// In characters.
const LONGEST_PRINTED: usize = 500;

#[derive(Clone, Debug)]
pub(crate) enum BotOutput {
    Order(Action),
    Print(Arc<str>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BotTurn {
    /// Each with the place in the bot's file that it came from.
    pub(crate) output: Vec<(BotOutput, Span)>,
    actions: usize,
    gun: Gun,
    printed: usize,
}

impl BotTurn {
    pub(crate) fn order(&mut self, action: Action, span: Span) -> Result<(), Diagnostic> {
        if action == Action::Shoot {
            self.gun.fire(msg!("a bot can shoot only once per second"), &span)?;
        }
        if self.actions == MAX_ACTIONS {
            let message = tr!(
                "a bot can give only {max_actions} actions per second",
                max_actions = MAX_ACTIONS
            );
            return Err(Diagnostic::error(Code::BotRule, span, message)
                .with_help(tr!("orders take no time; `WAIT 1` goes on to the next second")));
        }
        self.actions += 1;
        self.output.push((BotOutput::Order(action), span));
        Ok(())
    }

    pub(crate) fn print(&mut self, text: &str, span: &Span) {
        self.printed += 1;
        let text = match self.printed {
            ..=MAX_PRINTED => clipped(text, LONGEST_PRINTED),
            count if count == MAX_PRINTED + 1 => tr!("(more lines, which are not shown)").into(),
            _ => return,
        };
        self.output.push((BotOutput::Print(text.into()), span.clone()));
    }
}
