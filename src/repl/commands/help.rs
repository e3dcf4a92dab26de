//! `:help` and `:explain`.

use super::request::{CommandError, Request};
use super::table::{COMMANDS, Command};
use super::topics::{OPERATORS, OVERVIEW, WORDS, Word};
use crate::builtins::Builtin;
use crate::diagnostic::{Page, closest, quoted};
use crate::interpreter::Interpreter;
use crate::repl::state::Repl;
use crate::syntax::forms::Form;

const LISTS: [&str; 5] = ["statements", "functions", "variables", "operators", "commands"];

pub(super) fn help(repl: &mut Repl, request: &Request) -> Result<(), CommandError> {
    let (topic, state) = (request.argument.trim_end_matches("()"), repl.timeline.state());
    let text = list(topic, state).or_else(|| about(topic, state)).ok_or_else(|| {
        let names = topic_names(state);
        let help = closest(topic, names.iter().map(String::as_str)).map_or_else(
            || "`:help` alone names the topics".to_owned(),
            |name| format!("did you mean `:help {name}`?"),
        );
        CommandError::new(format!("there is no help on {}", quoted(topic)), help)
    })?;
    Ok(repl.screen.lines(&text)?)
}

pub(super) fn explain(repl: &mut Repl, request: &Request) -> Result<(), CommandError> {
    let code = match (request.argument.as_str(), repl.latest_code) {
        ("", Some(code)) => code.as_str(),
        ("", None) => {
            let help = "name a code, as in `:explain unknown_tank`";
            return Err(CommandError::new("there has been no error or warning to explain", help));
        }
        (code, _) => code,
    };
    let page = Page::find(code).map_err(|help| {
        CommandError::new(format!("no diagnostic has the code {}", quoted(code)), help)
    })?;
    Ok(repl.screen.lines(&page.to_string())?)
}

/// Every topic that `:help` knows.
pub(in crate::repl) fn topic_names(state: &Interpreter) -> Vec<String> {
    let names = (LISTS.into_iter().chain(WORDS.iter().map(|word| word.name)))
        .chain(COMMANDS.iter().map(|command| command.name))
        .chain(state.machine.functions().map(|function| &*function.name));
    (names.map(str::to_owned))
        .chain(Builtin::ALL.iter().map(|builtin| builtin.name().to_owned()))
        .chain(state.machine.variables().map(|(name, _)| format!("${name}")))
        .collect()
}

fn list(topic: &str, state: &Interpreter) -> Option<String> {
    let row = |name: &str, width: usize, text: &str| format!("  {name:width$}  {text}\n");
    let rows: Vec<_> = match topic.to_ascii_lowercase().as_str() {
        "" => return Some(OVERVIEW.to_owned()),
        "operators" => return Some(OPERATORS.to_owned()),
        "statements" => WORDS.iter().map(|it| row(it.name, 10, it.summary)).collect(),
        "commands" => COMMANDS.iter().map(|it| row(&it.to_string(), 17, it.summary)).collect(),
        "functions" => (Builtin::ALL.iter().map(|it| row(it.usage(), 21, it.summary())))
            .chain(state.machine.functions().map(|it| row(&it.signature(), 21, "your own")))
            .collect(),
        "variables" => (about("LET", state).into_iter())
            .chain(state.machine.variables().filter_map(|it| about(&format!("${}", it.0), state)))
            .collect(),
        _ => return None,
    };
    Some(rows.concat())
}

fn about(topic: &str, Interpreter { machine, .. }: &Interpreter) -> Option<String> {
    if let Some(wanted) = topic.strip_prefix('$') {
        let (_, value) = machine.variables().find(|(name, _)| *name == wanted)?;
        return Some(format!("{topic} = {}\n", value.preview()));
    }
    if let Some(function) = machine.functions().find(|function| *function.name == *topic) {
        let line = &function.span.line;
        let (signature, file) = (function.signature(), &line.file.name);
        return Some(format!("{signature}\n  defined at {file}:{}\n", line.number));
    }
    if let Some(word) = WORDS.iter().find(|word| word.name.eq_ignore_ascii_case(topic)) {
        return Some(about_word(word));
    }
    if let Some(builtin) = Builtin::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(topic)) {
        return Some(format!("{}\n  {}\n", builtin.usage(), builtin.summary()));
    }
    let command = Command::named(topic.trim_start_matches(':'))?;
    Some(format!("{command}\n  {}\n", command.summary))
}

fn about_word(Word { name, summary, example }: &Word) -> String {
    let form = match Form::named(name) {
        Some(form) => form.to_string(),
        None if *name == "TURN" => "[time] tank TURN angle".to_owned(),
        None => format!("[time] tank {name}"),
    };
    format!("{form}\n  {summary}\nfor example\n  {}\n", example.replace('\n', "\n  "))
}
