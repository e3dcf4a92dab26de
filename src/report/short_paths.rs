//! Short names for the files that a battle quotes, since a whole path would appear in every row.

use std::collections::{HashMap, HashSet};
use std::path::is_separator;

use crate::diagnostic::Span;

/// How many of the files' paths end in each way.
pub(super) struct ShortPaths<'a>(HashMap<&'a str, usize>);

impl<'a> ShortPaths<'a> {
    pub(super) fn of(spans: impl Iterator<Item = &'a Span>) -> Self {
        let paths: HashSet<_> = spans.map(|span| span.line.file.name.as_str()).collect();
        let mut counts = HashMap::new();
        for ending in paths.into_iter().flat_map(endings) {
            *counts.entry(ending).or_default() += 1;
        }
        Self(counts)
    }

    /// The shortest end of the path that tells it from the others.
    pub(super) fn shorten<'p>(&self, path: &'p str) -> &'p str {
        endings(path).find(|ending| self.0.get(ending) == Some(&1)).unwrap_or(path)
    }
}

/// Gives `c`, `b/c` and `a/b/c` for the path `a/b/c`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(is_separator).map(|(at, _)| &path[at + 1..]).chain([path])
}
