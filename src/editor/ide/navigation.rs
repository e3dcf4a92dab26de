//! Where a name is declared and used, and what renaming it changes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::check::{CheckedScript, ScriptFile};
use super::names::{NameUse, Symbol};
use super::text::{Place, Position};
use crate::analysis::builtins::Builtin;
use crate::diagnostic::{BorrowedLine, SourceFile, Span, explained, quoted};
use crate::language::{Prose, msg, tr};
use crate::session::file_at;
use crate::solvers::tournament::Move;
use crate::source::Loader;
use crate::syntax::forms::Form;
use crate::syntax::{ACTIONS, NormalizedLine, check_name, is_operator_word, reads_back};

pub(crate) fn definition(
    document: ScriptFile,
    position: Position,
    loader: &dyn Loader,
) -> Option<Place> {
    let name = document.name_at(position)?;
    if let Symbol::File(path) = &name.symbol {
        let file = Some(file_at(path, None, loader)).filter(|found| found.identity.is_some())?;
        return Some(Place { file, range: Position::default()..Position::default() });
    }
    document.script.outline.names.declaration(name).map(|declared| declared.place.clone())
}

/// The places of a name, each with whether it is a declaration. `others` are further scripts, which
/// may share files with this one.
pub(crate) fn references(
    document: ScriptFile,
    position: Position,
    others: &[&CheckedScript],
) -> Vec<(Place, bool)> {
    let Some(name) = document.name_at(position) else { return Vec::new() };
    let found = in_every_script(document.script, name, others).into_iter();
    let uses = found.flat_map(|(script, name)| script.outline.names.namesakes(name));
    let mut places: Vec<_> =
        uses.map(|name_use| (name_use.place.clone(), name_use.is_declaration)).collect();
    places.sort_by(|(one, _), (other, _)| {
        (one.file.key(), one.range.start).cmp(&(other.file.key(), other.range.start))
    });
    places.dedup_by(|(one, _), (other, _)| one.holds(&other.file, other.range.start));
    places
}

/// The name that renaming would replace. The error says why it cannot be done.
pub(crate) fn renamed_range(
    document: ScriptFile,
    position: Position,
) -> Result<Range<Position>, String> {
    renamable(document, position).map(|name| name.place.range.clone())
}

/// Gives the text to write at each of the [`references`], unless renaming could change what a
/// script does. Computed names are not seen.
pub(crate) fn check_renaming<'n>(
    document: ScriptFile,
    position: Position,
    new: &'n str,
    others: &[&CheckedScript],
) -> Result<&'n str, String> {
    let old = renamable(document, position)?;
    let new = if is_variable(&old.symbol) { new.strip_prefix('$').unwrap_or(new) } else { new };
    let span = BorrowedLine::new(&SourceFile::named(""), 1, new.as_bytes()).whole();
    check_name(new, &span)
        .map_err(|error| explained(error.message(), error.help().unwrap_or_default()))?;
    if !reads_back(new) || (!is_variable(&old.symbol) && is_word_of_language(new)) {
        return Err(tr!("{name} is a reserved word", name = quoted(new)));
    }
    let is_built_in = old.symbol == Symbol::Function && Builtin::named(new).is_some();
    for (script, old) in in_every_script(document.script, old, others) {
        check_uses(script, old)?;
        let clashes = |other: &NameUse| match (&old.symbol, &other.symbol) {
            (Symbol::Local(statement, _), Symbol::Local(others, _)) => statement == others,
            (own, others) => is_variable(own) == is_variable(others),
        };
        let mut namesakes = script.outline.names.uses.iter().filter(|other| *other.name == *new);
        if is_built_in || (*old.name != *new && namesakes.any(clashes)) {
            return Err(tr!("the name {name} is already in use", name = quoted(new)));
        }
    }
    Ok(new)
}

/// The name in its script, and in each other one that shares a file with a use of it.
fn in_every_script<'a>(
    script: &'a CheckedScript,
    name: &'a NameUse,
    others: &[&'a CheckedScript],
) -> Vec<(&'a CheckedScript, &'a NameUse)> {
    let start_of = |name: &'a NameUse| (name.place.range.start, name.place.file.key());
    let own: BTreeSet<_> = script.outline.names.namesakes(name).map(start_of).collect();
    let is_shared = |other: &&'a NameUse| other.name == name.name && own.contains(&start_of(other));
    let shared = others
        .iter()
        .filter_map(|&script| Some((script, script.outline.names.uses.iter().find(is_shared)?)));
    [(script, name)].into_iter().chain(shared).collect()
}

fn renamable(document: ScriptFile<'_>, position: Position) -> Result<&NameUse, String> {
    const HOW: Prose = msg!("only the script's own variables, functions and tanks can be renamed");
    let name = document.name_at(position).ok_or(HOW)?;
    let is_own = match name.symbol {
        // Calls before its `DEF` would be those of the built-in function.
        Symbol::Function if Builtin::named(&name.name).is_some() => false,
        // A pattern may repeat only this name.
        _ if &*name.name == "_" => false,
        _ => document.script.outline.names.declaration(name).is_some(),
    };
    if is_own { check_uses(document.script, name).map(|()| name) } else { Err(HOW.into()) }
}

/// Fails unless it is clear where the script uses the name.
fn check_uses(script: &CheckedScript, name: &NameUse) -> Result<(), String> {
    let names = &script.outline.names;
    if !script.is_complete {
        return Err(tr!("the script has too many errors to find every use").to_owned());
    }
    let mentions_name = |line: &&Span| NormalizedLine::of(line.text()).text().contains(&*name.name);
    if let Some(line) = names.broken_lines.iter().find(mentions_name).map(Span::line_number) {
        return Err(tr!("line {line} may use the name too; fix its syntax first", line));
    }
    let may_be_key = matches!(name.symbol, Symbol::Tank(_))
        || (name.symbol == Symbol::Function && names.has_call_by_name);
    let is_key = |other: &&NameUse| other.symbol == Symbol::Key && other.name == name.name;
    if may_be_key && let Some(key) = names.uses.iter().find(is_key) {
        let (line, key) = (key.place.line() + 1, quoted(&key.name));
        return Err(tr!(
            "line {line} has a key {key}, which may or may not refer to it",
            line,
            key
        ));
    }
    Ok(())
}

fn is_variable(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Global(_) | Symbol::Local(..))
}

fn is_word_of_language(word: &str) -> bool {
    let in_forms = Form::all().flat_map(|form| form.clauses().chain([form.keyword()]));
    in_forms.chain(ACTIONS).any(|reserved| reserved.eq_ignore_ascii_case(word))
        || is_operator_word(word)
        || Move::named(word).is_some()
}
