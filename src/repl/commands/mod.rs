//! The commands of the REPL itself, which begin with a colon.

mod battle;
mod help;
mod request;
mod script;
mod status;
mod table;
mod topics;
mod undo;

use std::io;

pub(super) use help::topic_names;
use request::Failure;
pub(super) use request::Request;
use table::Action;
pub(super) use table::{Argument, COMMANDS, Command};

use super::state::Repl;

/// How a command or a line of input ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    Done,
    Failed,
    Quit,
}

pub(super) fn run(repl: &mut Repl, request: &Request) -> io::Result<Flow> {
    let result = match request.command().map(|command| command.action) {
        Ok(Action::Help) => help::help(repl, request),
        Ok(Action::Explain) => help::explain(repl, request),
        Ok(Action::Board) => battle::board(repl, request),
        Ok(Action::Status) => status::status(repl),
        Ok(Action::Undo) => undo::undo(repl, request),
        Ok(Action::Rewind) => undo::rewind(repl, request),
        Ok(Action::List) => script::list(repl),
        Ok(Action::Save) => script::save(repl, request),
        Ok(Action::Load) => script::load(repl, request),
        Ok(Action::Trace) => battle::trace(repl),
        Ok(Action::Replay) => battle::replay(repl, request),
        Ok(Action::Reset) => undo::reset(repl, request),
        Ok(Action::Quit) => return Ok(Flow::Quit),
        Err(failure) => Err(failure),
    };
    match result {
        Ok(()) => Ok(Flow::Done),
        Err(Failure::Output(error)) => Err(error),
        Err(Failure::Refused { message, help }) => {
            repl.screen.error(&message, help.as_deref()).map(|()| Flow::Failed)
        }
    }
}
