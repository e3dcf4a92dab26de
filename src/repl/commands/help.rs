//! `:help` and `:explain`.

use unicode_width::UnicodeWidthStr;

use super::request::{CommandError, Request};
use super::table::{Argument, COMMANDS, Command};
use super::topics::{CONCEPTS, DUELS, FUNCTION_GROUPS, OPERATORS, OVERVIEW, STATEMENTS};
use crate::analysis::builtins::Builtin;
use crate::cases::BuiltInBot;
use crate::diagnostic::{Page, closest, listed, quoted};
use crate::editor::ide::WORDS;
use crate::interpreter::Interpreter;
use crate::repl::state::Repl;
use crate::syntax::Function;

const LISTS: [&str; 5] = ["statements", "functions", "variables", "operators", "commands"];
const SCREEN_WIDTH: usize = 80;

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
        .chain(CONCEPTS.iter().map(|concept| concept.names[0]))
        .chain(COMMANDS.iter().map(|command| command.name))
        .chain(state.machine.functions().map(|function| &*function.name));
    (names.map(str::to_owned))
        .chain(Builtin::ALL.iter().map(|builtin| builtin.name().to_owned()))
        .chain(state.machine.variables().map(|(name, _)| format!("${name}")))
        .collect()
}

fn list(topic: &str, state: &Interpreter) -> Option<String> {
    let rows: Vec<_> = match topic.to_ascii_lowercase().as_str() {
        "" => return Some(OVERVIEW.to_owned()),
        "operators" => return Some(OPERATORS.to_owned()),
        "statements" => return Some(STATEMENTS.to_owned()),
        "commands" => COMMANDS
            .iter()
            .map(|command| format!("  {command:17}  {}\n", command.summary))
            .collect(),
        "functions" => return Some(functions(state)),
        "variables" => (about("LET", state).into_iter())
            .chain(
                state
                    .machine
                    .variables()
                    .filter_map(|variable| about(&format!("${}", variable.0), state)),
            )
            .collect(),
        _ => return None,
    };
    Some(rows.concat())
}

fn functions(state: &Interpreter) -> String {
    let built_in = FUNCTION_GROUPS.map(|(heading, names)| {
        group(heading, names.split(' ').filter_map(Builtin::named).map(Builtin::usage))
    });
    let own = group("your own", state.machine.functions().map(Function::signature));
    built_in.concat() + &own + "`:help NAME` tells what one gives, as in `:help sort`.\n"
}

/// The items beside their heading, on as many lines as they need.
fn group(mut heading: &str, items: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut lines = Vec::<String>::new();
    for item in items {
        let item = format!("  {}", item.as_ref());
        match lines.last_mut().filter(|line| line.width() + item.width() <= SCREEN_WIDTH) {
            Some(line) => *line += &item,
            None => lines.push(format!("  {:11}{item}", std::mem::take(&mut heading))),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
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
        return Some(page(&word.form(), word.summary, word.example));
    }
    // One word may be more than one of these, as `crack` is.
    let is_topic = |name: &str| name.eq_ignore_ascii_case(topic);
    let builtin = Builtin::ALL.iter().find(|builtin| is_topic(builtin.name()));
    let concept = CONCEPTS.iter().find(|concept| concept.names.iter().copied().any(is_topic));
    let command = Command::named(topic.trim_start_matches(':'));
    let pages = [
        builtin.map(|builtin| format!("{}\n  {}\n", builtin.usage(), builtin.summary())),
        concept.map(|concept| page(concept.form, concept.summary, concept.example)),
        command.map(|command| format!("{command}\n  {}\n", command.summary)),
        command.filter(|command| command.argument == Argument::Bot).map(|_| {
            format!("{DUELS}From the weakest bot up: {}\n", listed(BuiltInBot::tank_names()))
        }),
    ];
    pages.into_iter().flatten().reduce(|text, more| text + &more)
}

fn page(form: &str, summary: &str, example: &str) -> String {
    format!("{form}\n  {summary}\nfor example\n  {}\n", example.replace('\n', "\n  "))
}
