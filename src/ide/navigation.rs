//! Where a name is declared and used, and what renaming it changes.

use std::ops::Range;
use std::path::PathBuf;

use super::check::ScriptFile;
use super::names::{NameUse, Symbol};
use super::text::{Place, Position};
use crate::builtins::Builtin;
use crate::diagnostic::{BorrowedLine, SourceFile, quoted};
use crate::runner::file_at;
use crate::solvers::tournament::Move;
use crate::source::Loader;
use crate::syntax::forms::Form;
use crate::syntax::{ACTIONS, check_name, is_operator_word, reads_back};

pub(crate) struct Renaming {
    /// What each of the places is to hold.
    pub(crate) name: String,
    pub(crate) places: Vec<Place>,
    /// The file that is to move, and where to.
    pub(crate) file: Option<[PathBuf; 2]>,
}

pub(crate) fn definition(it: ScriptFile, position: Position, loader: &dyn Loader) -> Option<Place> {
    let name = it.name_at(position)?;
    if let Symbol::File(path) = &name.symbol {
        let file = Some(file_at(path, None, loader)).filter(|it| it.identity.is_some())?;
        return Some(Place { file, range: Position::default()..Position::default() });
    }
    it.script.outline.names.declaration(name).map(|it| it.place.clone())
}

/// Each with whether it is a declaration.
pub(crate) fn references(it: ScriptFile, position: Position) -> Vec<(Place, bool)> {
    let Some(name) = it.name_at(position) else { return Vec::new() };
    it.script
        .outline
        .names
        .namesakes(name)
        .map(|it| (it.place.clone(), it.is_declaration))
        .collect()
}

/// The name that renaming would replace. The error says why it cannot be done.
pub(crate) fn renamed_range(it: ScriptFile, position: Position) -> Result<Range<Position>, String> {
    renamable(it, position).map(|name| name.place.range.clone())
}

/// It refuses whatever could change what the script does.
pub(crate) fn rename(it: ScriptFile, position: Position, new: &str) -> Result<Renaming, String> {
    let (old, names) = (renamable(it, position)?, &it.script.outline.names);
    let is_variable = |symbol: &Symbol| matches!(symbol, Symbol::Global(_) | Symbol::Local(..));
    let new = if is_variable(&old.symbol) { new.strip_prefix('$').unwrap_or(new) } else { new };
    let places = names.namesakes(old).map(|it| it.place.clone()).collect();
    if let Symbol::File(path) = &old.symbol {
        if !new.contains('.') || new.contains(|c: char| c.is_control() || "\"\\/{}".contains(c)) {
            return Err(format!(
                "{} is no plain name for a file, such as `moves.rbc`",
                quoted(new)
            ));
        }
        return Ok(Renaming {
            name: new.into(),
            places,
            file: Some([path.to_path_buf(), path.with_file_name(new)]),
        });
    }
    let span = BorrowedLine::new(&SourceFile::named(""), 1, new.as_bytes()).whole();
    check_name(new, &span)
        .map_err(|it| format!("{}; {}", it.message(), it.help().unwrap_or_default()))?;
    if !reads_back(new) || (!is_variable(&old.symbol) && is_word_of_language(new)) {
        return Err(format!("{} has a meaning of its own", quoted(new)));
    }
    let clashes = |other: &NameUse| match (&old.symbol, &other.symbol) {
        (Symbol::Local(statement, _), Symbol::Local(others, _)) => statement == others,
        (own, others) => is_variable(own) == is_variable(others),
    };
    let is_taken = names.uses.iter().any(|other| *other.name == *new && clashes(other));
    if *old.name != *new
        && (is_taken || (old.symbol == Symbol::Function && Builtin::named(new).is_some()))
    {
        return Err(format!("the name {} is in use already", quoted(new)));
    }
    Ok(Renaming { name: new.into(), places, file: None })
}

fn renamable(it: ScriptFile<'_>, position: Position) -> Result<&NameUse, String> {
    const HOW: &str =
        "only variables, functions, tanks and files of the script's own can be renamed";
    let (name, names) = (it.name_at(position).ok_or(HOW)?, &it.script.outline.names);
    let is_own = match name.symbol {
        Symbol::File(_) => true,
        // Calls before its `DEF` would be those of the built-in function.
        Symbol::Function if Builtin::named(&name.name).is_some() => false,
        _ => names.declaration(name).is_some(),
    };
    if !is_own {
        return Err(HOW.to_owned());
    }
    if !it.script.is_complete {
        return Err("the script has too many errors to find every use".to_owned());
    }
    match names.broken_lines.iter().find(|line| line.text().contains(&*name.name)) {
        Some(line) => {
            Err(format!("line {} may use the name too; fix its syntax first", line.line_number()))
        }
        None => Ok(name),
    }
}

fn is_word_of_language(word: &str) -> bool {
    let is_one_of = |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    let is_in_form =
        |form: &Form| is_one_of(&form.clauses().chain([form.keyword()]).collect::<Vec<_>>());
    is_one_of(&ACTIONS)
        || is_operator_word(word)
        || Move::named(word).is_some()
        || Form::all().any(is_in_form)
}
