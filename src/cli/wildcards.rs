//! Expands `*.rbc`, which the shells of Windows leave to the program.
//!
//! The `wild` crate would split the command line anew, and misread `""` between quotes.

use std::ffi::OsString;
use std::path::PathBuf;

use glob::{MatchOptions, glob_with};

use crate::source::search::has_hidden_name;

/// The files that the argument matches, or else the argument itself.
pub(super) fn expand(argument: OsString) -> Vec<OsString> {
    // No file on Windows has these two in its name, whereas brackets are common.
    let pattern = argument.to_str().filter(|text| text.contains(['*', '?']));
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let paths = pattern.and_then(|text| glob_with(&text.replace('[', "[[]"), options).ok());
    // As on Unix. glob's own option for this would also ignore a dot in the pattern.
    let is_meant = |path: &PathBuf| !has_hidden_name(path) || has_hidden_name(argument.as_ref());
    let files: Vec<_> =
        paths.into_iter().flatten().flatten().filter(is_meant).map(OsString::from).collect();
    if files.is_empty() { vec![argument] } else { files }
}
