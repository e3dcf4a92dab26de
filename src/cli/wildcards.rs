//! Expands `*.rbc`, which the shells of Windows leave to the program.
//!
//! The `wild` crate would split the command line anew, and misread `""` between quotes.

use std::ffi::OsString;

use glob::{MatchOptions, glob_with};

/// The files that the argument matches, or else the argument itself.
pub(super) fn expand(argument: OsString) -> Vec<OsString> {
    // No file on Windows has these two in its name, whereas brackets are common.
    let pattern = argument.to_str().filter(|text| text.contains(['*', '?']));
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let paths = pattern.and_then(|text| glob_with(&text.replace('[', "[[]"), options).ok());
    let files: Vec<_> = paths.into_iter().flatten().flatten().map(OsString::from).collect();
    if files.is_empty() { vec![argument] } else { files }
}
