//! The REPL: the language of files, one entry at a time, with undo.
//!
//! An entry is one top-level statement, however many lines it takes, or one loaded file. It takes
//! effect whole or not at all, so the entries in force are always a valid script: `:save` writes
//! that script, and `:undo` replays it. Only `terminal` and [`embedded`] know where lines come from.

mod assist;
mod commands;
mod commentary;
mod debugger;
mod duel;
mod embedded;
mod files;
mod input;
mod progress;
mod saved_paths;
mod screen;
mod script;
mod shorthand;
mod snapshots;
mod state;
#[cfg(feature = "terminal")]
mod terminal;
#[cfg(test)]
mod tests;
mod timeline;
mod tips;
mod view;

pub(crate) use assist::Completion;
pub(crate) use embedded::{EmbeddedPrompt, Manoeuvre};
pub(crate) use files::{Product, Storage};
#[cfg(feature = "terminal")]
pub(crate) use screen::Stream;
#[cfg(feature = "terminal")]
pub(crate) use state::Repl;
#[cfg(feature = "terminal")]
pub(crate) use terminal::{DiskStorage, answer_stdin, catch_ctrl_c};
