//! A typed command, and the checks that several commands make before they run.

use std::path::PathBuf;

use super::{Argument, Command};
use crate::diagnostic::{Failure, closest, quoted};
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

/// The error says why the command did nothing.
pub(super) type CommandResult = Result<(), Failure>;

impl Request {
    /// `None` if the line is meant for the script. In a message every line is text.
    pub(in crate::repl) fn of(line: &[u8], repl: &Repl) -> Option<Self> {
        let is_text = repl.timeline.awaiting() == Awaiting::EndOfMessage;
        let line = str::from_utf8(line).ok().filter(|_| !is_text)?.trim();
        let line = if line.is_empty() && repl.debugger.is_some() { ":step" } else { line };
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
        // These words also work inside a block, where a newcomer may be stuck.
        let words_for_anywhere =
            ["help", "quit", "exit", "?", "？", "帮助", "退出", "撤销", "对决", "状态"];
        if words_for_anywhere.iter().any(|word| word.eq_ignore_ascii_case(line)) {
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

    pub(super) fn command(&self, is_debugging: bool) -> Result<&'static Command, Failure> {
        let names = || Command::available(is_debugging).map(|command| command.name);
        let Some(command) = Command::named(&self.name) else {
            let begun = names().find(|name| !self.name.is_empty() && name.starts_with(&self.name));
            let help = match closest(&self.name, names()).or(begun) {
                Some(name) => tr!("did you mean {name}?", name = format!("`:{name}`")),
                None => tr!("`:help` lists the commands").to_owned(),
            };
            let word = quoted(&format!(":{}", self.name));
            return Err(Failure::usage(tr!("{word} is not a command", word), help));
        };
        let name = command.name;
        if !names().any(|available| available == name) {
            return Err(if is_debugging {
                let message = tr!("`:{name}` does not work in the debugger", name);
                Failure::usage(message, tr!("`:back` goes back, and `:quit` leaves the debugger"))
            } else {
                let message = tr!("`:{name}` works only in the debugger", name);
                Failure::usage(message, tr!("start it with `:debug FILE`"))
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
        Err(Failure::usage(mistake, tr!("write {text}", text = format!("`{command}`"))))
    }

    /// The argument as a number of entries or steps, which is 1 if it is left out.
    pub(super) fn count(&self) -> Result<usize, Failure> {
        match self.argument.parse() {
            _ if self.argument.is_empty() => Ok(1),
            Ok(count @ 1..) => Ok(count),
            _ => Err(Failure::usage(
                tr!("{word} is not a valid count", word = quoted(&self.argument)),
                tr!("expected a whole number, 1 or more"),
            )),
        }
    }

    /// Writes the file that the request names, unless it is one of `inputs`.
    pub(super) fn write_file(
        &self,
        files: &mut WrittenFiles,
        product: Product,
        contents: &str,
        inputs: &FileSet,
    ) -> Result<PathBuf, Failure> {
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
            return Err(Failure::usage(objection, help));
        }
        let written = files.write(&path, product, contents.as_bytes(), inputs);
        written.map_err(|error| Failure::unwritable(&path, &error)).map(|()| path)
    }
}

pub(super) fn no_battle() -> Failure {
    Failure::usage(
        tr!("there is no battle yet"),
        tr!("a battle starts with its first tank, such as `A 0 0 90`"),
    )
}

/// Fails if a case with a header is open, or a block.
pub(super) fn require_no_counted_case(repl: &Repl) -> CommandResult {
    require_no_block(repl)?;
    if repl.timeline.is_in_counted_case() {
        return Err(Failure::usage(
            tr!("a case with a header is still open"),
            tr!("type the lines that its header promises, or remove it with `:undo`"),
        ));
    }
    Ok(())
}

pub(super) fn require_no_block(repl: &Repl) -> CommandResult {
    let (message, help) = match repl.timeline.awaiting() {
        Awaiting::Nothing => return Ok(()),
        Awaiting::ClosingBracket => {
            (tr!("a bracket is still open"), tr!("close it, or cancel the entry with Ctrl-C"))
        }
        _ => (tr!("a block is still open"), tr!("close it with `}`, or cancel it with Ctrl-C")),
    };
    Err(Failure::usage(message, help))
}
