//! What may stand at the end of a line at the prompt, which may be a command.

use super::context::Assistant;
use crate::diagnostic::Page;
use crate::editor::ide::completion::{Opening, Wanted, opening_at_end};
use crate::language::Language;
use crate::repl::commands::{Argument, Command, topic_names};

pub(super) fn opening_in(assistant: &Assistant, line: &str) -> Opening {
    let Some(request) = line.trim_start().strip_prefix(':') else {
        return opening_at_end(assistant, line);
    };
    let Some((name, argument)) = request.split_once(char::is_whitespace) else {
        let commands = Command::available(assistant.paused.is_some());
        let wanted = Wanted::OneOf(commands.map(|command| format!(":{} ", command.name)).collect());
        return Opening { start: line.len() - request.len() - 1, wanted, form: String::new() };
    };
    let argument = argument.trim_start().trim_start_matches(['"', '\'']);
    let kind = Command::named(name.trim_end_matches('!'))
        .map_or(Argument::None, |command| command.argument);
    let wanted = match kind {
        Argument::Topic => Wanted::OneOf(topic_names(assistant.state())),
        Argument::Code => {
            let unwritten = if argument.starts_with("rbc:") { "" } else { "rbc::" };
            Wanted::OneOf(
                Page::all().map(|page| page.code.trim_start_matches(unwritten).into()).collect(),
            )
        }
        Argument::Bot => Wanted::Bot { is_field: false },
        Argument::Language => Wanted::one_of(&Language::ALL.map(Language::code)),
        Argument::Switch => Wanted::one_of(&["on", "off"]),
        Argument::Input | Argument::Output(_) => Wanted::Path,
        Argument::None | Argument::Count | Argument::Second | Argument::Place => Wanted::Nothing,
    };
    Opening { start: line.len() - argument.len(), wanted, form: kind.form().to_owned() }
}
