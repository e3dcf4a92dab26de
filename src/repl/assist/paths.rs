//! Completes the name of a file.

use std::fs;
use std::path::{MAIN_SEPARATOR_STR, is_separator};

use crate::diagnostic::visible;
use crate::repl::files::path_from;

/// The paths that begin as typed. Hidden files come only once their dot is.
pub(super) fn starting_with(typed: &str) -> Vec<String> {
    let (folder, begun) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = fs::read_dir(path_from(if folder.is_empty() { "." } else { folder }));
    let paths = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = name.starts_with('.') && begun.is_empty();
        // The terminal would obey a control character in a name.
        (name.starts_with(begun) && !is_hidden && visible(&name) == name).then(|| {
            format!("{folder}{name}{}", if entry.path().is_dir() { MAIN_SEPARATOR_STR } else { "" })
        })
    });
    let mut paths: Vec<_> = paths.collect();
    paths.sort_unstable();
    paths
}
