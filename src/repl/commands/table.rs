//! Every command, for parsing, help and completion alike.

use std::fmt;

/// A command of the prompt. It displays as its usage, such as `:undo [N]`.
pub(in crate::repl) struct Command {
    pub(super) id: CommandId,
    pub(in crate::repl) name: &'static str,
    pub(in crate::repl) argument: Argument,
    pub(super) summary: &'static str,
}

#[derive(Clone, Copy)]
pub(super) enum CommandId {
    Help,
    Explain,
    Fight,
    Board,
    Status,
    Undo,
    Rewind,
    List,
    Save,
    Load,
    Trace,
    Replay,
    Reset,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::repl) enum Argument {
    None,
    Topic,
    Code,
    Bot,
    Switch,
    Count,
    Second,
    /// A file to read.
    Input,
    /// A file to write, and what the usage calls it.
    Output(&'static str),
}

pub(in crate::repl) static COMMANDS: [Command; 14] = [
    row(CommandId::Help, "help", Argument::Topic, "a start, or one statement, function or command"),
    row(CommandId::Explain, "explain", Argument::Code, "more about an error, by default the last"),
    row(
        CommandId::Fight,
        "fight",
        Argument::Bot,
        "start a duel against a bot, by its name or file",
    ),
    row(CommandId::Board, "board", Argument::Switch, "draw the field now, or after each change"),
    row(CommandId::Status, "status", Argument::None, "tanks and shots, standings, and variables"),
    row(CommandId::Undo, "undo", Argument::Count, "take back the last entry, or the last N"),
    row(CommandId::Rewind, "rewind", Argument::Second, "go back to before the orders of second T"),
    row(CommandId::List, "list", Argument::None, "the statements in force"),
    row(CommandId::Save, "save", Argument::Output("FILE"), "write the statements as a script"),
    row(CommandId::Load, "load", Argument::Input, "run a file here, as one entry"),
    row(CommandId::Trace, "trace", Argument::None, "the events of this or the last battle"),
    row(
        CommandId::Replay,
        "replay",
        Argument::Output("PAGE.html"),
        "write the battle as a web page",
    ),
    row(CommandId::Reset, "reset", Argument::None, "forget every entry and start afresh"),
    row(CommandId::Quit, "quit", Argument::None, "close an open case and leave, as Ctrl-D does"),
];

const fn row(
    id: CommandId,
    name: &'static str,
    argument: Argument,
    summary: &'static str,
) -> Command {
    Command { id, name, argument, summary }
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
            Self::Bot => "[BOT]",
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
