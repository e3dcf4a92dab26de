//! A typed command, and the ways in which it can fail.

use std::io;
use std::path::{Path, PathBuf};

use super::table::{Argument, Command};
use crate::diagnostic::{Failure, closest, io_reason, quoted};
use crate::language::tr;
use crate::repl::files::{Product, WrittenFiles, path_from};
use crate::repl::state::Repl;
use crate::source::FileSet;
use crate::syntax::Awaiting;

pub(in crate::repl) struct Request {
    name: String,
    pub(super) has_colon: bool,
    /// A `!` follows the name.
    is_forced: bool,
    pub(super) argument: String,
}

/// Why a command did nothing.
pub(super) enum CommandError {
    Refused {
        message: String,
        help: Option<String>,
    },
    /// The command's errors are on the screen already.
    Shown,
    Output(io::Error),
}

impl Request {
    /// `None` if the line is meant for the script. In a message every line is text.
    pub(in crate::repl) fn of(line: &[u8], repl: &Repl) -> Option<Self> {
        let is_text = repl.timeline.awaiting() == Awaiting::EndOfMessage;
        let line = str::from_utf8(line).ok().filter(|_| !is_text)?.trim();
        let after_colon = line.strip_prefix([':', '：']).map(str::trim_start);
        let words = after_colon.unwrap_or(line);
        let (name, argument) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
        let request = Self {
            name: name.strip_suffix('!').unwrap_or(name).to_owned(),
            has_colon: after_colon.is_some(),
            is_forced: name.ends_with('!'),
            argument: argument.trim().to_owned(),
        };
        (request.has_colon || request.needs_no_colon(line, repl)).then_some(request)
    }

    /// Whether the line is neither a statement, nor likely to be a mistake in one.
    fn needs_no_colon(&self, line: &str, Repl { timeline, source, debugger, .. }: &Repl) -> bool {
        // A tank may have a command's name, and be compared in an expression.
        if debugger.is_some() {
            let is_operator = |word: &str| {
                word.starts_with(['=', '!', '<', '>', '+', '*', '['])
                    || word.eq_ignore_ascii_case("IN")
            };
            return Command::named(&self.name).is_some()
                && !self.argument.split_whitespace().next().is_some_and(is_operator);
        }
        if ["help", "quit", "exit", "?", "？", "帮助", "退出", "撤销", "对决", "状态"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(line))
        {
            return true;
        }
        let most_words = |command: &Command| usize::from(command.argument != Argument::None);
        let words = self.argument.split_whitespace().count();
        let is_quoted = self.argument.starts_with(['"', '\'']);
        let command = Command::available(false).find(|command| command.is_called(&self.name));
        command.is_some_and(|command| (if is_quoted { 1 } else { words }) <= most_words(command))
            && timeline.awaiting() == Awaiting::Nothing
            && timeline.open_battle().is_none_or(|battle| battle.find(&self.name).is_none())
            && !timeline.session().parses(source, line.as_bytes())
    }

    pub(super) fn command(&self, is_debugging: bool) -> Result<&'static Command, CommandError> {
        let command = Command::named(&self.name).ok_or_else(|| {
            let names = || Command::available(is_debugging).map(|command| command.name);
            let begun = || {
                names().find(|candidate| !self.name.is_empty() && candidate.starts_with(&self.name))
            };
            let help = closest(&self.name, names()).or_else(begun).map_or_else(
                || tr!("`:help` lists the commands").to_owned(),
                |name| tr!("did you mean {name}?", name = format!("`:{name}`")),
            );
            CommandError::new(
                tr!("{word} is not a command", word = quoted(&format!(":{}", self.name))),
                help,
            )
        })?;
        let name = command.name;
        if !command.works(is_debugging) {
            return Err(if is_debugging {
                let message = tr!("`:{name}` does not work in the debugger", name);
                CommandError::new(
                    message,
                    tr!("`:back` goes back, and `:quit` leaves the debugger"),
                )
            } else {
                let message = tr!("`:{name}` works only in the debugger", name);
                CommandError::new(message, tr!("start it with `:debug FILE`"))
            });
        }
        let mistake = match (command.argument, self.argument.is_empty()) {
            (Argument::None, false) => tr!("`:{name}` takes no argument", name),
            (Argument::Second | Argument::Input | Argument::Output(_), true) => {
                tr!("`:{name}` needs an argument", name)
            }
            (Argument::Output(_), _) => return Ok(command),
            _ if self.is_forced => tr!("`:{name}` takes no `!`", name),
            _ => return Ok(command),
        };
        Err(CommandError::new(mistake, tr!("write {text}", text = format!("`{command}`"))))
    }

    /// Writes the file that the request names, unless it is one of `inputs`.
    pub(super) fn write_file(
        &self,
        files: &mut WrittenFiles,
        product: Product,
        contents: &str,
        inputs: &FileSet,
    ) -> Result<PathBuf, CommandError> {
        let Self { name, argument, .. } = self;
        let path = path_from(argument);
        if !self.is_forced
            && !inputs.overlaps(&files.storage.file_at(&path))
            && let Some(objection) = files.objection_to_replacing(&path, product)
        {
            let help = tr!(
                "choose another name, or overwrite it with `:{name}! {argument}`",
                name,
                argument
            );
            return Err(CommandError::new(objection, help));
        }
        let written = files.write(&path, product, contents.as_bytes(), inputs);
        written.map_err(|error| CommandError::unwritable(&path, &error)).map(|()| path)
    }
}

impl CommandError {
    pub(super) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Refused { message: message.into(), help: Some(help.into()) }
    }

    pub(super) fn plain(message: impl Into<String>) -> Self {
        Self::Refused { message: message.into(), help: None }
    }

    pub(super) fn no_battle() -> Self {
        Self::new(
            tr!("there is no battle yet"),
            tr!("a battle starts with its first tank, such as `A 0 0 90`"),
        )
    }

    pub(super) fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::plain(Failure::unreadable(path, error).to_string())
    }

    pub(super) fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::plain(Failure::unwritable(path, error).to_string())
    }

    #[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
    pub(super) fn replay(error: io::Error) -> Self {
        Self::new(
            tr!("cannot run the entries again: {reason}", reason = io_reason(&error)),
            tr!("nothing has changed, and `:save FILE` writes them as a script"),
        )
    }
}

impl From<Failure> for CommandError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Trouble { message, help } => Self::Refused { message, help },
            Failure::ClosedPipe => Self::Output(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Nor may a block be open.
pub(super) fn require_no_counted_case(repl: &Repl) -> Result<(), CommandError> {
    require_no_block(repl)?;
    if repl.timeline.is_in_counted_case() {
        return Err(CommandError::new(
            tr!("a case with a header is still open"),
            tr!("type the lines that its header promises, or remove it with `:undo`"),
        ));
    }
    Ok(())
}

pub(super) fn require_no_block(repl: &Repl) -> Result<(), CommandError> {
    let (message, help) = match repl.timeline.awaiting() {
        Awaiting::Nothing => return Ok(()),
        Awaiting::ClosingBracket => {
            (tr!("a bracket is still open"), tr!("close it, or cancel the entry with Ctrl-C"))
        }
        _ => (tr!("a block is still open"), tr!("close it with `}`, or cancel it with Ctrl-C")),
    };
    Err(CommandError::new(message, help))
}
