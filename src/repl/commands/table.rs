//! Every command, for parsing, help and completion alike.

use std::fmt;

use crate::language::{Prose, msg};

/// A command of the prompt. It displays as its usage, such as `:undo [N]`.
pub(in crate::repl) struct Command {
    pub(super) id: CommandId,
    pub(in crate::repl) name: &'static str,
    pub(in crate::repl) argument: Argument,
    pub(super) summary: Prose,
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
    Lang,
    Quit,
    Debug,
    Step,
    Next,
    Back,
    Continue,
    Break,
    Where,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::repl) enum Argument {
    None,
    Topic,
    Code,
    Bot,
    Switch,
    Language,
    Count,
    Second,
    /// A line for a breakpoint.
    Place,
    /// A file to read.
    Input,
    /// A file to write, and what the usage calls it.
    Output(&'static str),
}

pub(in crate::repl) static COMMANDS: [Command; 22] = [
    row(CommandId::Help, "help", Argument::Topic, msg!("show an overview, or help on one topic")),
    row(
        CommandId::Explain,
        "explain",
        Argument::Code,
        msg!("explain an error code, by default the last one"),
    ),
    row(
        CommandId::Fight,
        "fight",
        Argument::Bot,
        msg!("start a duel against a bot, by its name or file"),
    ),
    row(
        CommandId::Board,
        "board",
        Argument::Switch,
        msg!("draw the field now, or after each change"),
    ),
    row(
        CommandId::Status,
        "status",
        Argument::None,
        msg!("show the tanks, shots, standings and variables"),
    ),
    row(CommandId::Undo, "undo", Argument::Count, msg!("undo the last entry, or the last N")),
    row(
        CommandId::Rewind,
        "rewind",
        Argument::Second,
        msg!("go back to before the orders of second T"),
    ),
    row(CommandId::List, "list", Argument::None, msg!("list the statements entered so far")),
    row(CommandId::Save, "save", Argument::Output("FILE"), msg!("save the statements as a script")),
    row(CommandId::Load, "load", Argument::Input, msg!("run a file here, as one entry")),
    row(
        CommandId::Trace,
        "trace",
        Argument::None,
        msg!("list the events of the current or last battle"),
    ),
    row(
        CommandId::Replay,
        "replay",
        Argument::Output("PAGE.html"),
        msg!("save the battle as a web page"),
    ),
    row(CommandId::Reset, "reset", Argument::None, msg!("forget all entries and start again")),
    row(CommandId::Lang, "lang", Argument::Language, msg!("switch between English and Chinese")),
    row(CommandId::Quit, "quit", Argument::None, msg!("close any open case and quit, like Ctrl-D")),
    row(
        CommandId::Debug,
        "debug",
        Argument::Input,
        msg!("run a file step by step, forwards and backwards"),
    ),
    row(
        CommandId::Step,
        "step",
        Argument::Count,
        msg!("run one statement, and go into calls and bots; Enter does that too"),
    ),
    row(CommandId::Next, "next", Argument::Count, msg!("run one statement, with all its calls")),
    row(CommandId::Back, "back", Argument::Count, msg!("go back one step, or N steps")),
    row(
        CommandId::Continue,
        "continue",
        Argument::None,
        msg!("run to a breakpoint, an error or the end"),
    ),
    row(
        CommandId::Break,
        "break",
        Argument::Place,
        msg!("set a breakpoint; alone it lists them, and `off` removes them"),
    ),
    row(
        CommandId::Where,
        "where",
        Argument::None,
        msg!("show the running calls and the variables"),
    ),
];

const fn row(id: CommandId, name: &'static str, argument: Argument, summary: Prose) -> Command {
    Command { id, name, argument, summary }
}

impl Command {
    /// Takes the name in any letter case, and the short names that other programs have taught.
    pub(in crate::repl) fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_ascii_lowercase();
        let name = match name.as_str() {
            "q" | "exit" => "quit",
            "h" | "?" | "？" => "help",
            "s" => "step",
            "n" => "next",
            "c" => "continue",
            other => other,
        };
        COMMANDS.iter().find(|command| command.is_called(name))
    }

    /// The commands that work in the debugger, or else those that work outside it.
    pub(in crate::repl) fn available(is_debugging: bool) -> impl Iterator<Item = &'static Self> {
        COMMANDS.iter().filter(move |command| command.works(is_debugging))
    }

    pub(super) fn works(&self, is_debugging: bool) -> bool {
        use CommandId as Id;
        match self.id {
            Id::Step | Id::Next | Id::Back | Id::Continue | Id::Break | Id::Where => is_debugging,
            Id::Fight | Id::Undo | Id::Rewind | Id::List | Id::Save | Id::Load | Id::Reset => {
                !is_debugging
            }
            Id::Help
            | Id::Explain
            | Id::Board
            | Id::Status
            | Id::Trace
            | Id::Replay
            | Id::Lang
            | Id::Quit
            | Id::Debug => true,
        }
    }

    /// Whether the word is the command's name in English or in Chinese.
    pub(super) fn is_called(&self, word: &str) -> bool {
        const CHINESE: [(&str, &str); 10] = [
            ("help", "帮助"),
            ("quit", "退出"),
            ("undo", "撤销"),
            ("fight", "对决"),
            ("status", "状态"),
            ("debug", "调试"),
            ("step", "单步"),
            ("back", "后退"),
            ("continue", "继续"),
            ("break", "断点"),
        ];
        self.name.eq_ignore_ascii_case(word) || CHINESE.contains(&(self.name, word))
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
            Self::Language => "[en|zh]",
            Self::Count => "[N]",
            Self::Second => "T",
            Self::Place => "[[FILE:]LINE [IF condition]|off]",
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
