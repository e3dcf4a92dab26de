//! Writes an argument so that the platform's shell reads it back unchanged.

use std::ffi::OsStr;
use std::fmt::Write;

use crate::diagnostic::visible;

pub(super) fn quote(word: &OsStr) -> String {
    let text = word.to_string_lossy();
    let is_plain = |character: char| {
        character.is_alphanumeric()
            || std::path::is_separator(character)
            || "+,-.:_".contains(character)
    };
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        quote_for_sh(word.as_encoded_bytes())
    }
}

/// What a terminal cannot show comes from `printf`, since not every shell knows `$'…'`.
fn quote_for_sh(word: &[u8]) -> String {
    let mut quoted = String::from("'");
    let print = |quoted: &mut String, bytes: &[u8]| {
        quoted.push_str("'\"$(printf '");
        for byte in bytes {
            _ = write!(quoted, "\\{byte:03o}");
        }
        quoted.push_str("')\"'");
    };
    for chunk in word.utf8_chunks() {
        for character in chunk.valid().split_inclusive(|_| true) {
            match character {
                "'" => quoted.push_str(r"'\''"),
                // `$(…)` would drop a line end.
                _ if character == "\n" || visible(character) == character => quoted += character,
                _ => print(&mut quoted, character.as_bytes()),
            }
        }
        if !chunk.invalid().is_empty() {
            print(&mut quoted, chunk.invalid());
        }
    }
    quoted + "'"
}
