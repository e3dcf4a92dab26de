//! Bots that pass their limits, and their functions in other places.

use super::limits::KEEP_LESS;
use crate::diagnostic::{Code, Diagnostic, Span, grouped};
use crate::interpreter::vm::budget::Budget;
use crate::language::tr;
use crate::syntax::Game;

#[cold]
pub(in crate::interpreter::vm) fn turn_too_long(
    span: &Span,
    game: Game,
    budget: &Budget,
) -> Diagnostic {
    let help = match game {
        Game::Battle => tr!("is a `WAIT 1` missing in a loop? Without it no time passes"),
        Game::Tournament => tr!("is a `throw(move)` missing in a loop?"),
    };
    let limit = grouped(budget.max_steps);
    let message = match (game, budget.steps_left()) {
        (Game::Battle, 0) => {
            tr!("the bot exceeds the limit of {limit} iterations and calls in one second", limit)
        }
        (Game::Tournament, 0) => {
            tr!("the bot exceeds the limit of {limit} iterations and calls in one match", limit)
        }
        (Game::Battle, _) => {
            tr!("the bot does too much work with large values and battles in one second").to_owned()
        }
        (Game::Tournament, _) => {
            tr!("the bot does too much work with large values in one match").to_owned()
        }
    };
    Diagnostic::error(Code::StepLimit, span.clone(), message).with_help(help)
}

#[cold]
pub(crate) fn bot_too_large(span: &Span, limit: usize) -> Diagnostic {
    let message = tr!("the bot exceeds its memory limit of {limit} MiB", limit = limit >> 20);
    Diagnostic::error(Code::MemoryLimit, span.clone(), message).with_help(KEEP_LESS)
}

#[cold]
pub(crate) fn no_foes(span: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::BotRule,
        span.clone(),
        tr!("`foes()` can only be used by a bot that drives a tank"),
    )
    .with_help(tr!("in a script, `tanks()` gives the living tanks"))
}

#[cold]
pub(crate) fn misplaced_throw(span: &Span, bot_game: Option<Game>) -> Diagnostic {
    let help = match bot_game {
        Some(_) => tr!("here the bot drives a tank"),
        None => {
            tr!(
                "a bot does not run alone: `rbc league tournament FILE stone --game 1` shows one series"
            )
        }
    };
    Diagnostic::error(
        Code::BotRule,
        span.clone(),
        tr!("only a bot in `rbc league tournament` can call `throw`"),
    )
    .with_help(help)
}
