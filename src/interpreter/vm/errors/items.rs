//! Items that are not there, or cannot be.

use super::{brief, invalid, label, not_an_integer, wrong_type};
use crate::diagnostic::{Code, Diagnostic, LONGEST_WORD, Span, listed, suggest};
use crate::interpreter::bytecode::Site;
use crate::interpreter::value::{Map, Text, Value, cost};
use crate::language::{tr, trn};

/// A missing key is compared with this many others.
const MAX_CANDIDATES: usize = 10_000;
const MAX_LISTED: usize = 8;

#[cold]
pub(crate) fn not_indexable(span: &Span, found: &Value) -> Diagnostic {
    let message = tr!(
        "only a list, a map or a string can be indexed, but {value} is {kind}",
        value = brief(found),
        kind = found.type_name()
    );
    Diagnostic::error(Code::WrongType, span.clone(), message)
}

#[cold]
pub(crate) fn not_iterable(span: &Span, found: &Value) -> Diagnostic {
    let error = wrong_type(span, super::COLLECTION, found);
    if let Value::Integer(_) = found {
        error.with_help(tr!("to count, write `FOR $i IN first TO last`"))
    } else {
        error
    }
}

#[cold]
pub(crate) fn cannot_slice(span: &Span, found: &Value) -> Diagnostic {
    let message = tr!(
        "only a list or a string can be sliced, but {value} is {kind}",
        value = brief(found),
        kind = found.type_name()
    );
    Diagnostic::error(Code::WrongType, span.clone(), message)
}

#[cold]
pub(crate) fn not_an_index(span: &Span, container: &Value, key: &Value) -> Diagnostic {
    let error = not_an_integer(span, key);
    if !span.line.text[..span.extent.start].ends_with('.') {
        return error;
    }
    let message = tr!(
        "only a map has keys, but {value} is {kind}",
        value = brief(container),
        kind = container.type_name()
    );
    Diagnostic::error(Code::WrongType, span.clone(), message).with_help(tr!(
        "index a list or a string with brackets, or pass it to a function, as in `len($v)`"
    ))
}

#[cold]
pub(crate) fn not_a_key(span: &Span, key: &Value) -> Diagnostic {
    Diagnostic::error(Code::WrongType, span.clone(), tr!("a key cannot be a map or contain a map"))
        .with_label(label(key))
        .with_help(tr!("use a list of its values, such as `[$point.x, $point.y]`"))
}

#[cold]
pub(crate) fn text_is_immutable(span: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::WrongType,
        span.clone(),
        tr!("a character of a string cannot be changed"),
    )
    .with_help(tr!(
        "`split(text, \"\")` gives a list of characters, and `join(list)` makes it a string again"
    ))
}

#[cold]
pub(crate) fn out_of_range(span: &Span, index: &Value, container: &Value) -> Diagnostic {
    let length = container.length().unwrap_or(0);

    let help = match length.checked_sub(1) {
        Some(last) => {
            tr!("the indices are from 0 to {last}, or from -{length} to -1", last, length)
        }
        None => tr!("test it with `len(…) > 0` first").to_owned(),
    };
    let message = if container.is_container() {
        trn!(
            length,
            "index {index} is outside a list of {count} item",
            "index {index} is outside a list of {count} items",
            index
        )
    } else {
        trn!(
            length,
            "index {index} is outside a string of {count} character",
            "index {index} is outside a string of {count} characters",
            index
        )
    };
    Diagnostic::error(Code::IndexOutOfRange, span.clone(), message).with_help(help)
}

/// The most work that it takes to compare a misspelt word with this candidate.
pub(crate) fn work_of_suggestion(candidate: &str) -> usize {
    let length = candidate.len();
    5 * cost::ALLOCATION + length + length.min(LONGEST_WORD).pow(2) * cost::COMPARISON
}

/// The keys that a missing key is compared with.
pub(crate) fn candidate_keys(map: &Map) -> impl Iterator<Item = Text<'_>> {
    map.entries().take(MAX_CANDIDATES).filter_map(|(key, _)| key.as_text())
}

#[cold]
pub(crate) fn missing_key(span: &Span, map: &Map, key: &Value) -> Diagnostic {
    let error = Diagnostic::error(
        Code::MissingKey,
        span.clone(),
        tr!("the map has no key {key}", key = brief(key)),
    );
    let keys = || map.entries().map(|(key, _)| key);
    let (name, names) = (key.as_text(), candidate_keys(map).collect::<Vec<_>>());
    if let Some(name) = name
        && let Some(meant) = suggest(&name, names.iter().map(|key| (&**key, ())))
    {
        // The key may be meant to be there and not be, so the fix is no more than a guess.
        return error.with_help(tr!("did you mean {name}?", name = format!("`{}`", meant.text)));
    }

    error.with_help(match map.len() {
        0 => {
            tr!("the map is empty; use `get(map, key, default)` if a key may be missing").to_owned()
        }
        1 => tr!(
            "its only key is {key}; use `get(map, key, default)` if a key may be missing",
            key = listed(keys().map(brief))
        ),
        2..=MAX_LISTED => tr!(
            "its keys are {keys}; use `get(map, key, default)` if a key may be missing",
            keys = listed(keys().map(brief))
        ),
        _ => tr!("use `get(map, key, default)` if a key may be missing").to_owned(),
    })
}

/// The site is the pattern, and its part is where the value comes from.
#[cold]
pub(super) fn pattern_mismatch(site: &Site, length: u32, found: &Value) -> Diagnostic {
    let error = if let Value::List(list) = found {
        let message = trn!(
            length,
            "this needs a list of {count} item, but the list has {found}",
            "this needs a list of {count} items, but the list has {found}",
            found = list.items().len()
        );
        invalid(&site.span, &message, tr!("write one variable for each item"))
    } else {
        let message = trn!(
            length,
            "this needs a list of {count} item, but is given {kind}",
            "this needs a list of {count} items, but is given {kind}",
            kind = found.type_name()
        );
        let error = Diagnostic::error(Code::WrongType, site.span.clone(), message);
        let is_loop =
            site.span.line.text[..site.span.extent.start].trim().eq_ignore_ascii_case("FOR");
        match found.as_text() {
            _ if is_loop && length == 2 => error.with_help(tr!(
                "for a map's keys and values, write `FOR [$key, $value] IN items(map)`"
            )),
            Some(_) => error.with_help(tr!("`split(text)` gives a list of its words")),
            None => error,
        }
    };
    error.with_related(site.part(0), tr!("this gives {value}", value = brief(found)))
}
