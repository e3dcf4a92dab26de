//! The commands of the REPL itself, which begin with a colon.

mod battle;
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
pub(super) use table::{Argument, COMMANDS, Command};

use super::state::Repl;

/// How a command or a line of input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InputResult {
    Done,
    Failed,
    Quit,
}

pub(super) fn run(repl: &mut Repl, request: &Request) -> io::Result<InputResult> {
    let result = match request.command().map(|command| command.id) {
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
        Ok(CommandId::Quit) => return Ok(InputResult::Quit),
        Err(failure) => Err(failure),
    };
    match result {
        Ok(()) => Ok(InputResult::Done),
        Err(CommandError::Shown) => Ok(InputResult::Failed),
        Err(CommandError::Output(error)) => Err(error),
        Err(CommandError::Refused { message, help }) => {
            repl.screen.error(&message, help.as_deref()).map(|()| InputResult::Failed)
        }
    }
}
