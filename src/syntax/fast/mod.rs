//! The fast path for plain data lines.
//!
//! It only accepts or declines. What it accepts, it reads as pest would, and what it declines
//! goes to pest, so it reports no errors and adds nothing to the syntax.
//!
//! [`data`] takes one line however it is spaced. The `*_run` functions take many lines of
//! one kind straight from the read buffer, with keywords spelled as in contest files.

mod line;
mod runs;
mod sides;
#[cfg(test)]
mod tests;
mod window;
mod word_table;

pub(super) use line::{data, is_bare_word, is_plain_name, is_plainly_text};
pub(super) use runs::message_run;
pub(crate) use runs::{
    ACTIONS, EFFECTS, LinesTaken, Unread, loose_run, match_run, named_match_run, order_run,
};
pub(crate) use window::Spacing;
pub(crate) use word_table::WordTable;
