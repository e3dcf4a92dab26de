//! Every command, for running, help and completion alike.

use std::fmt;

use super::{Answer, Request};
use crate::repl::Repl;

/// It displays as its usage, such as `:undo [N]`.
pub(in crate::repl) struct Command {
    pub(in crate::repl) name: &'static str,
    pub(in crate::repl) argument: Argument,
    pub(super) summary: &'static str,
    /// `None` ends the conversation.
    pub(super) run: Option<Run>,
}

type Run = fn(&mut Repl, &Request) -> Answer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::repl) enum Argument {
    None,
    Topic,
    Code,
    Switch,
    Count,
    Second,
    /// A file to read.
    Input,
    /// A file to write, and what the usage calls it.
    Output(&'static str),
}

pub(in crate::repl) static COMMANDS: [Command; 13] = [
    command("help", Argument::Topic, "a start, or one statement, function or command", Repl::help),
    command("explain", Argument::Code, "more about an error, by default the last", Repl::explain),
    command("board", Argument::Switch, "draw the field now, or after each change", Repl::draw),
    command("status", Argument::None, "tanks and shots, standings, and variables", Repl::status),
    command("undo", Argument::Count, "take back the last entry, or the last N", Repl::undo),
    command("rewind", Argument::Second, "go back to before the orders of second T", Repl::rewind),
    command("list", Argument::None, "the statements in force", Repl::list),
    command("save", Argument::Output("FILE"), "write the statements as a script", Repl::save),
    command("load", Argument::Input, "run a file here, as one entry", Repl::load_named),
    command("trace", Argument::None, "the events of this or the last battle", Repl::trace),
    command(
        "replay",
        Argument::Output("PAGE.html"),
        "write the battle as a web page",
        Repl::replay,
    ),
    command("reset", Argument::None, "forget every entry and start afresh", Repl::reset),
    Command {
        name: "quit",
        argument: Argument::None,
        summary: "close an open case and leave, as Ctrl-D does",
        run: None,
    },
];

const fn command(
    name: &'static str,
    argument: Argument,
    summary: &'static str,
    run: Run,
) -> Command {
    Command { name, argument, summary, run: Some(run) }
}

impl Command {
    /// Takes the name in any letter case, and the short names that other programs have taught.
    pub(in crate::repl) fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_ascii_lowercase();
        let name = match name.as_str() {
            "q" | "exit" => "quit",
            "h" | "?" => "help",
            other => other,
        };
        COMMANDS.iter().find(|command| command.name == name)
    }
}

impl Argument {
    pub(in crate::repl) fn form(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Topic => "[TOPIC]",
            Self::Code => "[CODE]",
            Self::Switch => "[on|off]",
            Self::Count => "[N]",
            Self::Second => "T",
            Self::Input => "FILE",
            Self::Output(form) => form,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!(":{} {}", self.name, self.argument.form()).trim_end())
    }
}
