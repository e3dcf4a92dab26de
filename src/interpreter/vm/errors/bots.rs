//! Bots that pass their limits, and their functions in other places.

use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::interpreter::vm::budget::Budget;
use crate::syntax::Game;

#[cold]
pub(in crate::interpreter::vm) fn turn_too_long(
    span: &Span,
    game: Game,
    budget: &Budget,
) -> Diagnostic {
    let (turn, help) = match game {
        Game::Battle => ("second", "is a `WAIT 1` missing in a loop? Without it no time passes"),
        Game::Tournament => ("match", "is a `throw(move)` missing in a loop?"),
    };
    let limit = match budget.steps_left() {
        0 => format!("of {} loop rounds and calls", grouped(budget.max_steps)),
        _ => "on its work with large values and battles".to_owned(),
    };
    let message = format!("the bot passes the limit {limit} in one {turn}");
    Diagnostic::error(Code::StepLimit, span.clone(), message).with_help(help)
}

#[cold]
pub(crate) fn bot_too_large(span: &Span, limit: usize) -> Diagnostic {
    let message =
        format!("the bot's values and calls together pass its limit of {} MiB", limit >> 20);
    Diagnostic::error(Code::MemoryLimit, span.clone(), message)
        .with_help("look for a loop or a call that makes a value grow without end")
}

#[cold]
pub(crate) fn no_foes(span: &Span) -> Diagnostic {
    Diagnostic::error(Code::BotRule, span.clone(), "only a bot that drives a tank has foes")
        .with_help("in a script, `tanks()` gives the living tanks")
}

#[cold]
pub(crate) fn misplaced_throw(span: &Span, bot_game: Option<Game>) -> Diagnostic {
    let help = match bot_game {
        Some(_) => "here the bot drives a tank",
        None => {
            "a bot does not run alone: `rbc league tournament FILE stone --game 1` tells one series"
        }
    };
    Diagnostic::error(
        Code::BotRule,
        span.clone(),
        "only a bot in `rbc league tournament` can throw",
    )
    .with_help(help)
}
