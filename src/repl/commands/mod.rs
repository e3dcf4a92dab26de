//! The commands of the REPL itself, which begin with a colon. One table serves for running them, for
//! help and for completion.

mod battle;
mod debug;
mod fight;
mod help;
mod request;
mod script;
mod status;
mod topics;
mod undo;

use std::fmt;

pub(super) use battle::packed_scene;
pub(super) use debug::show_value;
pub(super) use help::topic_names;
use request::CommandResult;
pub(super) use request::Request;

use super::state::Repl;
use crate::language::{Prose, msg};

/// A command of the prompt. It displays as its usage, such as `:undo [N]`.
pub(super) struct Command {
    pub(super) name: &'static str,
    pub(super) argument: Argument,
    run: Handler,
    summary: Prose,
}

type Handler = fn(&mut Repl, &Request) -> CommandResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Argument {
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

/// The commands that work both at the prompt and in the debugger.
static GENERAL_COMMANDS: [Command; 9] = [
    row("help", Argument::Topic, help::help, msg!("show an overview, or help on one topic")),
    row(
        "explain",
        Argument::Code,
        help::explain,
        msg!("explain an error code, by default the last one"),
    ),
    row("board", Argument::Switch, battle::board, msg!("draw the field now, or after each change")),
    row(
        "status",
        Argument::None,
        status::status,
        msg!("show the tanks, shots, standings and variables"),
    ),
    row(
        "trace",
        Argument::None,
        battle::trace,
        msg!("list the events of the current or last battle"),
    ),
    row(
        "replay",
        Argument::Output("PAGE.html"),
        battle::replay,
        msg!("save the battle as a web page"),
    ),
    row(
        "debug",
        Argument::Input,
        debug::start,
        msg!("run a file step by step, forwards and backwards"),
    ),
    row(
        "lang",
        Argument::Language,
        help::switch_language,
        msg!("switch between English and Chinese"),
    ),
    row("quit", Argument::None, quit, msg!("close any open case and quit, like Ctrl-D")),
];

/// The commands that are about the entries, and so do not work in the debugger.
static ENTRY_COMMANDS: [Command; 7] = [
    row(
        "fight",
        Argument::Bot,
        fight::fight,
        msg!("start a duel against a bot, by its name or file"),
    ),
    row("undo", Argument::Count, undo::undo, msg!("undo the last entry, or the last N")),
    row("rewind", Argument::Second, undo::rewind, msg!("go back to before the orders of second T")),
    row("list", Argument::None, script::list, msg!("list the statements entered so far")),
    row("save", Argument::Output("FILE"), script::save, msg!("save the statements as a script")),
    row("load", Argument::Input, script::load, msg!("run a file here, as one entry")),
    row("reset", Argument::None, undo::reset, msg!("forget all entries and start again")),
];

static DEBUGGER_COMMANDS: [Command; 6] = [
    row(
        "step",
        Argument::Count,
        debug::step,
        msg!("run one statement, and go into calls and bots; Enter does that too"),
    ),
    row("next", Argument::Count, debug::next, msg!("run one statement, with all its calls")),
    row("back", Argument::Count, debug::back, msg!("go back one step, or N steps")),
    row(
        "continue",
        Argument::None,
        debug::proceed,
        msg!("run to a breakpoint, an error or the end"),
    ),
    row(
        "break",
        Argument::Place,
        debug::set_breakpoint,
        msg!("set a breakpoint; alone it lists them, and `off` removes them"),
    ),
    row(
        "where",
        Argument::None,
        debug::show_calls,
        msg!("show the running calls and the variables"),
    ),
];

const fn row(name: &'static str, argument: Argument, run: Handler, summary: Prose) -> Command {
    Command { name, argument, run, summary }
}

pub(super) fn run(repl: &mut Repl, request: &Request) -> CommandResult {
    let command = request.command(repl.debugger.is_some())?;
    (command.run)(repl, request)
}

fn quit(repl: &mut Repl, _: &Request) -> CommandResult {
    Ok(repl.quit()?)
}

impl Command {
    /// Takes the name in any letter case, and the short names that other programs have taught.
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_ascii_lowercase();
        let name = match name.as_str() {
            "q" | "exit" => "quit",
            "h" | "?" | "？" => "help",
            "s" => "step",
            "n" => "next",
            "c" => "continue",
            other => other,
        };
        Self::all().find(|command| command.is_called(name))
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        Self::available(false).chain(&DEBUGGER_COMMANDS)
    }

    /// The commands that work in the debugger, or else those that work outside it.
    pub(super) fn available(is_debugging: bool) -> impl Iterator<Item = &'static Self> {
        let own: &[Self] = if is_debugging { &DEBUGGER_COMMANDS } else { &ENTRY_COMMANDS };
        own.iter().chain(&GENERAL_COMMANDS)
    }

    /// Whether the word is the command's name in English or in Chinese.
    fn is_called(&self, word: &str) -> bool {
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
    pub(super) fn form(self) -> &'static str {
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
