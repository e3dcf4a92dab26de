//! Writes an argument so that the platform's shell reads it back unchanged.

use std::ffi::OsStr;

pub(super) fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = |character: char| {
        character.is_alphanumeric()
            || std::path::is_separator(character)
            || "+,-.:_".contains(character)
    };
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
