//! What a source that compiles, or its compiler's warnings, may tell about a failure.

use indexmap::IndexMap;

use super::language::SourceLanguage::{self, C, Cpp, Python};
use super::messages::CompilerMessage;
use super::source::Source;
use super::tokens::{tokens, words};
use crate::language::tr;

const MAX_WARNINGS: usize = 3;
/// How the tags of the warnings start that are worth showing.
const TELLING_WARNINGS: [&str; 6] = [
    "[-Wreturn-type]",
    "[-Wformat=",
    "[-Wformat]",
    "[-Wuninitialized]",
    "[-Warray-bounds",
    "[-Waggressive-loop-optimizations]",
];

#[derive(Clone, Debug)]
pub(super) struct Remark {
    pub(super) text: String,
    pub(super) relevance: Relevance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relevance {
    /// A judge may object even if the program passes here.
    Always,
    /// It may be the reason for any failure.
    Failure,
    /// It is the reason if the program crashes.
    Crash,
}

pub(super) fn on_standard(name: &str) -> Remark {
    let text = tr!(
        "The program was compiled as {name}, because the usual standard rejects it. Choose \
            {name} on your judge.",
        name
    );
    Remark { text, relevance: Relevance::Always }
}

pub(super) fn on_header(header: &str) -> Remark {
    let text = tr!(
        "The program lacks `#include <{header}>`, which rbc has added. Only old compilers \
            accept that, so add the line.",
        header
    );
    Remark { text, relevance: Relevance::Always }
}

/// Each habit of the source is mentioned only at its first place.
pub(super) fn on_source(source: &Source) -> Vec<Remark> {
    let mut remarks = IndexMap::new();
    for (file, tokens) in source.tokens() {
        let words: Vec<_> = tokens.iter().map(|token| token.text).collect();
        for (index, token) in tokens.iter().enumerate() {
            let habit = if token.is_literal() { "\"" } else { token.text };
            if !remarks.contains_key(habit)
                && let Some(remark) =
                    on_habit(source.language, &words[index..], || file.place(token.start))
            {
                remarks.insert(habit, remark);
            }
        }
    }
    remarks.into_values().collect()
}

/// The remark on the habit that these words start with, if they do.
fn on_habit(
    language: SourceLanguage,
    words: &[&str],
    place: impl Fn() -> String,
) -> Option<Remark> {
    let (relevance, text) = match (language, words) {
        (C | Cpp, ["system", "(", command, ..]) if command.eq_ignore_ascii_case("\"pause\"") => (
            Relevance::Always,
            tr!(
                "Delete `system(\"pause\")` at {place}. On a judge it prints extra text, or is \
                forbidden.",
                place = place()
            ),
        ),
        (C, ["void", "main", ..]) => (
            Relevance::Always,
            tr!(
                "`void main` at {place} leaves the exit status to chance, and judges count any \
                status but 0 as a runtime error. Write `int main`, and end it with `return 0`.",
                place = place()
            ),
        ),
        (Python, [name @ ("raw_input" | "xrange"), "(", ..]) => (
            Relevance::Failure,
            tr!(
                "`{name}` at {place} is Python 2. rbc runs Python 3, where it is called `{new}`.",
                name,
                place = place(),
                new = name.trim_start_matches("raw_").trim_start_matches('x')
            ),
        ),
        // Outside a literal, the compiler would have rejected the character.
        (_, [word, ..]) if word.contains('＼') => (
            Relevance::Failure,
            tr!(
                "The string at {place} has the full-width `＼`, which is printed as it is. \
                Replace each with `\\`, as in `\\n`.",
                place = place()
            ),
        ),
        _ => return None,
    };
    Some(Remark { text, relevance })
}

pub(super) fn on_warnings(language: SourceLanguage, warnings: &[CompilerMessage]) -> Vec<Remark> {
    let remark = |warning: &CompilerMessage| {
        let CompilerMessage { text, file, range, .. } = warning;
        let is_called = |name: &str| {
            words(&file.text, language).iter().filter(|word| **word == name).count() > 1
        };
        let never_returns = warning.says(&["no return statement", "return a value ["]);
        if let Some((name, start)) = function_around(warning, language)
            .filter(|(name, _)| never_returns && language == Cpp && is_called(name))
        {
            let text = tr!(
                "The function `{name}` at {place} must return a value, but has no `return`. In C++ \
            that can crash the program. Add a `return`, or declare the function `void`.",
                name,
                place = file.place(start)
            );
            return Remark { text, relevance: Relevance::Crash };
        }
        let text =
            tr!("The compiler warns about {place}: {text}", place = file.place(range.start), text);
        Remark { text, relevance: Relevance::Failure }
    };
    let mut remarks: Vec<_> =
        warnings.iter().filter(|warning| warning.says(&TELLING_WARNINGS)).map(remark).collect();
    remarks.sort_by_key(|remark| remark.relevance != Relevance::Crash);
    remarks.dedup_by(|one, other| one.text == other.text);
    remarks.truncate(MAX_WARNINGS);
    remarks
}

/// The name and the offset of the function whose closing brace the warning points at.
fn function_around<'a>(
    warning: &CompilerMessage<'a>,
    language: SourceLanguage,
) -> Option<(&'a str, usize)> {
    let before = tokens(&warning.file.text[..warning.range.end], language);
    let opening = |end: usize, [open, close]: [&str; 2]| {
        let mut depth = 0;
        before[..end].iter().rposition(|token| {
            depth += i32::from(token.text == close) - i32::from(token.text == open);
            token.text == open && depth == 0
        })
    };
    let body = opening(before.len(), ["{", "}"])?;
    let name = before[..opening(body, ["(", ")"])?].last()?;
    Some((name.text, name.start))
}
