//! `:help`, `:explain` and `:lang`.

use unicode_width::UnicodeWidthStr;

use super::request::{CommandResult, Request};
use super::topics::{CONCEPTS, DEBUGGER, DUELS, FUNCTION_GROUPS, OPERATORS, OVERVIEW, STATEMENTS};
use super::{Argument, Command};
use crate::analysis::builtins::Builtin;
use crate::cases::BuiltInBot;
use crate::contest::Problem;
use crate::diagnostic::{Failure, Page, closest, listed, quoted};
use crate::editor::ide::WORDS;
use crate::interpreter::Interpreter;
use crate::language::{Language, Prose, msg, padded, tr};
use crate::repl::state::Repl;
use crate::syntax::Function;

const LISTS: [&str; 7] =
    ["rules", "statements", "functions", "variables", "operators", "commands", "debugger"];
const SCREEN_WIDTH: usize = 80;

pub(super) fn help(repl: &mut Repl, request: &Request) -> CommandResult {
    let (topic, state) = (request.argument.trim_end_matches("()"), repl.state());
    if topic.is_empty() && repl.debugger.is_some() {
        return Ok(repl.screen.lines(DEBUGGER.text())?);
    }
    // `BATTLE`, `TOURNAMENT` and `message` are also words of the language, which come first.
    let statement = || {
        Problem::named(topic.strip_prefix("rules ").unwrap_or(topic).trim()).map(Problem::statement)
    };
    let Some(text) = list(topic, state).or_else(|| about(topic, state)).or_else(statement) else {
        let help = match closest(topic, topic_names(state).iter().map(String::as_str)) {
            Some(name) => tr!("did you mean {name}?", name = format!("`:help {name}`")),
            None => tr!("`:help` alone lists the topics").to_owned(),
        };
        return Err(Failure::usage(
            tr!("there is no help on {topic}", topic = quoted(topic)),
            help,
        ));
    };
    Ok(repl.screen.lines(&text)?)
}

/// Without an argument, `:lang` switches to the other language.
pub(super) fn switch_language(repl: &mut Repl, request: &Request) -> CommandResult {
    let language = match request.argument.as_str() {
        "" => Language::ALL.into_iter().find(|&language| language != Language::current()),
        "中文" => Some(Language::Chinese),
        locale => Language::of_locale(locale),
    };
    let Some(language) = language else {
        return Err(Failure::usage(
            tr!("rbc does not have the language {name}", name = quoted(&request.argument)),
            tr!("write `:lang en` for English, or `:lang zh` for Chinese"),
        ));
    };
    language.set_for_thread();
    Ok(repl.screen.note(tr!("rbc now speaks English"))?)
}

pub(super) fn explain(repl: &mut Repl, request: &Request) -> CommandResult {
    let code = match (request.argument.as_str(), repl.screen.latest_code) {
        ("", Some(code)) => code.as_str(),
        ("", None) => {
            let help = tr!("give a code, as in `:explain unknown_tank`");
            return Err(Failure::usage(tr!("there has been no error or warning to explain"), help));
        }
        (code, _) => code,
    };
    if let Some(problem) = Problem::named(code) {
        return Ok(repl.screen.lines(&problem.statement())?);
    }
    Ok(repl.screen.lines(&Page::find(code)?.to_string())?)
}

/// Every topic that `:help` knows.
pub(in crate::repl) fn topic_names(state: &Interpreter) -> Vec<String> {
    let names = (LISTS.into_iter().chain(WORDS.iter().map(|word| word.name)))
        .chain(CONCEPTS.iter().map(|concept| concept.names[0]))
        .chain(Command::all().map(|command| command.name))
        .chain(state.machine.functions().map(|function| &*function.name));
    let built_in = Builtin::ALL.iter().map(|builtin| builtin.name().to_owned());
    names.map(str::to_owned).chain(built_in).collect()
}

fn list(topic: &str, state: &Interpreter) -> Option<String> {
    let row = |command: &Command| format!("  {command:17}  {}\n", command.summary);
    match topic.to_ascii_lowercase().as_str() {
        "" => Some(OVERVIEW.into()),
        "rules" | "规则" => Some(Problem::ALL.map(Problem::statement).join("\n")),
        "operators" => Some(OPERATORS.into()),
        "statements" => Some(STATEMENTS.into()),
        "debugger" => Some(DEBUGGER.into()),
        "commands" => Some(Command::available(false).map(row).collect()),
        "functions" => Some(functions(state)),
        "variables" => about("LET", state),
        _ => None,
    }
}

fn functions(state: &Interpreter) -> String {
    let built_in = FUNCTION_GROUPS.map(|(heading, names)| {
        group(heading.text(), names.split(' ').filter_map(Builtin::named).map(Builtin::usage))
    });
    let own = group(tr!("your own"), state.machine.functions().map(Function::signature));
    built_in.concat() + &own + tr!("`:help NAME` explains one, as in `:help sort`.") + "\n"
}

/// The items beside their heading, on as many lines as they need.
fn group(mut heading: &str, items: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut lines = Vec::<String>::new();
    for item in items {
        let item = format!("  {}", item.as_ref());
        match lines.last_mut().filter(|line| line.width() + item.width() <= SCREEN_WIDTH) {
            Some(line) => *line += &item,
            None => lines.push(format!("  {}{item}", padded(std::mem::take(&mut heading), 11))),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn about(topic: &str, Interpreter { machine, .. }: &Interpreter) -> Option<String> {
    if let Some(wanted) = topic.strip_prefix('$')
        && let Some((_, value)) = machine.variables().find(|(name, _)| *name == wanted)
    {
        return Some(format!("{topic} = {}\n", value.preview()));
    }
    if matches!(topic, "$me" | "me") {
        let summary =
            msg!("in a bot's file, the name of the bot's own tank; `foes()` gives the others");
        let example = "$me TURN 90; MOVE\nWAIT 1\nIF x($me) > 60 { $me STOP }";
        return Some(page("$me", summary, example));
    }
    if let Some(function) = machine.functions().find(|function| *function.name == *topic) {
        let (file, line) = (&function.span.line.file.name, function.span.line.number);
        let place = tr!("defined at {file}:{line}", file, line);
        return Some(format!("{}\n  {place}\n", function.signature()));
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
        concept.map(|concept| page(concept.form.text(), concept.summary, concept.example)),
        command.map(|command| format!("{command}\n  {}\n", command.summary)),
        command.filter(|command| command.argument == Argument::Bot).map(|_| {
            let bots = listed(BuiltInBot::tank_names());
            format!("{DUELS}{}\n", tr!("The bots, from weakest to strongest: {bots}", bots))
        }),
    ];
    pages.into_iter().flatten().reduce(|text, more| text + &more)
}

fn page(form: &str, summary: Prose, example: &str) -> String {
    format!("{form}\n  {summary}\n{}\n  {}\n", tr!("for example"), example.replace('\n', "\n  "))
}
