//! The words that fit a place, taken from the language and from the state of the script.

use super::context::PromptContext;
use super::paths;
use super::place::{Place, Wanted};
use crate::builtins::Builtin;
use crate::diagnostic::Page;
use crate::repl::commands::{COMMANDS, topic_names};
use crate::solvers::tournament::Move;
use crate::source::{BuiltInBot, has_extension};
use crate::syntax::forms::Form;
use crate::syntax::{ACTIONS, Game, OPERATOR_WORDS, TokenKind, as_text, tokens};

/// Nobody picks from a longer list, and a tournament or a map may have a million.
const MOST_NAMES: usize = 1000;
/// In bytes.
const LONGEST_KEY: usize = 256;

pub(super) fn choices(context: &PromptContext, place: &Place, line: &str) -> Vec<String> {
    let word = &line[place.start..];
    let mut choices = match &place.wanted {
        Wanted::Path => return paths::starting_with(word),
        Wanted::Nothing => Vec::new(),
        Wanted::OneOf(words) => words.clone(),
        Wanted::Command => COMMANDS.iter().map(|it| format!(":{} ", it.name)).collect(),
        Wanted::Topic => topic_names(&context.state),
        Wanted::Code if word.starts_with("rbc:") => plain(Page::all().map(|page| page.code)),
        Wanted::Code => plain(Page::all().map(|page| page.code.trim_start_matches("rbc::"))),
        Wanted::Variable => variables(context, &line[..place.start]),
        Wanted::Key(path) => keys(context, path, word).unwrap_or_default(),
        Wanted::Function => functions_of_one_value(context),
        Wanted::Tank => free_tanks(context),
        Wanted::Player => spaced(players(context)),
        Wanted::Move => spaced(Move::ALL.map(Move::name)),
        Wanted::Bot { is_field } => {
            [plain(BuiltInBot::tank_names()), bot_files(word, *is_field)].concat()
        }
        Wanted::Action => actions(),
        Wanted::ActionOrWait => [actions(), plain(["WAIT"])].concat(),
        Wanted::Statement => {
            let keywords = spaced(Form::all().map(Form::keyword));
            let functions = if word.is_empty() { Vec::new() } else { functions(context) };
            let actions = if context.has_one_free_tank() { actions() } else { Vec::new() };
            [free_tanks(context), spaced(players(context)), keywords, actions, functions].concat()
        }
        Wanted::Value(more) => {
            let words = OPERATOR_WORDS.into_iter().chain(more.iter().map(String::as_str));
            let words = plain(words.chain(Move::ALL.map(Move::name)));
            [plain(tanks(context)), players(context), functions(context), words].concat()
        }
        Wanted::Subject => [plain(tanks(context)), players(context)].concat(),
    };
    choices.retain(|it| starts_in_any_case(it.trim_start_matches('"'), word));
    // Names are case-sensitive, so those that fit as typed win over any that would be recased.
    if choices.iter().any(|it| it.starts_with(word)) {
        choices.retain(|it| it.starts_with(word));
    }
    choices.sort_unstable();
    choices.dedup();
    choices
}

fn actions() -> Vec<String> {
    ACTIONS.map(|it| if it == "TURN" { format!("{it} ") } else { it.to_owned() }).into()
}

/// Folders and scripts. In a field of a line, a path is quoted.
fn bot_files(word: &str, is_field: bool) -> Vec<String> {
    let paths = paths::starting_with(word).into_iter().filter_map(|path| {
        let is_folder = path.ends_with(std::path::is_separator);
        (is_folder || has_extension(path.as_ref(), &["rbc"])).then(|| match is_field {
            false => path,
            true if is_folder => format!("\"{path}"),
            true => as_text(&path),
        })
    });
    paths.collect()
}

/// The living tanks that no bot drives, unless a tournament is open.
fn free_tanks(context: &PromptContext) -> Vec<String> {
    let battle = context.state.cases.battle();
    let is_driven = |name| battle.and_then(|it| it.bot_of(it.find(name)?)).is_some();
    let is_open = context.state.cases.open_game().is_some();
    spaced(tanks(context).filter(|name| !(is_open && is_driven(name))))
}

/// The living tanks, unless a tournament is open.
fn tanks(context: &PromptContext) -> impl Iterator<Item = &str> {
    let cases = &context.state.cases;
    let battle = cases.battle().filter(|_| cases.open_game() != Some(Game::Tournament));
    battle.into_iter().flat_map(|it| it.engine.living().map(|(id, _)| it.name(id)))
}

fn players(context: &PromptContext) -> Vec<String> {
    let cases = &context.state.cases;
    let (Some(Game::Tournament), Some(open)) = (cases.open_game(), cases.tournament()) else {
        return Vec::new();
    };
    open.outcome().standings().take(MOST_NAMES).map(|standing| standing.player()).collect()
}

fn functions(context: &PromptContext) -> Vec<String> {
    let call = |name: &str, is_bare| format!("{name}({}", if is_bare { ")" } else { "" });
    let own = context.state.machine.functions();
    (Builtin::ALL.iter().map(|it| call(it.name(), it.parameters().is_empty())))
        .chain(own.map(|it| call(&it.name, it.parameters.is_empty())))
        .collect()
}

fn functions_of_one_value(context: &PromptContext) -> Vec<String> {
    let own = context.state.machine.functions().filter(|it| it.parameters.len() == 1);
    let built_in = Builtin::ALL.iter().filter(|it| it.arity().contains(&1)).map(|it| it.name());
    own.map(|it| it.name.to_string()).chain(built_in.map(str::to_owned)).collect()
}

/// The keys that start with `word` and may follow a dot, in the map that a path leads to.
fn keys(context: &PromptContext, path: &[String], word: &str) -> Option<Vec<String>> {
    let (variable, path) = path.split_first()?;
    let (_, mut map) = context.state.machine.variables().find(|(name, _)| name == variable)?;
    for step in path {
        (_, map) = map.members().find(|(key, _)| **key == **step)?;
    }
    let keys = map.members().map(|(key, _)| key).filter(|key| starts_in_any_case(key, word));
    let is_word = |key: &str| {
        key.len() <= LONGEST_KEY
            && matches!(tokens(key)[..], [only] if only.kind == TokenKind::Word && only.text == key)
    };
    Some(keys.take(MOST_NAMES).filter(|key| is_word(key)).map(|key| key.to_string()).collect())
}

fn starts_in_any_case(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

/// Those of the top level, and any that the unfinished block or this line has mentioned.
fn variables(context: &PromptContext, line: &str) -> Vec<String> {
    let mentioned = context.pending.lines().chain([line]).flat_map(tokens);
    let mentioned = mentioned.filter(|it| it.kind == TokenKind::Variable).map(|it| it.text.into());
    context.state.machine.variables().map(|it| format!("${}", it.0)).chain(mentioned).collect()
}

fn plain<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

fn spaced(words: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    words.into_iter().map(|word| format!("{} ", word.as_ref())).collect()
}
