//! Lets the prompt load a duel that it saved before the language had `DUEL`.

use crate::syntax::Awaiting;

/// The line that opens a duel in such a file.
const SAVED_OPENER: &[u8] = b"BATTLE  # a duel";

/// Gives `DUEL` for the saved opener, unless that is the text of a message, and any other line as
/// it is.
pub(super) fn upgraded(line: &[u8], awaiting: Awaiting) -> &[u8] {
    let is_opener = awaiting != Awaiting::EndOfMessage && line.trim_ascii() == SAVED_OPENER;
    if is_opener { b"DUEL" } else { line }
}
