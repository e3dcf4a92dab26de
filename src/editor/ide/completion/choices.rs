//! The words that fit a place, taken from the language and from the script.

use super::expectation::{Opening, Wanted};
use super::scope::Scope;
use crate::analysis::builtins::Builtin;
use crate::cases::BuiltInBot;
use crate::solvers::tournament::Move;
use crate::source::has_extension;
use crate::syntax::forms::Form;
use crate::syntax::{ACTIONS, OPERATOR_WORDS, TokenKind, as_text, tokens};

/// The words that fit the opening, each with what must follow it, such as a blank or `(`.
pub(crate) fn choices(scope: &dyn Scope, opening: &Opening, line: &str) -> Vec<String> {
    let word = &line[opening.start..];
    let mut choices = match &opening.wanted {
        Wanted::Path => return scope.paths(word),
        Wanted::Nothing => Vec::new(),
        Wanted::OneOf(words) => words.clone(),
        Wanted::Variable => variables(scope, &line[..opening.start]),
        Wanted::Key(path) => {
            scope.keys(path, word).into_iter().filter(|key| is_word(key)).collect()
        }
        Wanted::Function => functions_of_one_value(scope),
        Wanted::Tank => spaced(scope.free_tanks()),
        Wanted::Player => spaced(scope.players()),
        Wanted::Move => spaced(Move::ALL.map(Move::name)),
        Wanted::Bot { is_field } => {
            [plain(BuiltInBot::tank_names()), bot_files(scope, word, *is_field)].concat()
        }
        Wanted::Action => actions(),
        Wanted::ActionOrWait => [actions(), plain(["WAIT"])].concat(),
        Wanted::Statement => {
            let keywords = spaced(Form::all().map(Form::keyword));
            let functions = if word.is_empty() { Vec::new() } else { functions(scope) };
            let actions = if scope.takes_bare_actions() { actions() } else { Vec::new() };
            [spaced(scope.free_tanks()), spaced(scope.players()), keywords, actions, functions]
                .concat()
        }
        Wanted::Value(more) => {
            let words = OPERATOR_WORDS.into_iter().chain(more.iter().map(String::as_str));
            let words = plain(words.chain(Move::ALL.map(Move::name)));
            [scope.tanks(), scope.players(), functions(scope), words].concat()
        }
        Wanted::Subject => [scope.tanks(), scope.players()].concat(),
    };
    choices.retain(|choice| starts_in_any_case(choice.trim_start_matches('"'), word));
    // Names are case-sensitive, so those that fit as typed win over any that would be recased.
    if choices.iter().any(|choice| choice.starts_with(word)) {
        choices.retain(|choice| choice.starts_with(word));
    }
    choices.sort_unstable();
    choices.dedup();
    choices
}

fn actions() -> Vec<String> {
    ACTIONS
        .map(|action| if action == "TURN" { format!("{action} ") } else { action.to_owned() })
        .into()
}

/// Folders and scripts. In a field of a line, a path is quoted.
fn bot_files(scope: &dyn Scope, word: &str, is_field: bool) -> Vec<String> {
    let paths = scope.paths(word).into_iter().filter_map(|path| {
        let is_folder = path.ends_with(std::path::is_separator);
        (is_folder || has_extension(path.as_ref(), &["rbc"])).then(|| match is_field {
            false => path,
            true if is_folder => format!("\"{path}"),
            true => as_text(&path),
        })
    });
    paths.collect()
}

fn functions(scope: &dyn Scope) -> Vec<String> {
    let call = |name: &str, is_bare| format!("{name}({}", if is_bare { ")" } else { "" });
    let own = scope.functions().into_iter().map(|own| call(&own.name, own.arity == 0));
    let built_in =
        Builtin::ALL.iter().map(|builtin| call(builtin.name(), builtin.parameters().is_empty()));
    own.chain(built_in).collect()
}

fn functions_of_one_value(scope: &dyn Scope) -> Vec<String> {
    let own = scope.functions().into_iter().filter(|own| own.arity == 1).map(|own| own.name);
    let built_in = Builtin::ALL.iter().filter(|builtin| builtin.arity().contains(&1));
    own.chain(built_in.map(|builtin| builtin.name().to_owned())).collect()
}

/// Whether the key may follow a dot.
fn is_word(key: &str) -> bool {
    matches!(tokens(key)[..], [only] if only.kind == TokenKind::Word && only.text == key)
}

pub(crate) fn starts_in_any_case(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(start))
}

/// The variables in scope, and any that this line has mentioned.
fn variables(scope: &dyn Scope, line: &str) -> Vec<String> {
    let mentioned = tokens(line).into_iter().filter(|token| token.kind == TokenKind::Variable);
    scope.variables().into_iter().chain(mentioned.map(|token| token.text.into())).collect()
}

fn plain<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

fn spaced(words: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    words.into_iter().map(|word| format!("{} ", word.as_ref())).collect()
}
