//! The commands of the REPL itself, which begin with a colon.

mod battle;
mod debug;
mod fight;
mod help;
mod request;
mod script;
mod status;
mod table;
mod topics;
mod undo;

use std::io;

pub(super) use battle::packed_scene;
pub(super) use help::topic_names;
use request::CommandError;
pub(super) use request::Request;
use table::CommandId;
pub(super) use table::{Argument, Command};

use super::state::Repl;
use crate::language::tr;

/// How a command or a line of input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InputResult {
    Done,
    Failed,
    Quit,
}

pub(super) fn run(repl: &mut Repl, request: &Request) -> io::Result<InputResult> {
    let result = match request.command(repl.debugger.is_some()).map(|command| command.id) {
        Ok(CommandId::Help) => help::help(repl, request),
        Ok(CommandId::Explain) => help::explain(repl, request),
        Ok(CommandId::Fight) => fight::fight(repl, request),
        Ok(CommandId::Board) => battle::board(repl, request),
        Ok(CommandId::Status) => status::status(repl),
        Ok(CommandId::Undo) => undo::undo(repl, request),
        Ok(CommandId::Rewind) => undo::rewind(repl, request),
        Ok(CommandId::List) => script::list(repl),
        Ok(CommandId::Save) => script::save(repl, request),
        Ok(CommandId::Load) => script::load(repl, request),
        Ok(CommandId::Trace) => battle::trace(repl),
        Ok(CommandId::Replay) => battle::replay(repl, request),
        Ok(CommandId::Reset) => undo::reset(repl, request),
        Ok(CommandId::Lang) => help::switch_language(repl, request),
        Ok(CommandId::Debug) => debug::start(repl, request),
        Ok(CommandId::Step) => debug::step(repl, &request.argument),
        Ok(CommandId::Next) => debug::next(repl, &request.argument),
        Ok(CommandId::Back) => debug::back(repl, &request.argument),
        Ok(CommandId::Continue) => debug::proceed(repl),
        Ok(CommandId::Break) => debug::set_breakpoint(repl, &request.argument),
        Ok(CommandId::Where) => debug::show_calls(repl),
        Ok(CommandId::Quit) => return quit(repl),
        Err(failure) => Err(failure),
    };
    conclude(repl, result)
}

/// Takes a line that is no command: an expression, or Enter alone.
pub(super) fn enter_in_debugger(repl: &mut Repl, line: &[u8]) -> io::Result<InputResult> {
    let result = if line.trim_ascii().is_empty() {
        debug::step(repl, "")
    } else {
        debug::show_value(repl, line)
    };
    conclude(repl, result)
}

/// Leaves the debugger, or else the prompt.
pub(super) fn quit(repl: &mut Repl) -> io::Result<InputResult> {
    if repl.debugger.take().is_none() || repl.ends_with_debugger {
        return Ok(InputResult::Quit);
    }
    repl.screen.note(tr!("you have left the debugger")).map(|()| InputResult::Done)
}

fn conclude(repl: &mut Repl, result: Result<(), CommandError>) -> io::Result<InputResult> {
    match result {
        Ok(()) => Ok(InputResult::Done),
        Err(CommandError::Shown) => Ok(InputResult::Failed),
        Err(CommandError::Output(error)) => Err(error),
        Err(CommandError::Refused { message, help }) => {
            repl.screen.error(&message, help.as_deref()).map(|()| InputResult::Failed)
        }
    }
}
