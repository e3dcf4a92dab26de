//! Completes the name of a file.

use std::path::{PathBuf, is_separator};

use crate::diagnostic::visible;
use crate::source::Loader;

/// Nobody picks from a longer list.
const MAX_PATHS: usize = 1000;

/// The paths that begin as typed. Hidden files come only once their dot is. `locate` tells where
/// the folder is that has been typed so far.
pub(crate) fn paths_starting_with(
    typed: &str,
    locate: impl FnOnce(&str) -> PathBuf,
    loader: &dyn Loader,
) -> Vec<String> {
    let (folder, begun) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let path = locate(if folder.is_empty() { "." } else { folder });
    let mut names = loader.names_in(&path);
    names.retain(|name| {
        let is_hidden = name.starts_with('.') && begun.is_empty();
        // A terminal would obey a control character in a name.
        name.starts_with(begun) && !is_hidden && visible(name) == *name
    });
    names.sort_unstable();
    let complete = |name: &String| {
        let path = path.join(name);
        let is_folder = path.is_dir() || !loader.names_in(&path).is_empty();
        format!("{folder}{name}{}", if is_folder { "/" } else { "" })
    };
    names.iter().take(MAX_PATHS).map(complete).collect()
}
