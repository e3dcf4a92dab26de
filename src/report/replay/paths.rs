//! Short names for the files that a battle quotes, since a path would stand in every row.

use std::collections::{BTreeSet, HashMap};
use std::path::is_separator;

use crate::diagnostic::Span;

/// How many of the files' paths end in each way.
pub(super) struct Paths<'a>(HashMap<&'a str, usize>);

impl<'a> Paths<'a> {
    pub(super) fn of(spans: impl IntoIterator<Item = &'a Span>) -> Self {
        let mut counts = HashMap::new();
        for ending in paths_of(spans).into_iter().flat_map(endings) {
            *counts.entry(ending).or_default() += 1;
        }
        Self(counts)
    }

    /// Takes a text that cites these spans as in `lib/bots.rbc:7`, and keeps only as much of each
    /// path as tells it from the others.
    pub(super) fn shortened<'s>(
        &self,
        text: String,
        spans: impl IntoIterator<Item = &'s Span>,
    ) -> String {
        paths_of(spans).into_iter().fold(text, |text, path| {
            let short = endings(path).find(|ending| self.0.get(ending) == Some(&1)).unwrap_or(path);
            text.replace(&format!("{path}:"), &format!("{short}:"))
        })
    }
}

fn paths_of<'s>(spans: impl IntoIterator<Item = &'s Span>) -> BTreeSet<&'s str> {
    spans.into_iter().map(|span| span.line.file.name.as_str()).collect()
}

/// `c`, `b/c` and `a/b/c`, for `a/b/c`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(is_separator).map(|(at, _)| &path[at + 1..]).chain([path])
}
