//! Writes an argument so that the platform's shell reads it back unchanged.

use std::ffi::OsStr;

use super::wording::visible;

pub(crate) fn quote(word: &OsStr) -> String {
    let text = word.to_string_lossy();
    let is_plain = |character: char| {
        character.is_alphanumeric()
            || std::path::is_separator(character)
            || "+,-.:_".contains(character)
    };
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into_owned()
    } else if cfg!(windows) {
        quote_for_windows(&text)
    } else if text.is_empty() {
        "''".to_owned()
    } else {
        quote_for_sh(word.as_encoded_bytes())
    }
}

/// cmd and PowerShell both read double quotes. Backslashes before a quote must be doubled.
fn quote_for_windows(word: &str) -> String {
    let double_last_backslashes = |part: &str| {
        let count = part.chars().rev().take_while(|&character| character == '\\').count();
        part.to_owned() + &"\\".repeat(count)
    };
    let parts: Vec<_> = word.split('"').map(double_last_backslashes).collect();
    format!("\"{}\"", visible(&parts.join("\"\"")))
}

/// What a terminal cannot show comes from `printf`, since not every shell knows `$'…'`.
fn quote_for_sh(word: &[u8]) -> String {
    let mut characters = Vec::new();
    for chunk in word.utf8_chunks() {
        // `$(…)` would drop a line end.
        let is_shown = |character| character == "\n" || visible(character) == character;
        let valid = chunk.valid().split_inclusive(|_| true);
        characters.extend(valid.map(|character| {
            if is_shown(character) { Ok(character) } else { Err(character.as_bytes()) }
        }));
        characters.extend(chunk.invalid().chunks(1).map(Err));
    }
    let quote_run = |run: &[Result<&str, &[u8]>]| {
        let escaped = run.iter().map(|character| match *character {
            Ok(text) => text.replace('\'', r"'\''"),
            Err(bytes) => {
                bytes.iter().map(|byte| format!("\\{byte:03o}")).collect::<Vec<_>>().concat()
            }
        });
        let text: String = escaped.collect();
        if run[0].is_ok() { format!("'{text}'") } else { format!("\"$(printf '{text}')\"") }
    };
    characters.chunk_by(|one, next| one.is_ok() == next.is_ok()).map(quote_run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_cannot_take_the_closing_quote() {
        assert_eq!(quote_for_windows(r"my class\"), r#""my class\\""#);
        assert_eq!(quote_for_windows(r#"a\b \"c"#), r#""a\b \\""c""#);
    }
}
