//! The commands of the REPL itself, which begin with a colon.

mod battle;
mod files;
mod going_back;
mod help;
mod script;
mod status;
mod table;
mod topics;

use std::io;

pub(super) use files::{OwnFiles, path_from};
pub(super) use help::topic_names;
pub(super) use table::{Argument, COMMANDS, Command};

use super::timeline::Setback;
use super::{Flow, Repl};
use crate::diagnostic::{closest, io_reason, quoted};
use crate::syntax::Awaiting;

/// A line that is meant for the REPL rather than the script.
pub(super) struct Request {
    name: String,
    /// A `!` follows the name.
    insists: bool,
    argument: String,
}

/// Why a command did nothing.
#[derive(Debug)]
enum Refusal {
    Reason { message: String, help: Option<String> },
    Output(io::Error),
}

type Answer = Result<(), Refusal>;

impl Request {
    /// In a message every line is text.
    pub(super) fn of(line: &[u8], awaiting: Awaiting) -> Option<Self> {
        let line = str::from_utf8(line).ok().filter(|_| awaiting != Awaiting::EndOfMessage)?.trim();
        let is_bare = ["help", "quit", "exit"].iter().any(|word| word.eq_ignore_ascii_case(line));
        let line = if is_bare { line } else { line.strip_prefix([':', '：'])?.trim_start() };
        let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (name, insists) = name.strip_suffix('!').map_or((name, false), |name| (name, true));
        Some(Self { name: name.to_owned(), insists, argument: argument.trim().to_owned() })
    }

    fn command(&self) -> Result<&'static Command, Refusal> {
        let command = Command::named(&self.name).ok_or_else(|| {
            let names = || COMMANDS.iter().map(|command| command.name);
            let begun = || names().find(|it| !self.name.is_empty() && it.starts_with(&self.name));
            let help = closest(&self.name, names()).or_else(begun).map_or_else(
                || "`:help` lists the commands".to_owned(),
                |name| format!("did you mean `:{name}`?"),
            );
            Refusal::new(format!("{} is not a command", quoted(&format!(":{}", self.name))), help)
        })?;
        let mistake = match (command.argument, self.argument.is_empty()) {
            (Argument::None, false) => "takes nothing after it",
            (Argument::Second | Argument::Input | Argument::Output(_), true) => "is not complete",
            (Argument::Output(_), _) => return Ok(command),
            _ if self.insists => "takes no `!`",
            _ => return Ok(command),
        };
        Err(Refusal::new(format!("`:{}` {mistake}", command.name), format!("write `{command}`")))
    }
}

impl Refusal {
    fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Reason { message: message.into(), help: Some(help.into()) }
    }

    fn plain(message: impl Into<String>) -> Self {
        Self::Reason { message: message.into(), help: None }
    }

    fn no_battle() -> Self {
        Self::new("there is no battle yet", "place a tank to open one, as in `A 0 0 90`")
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Setback> for Refusal {
    fn from(setback: Setback) -> Self {
        let reason = match setback {
            Setback::Stopped(error) => error.message().to_owned(),
            Setback::Report(error) => io_reason(&error),
        };
        Self::new(
            format!("cannot play the entries again: {reason}"),
            "nothing has changed, and `:save FILE` writes them as a script",
        )
    }
}

impl Repl {
    /// `None` if the command was refused.
    pub(super) fn obey(&mut self, request: &Request) -> io::Result<Option<Flow>> {
        let obeyed = request.command().and_then(|command| match command.run {
            Some(run) => run(self, request).map(|()| Flow::Stay),
            None => Ok(Flow::Quit),
        });
        match obeyed {
            Ok(flow) => Ok(Some(flow)),
            Err(Refusal::Output(error)) => Err(error),
            Err(Refusal::Reason { message, help }) => {
                self.screen.error(&message, help.as_deref()).map(|()| None)
            }
        }
    }

    fn require_no_block(&self) -> Answer {
        if self.session.awaiting() == Awaiting::Nothing {
            return Ok(());
        }
        Err(Refusal::new("a block is still open", "close it with `}`, or drop it with Ctrl-C"))
    }
}
