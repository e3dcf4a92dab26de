//! The REPL: the language of files, one entry at a time, with undo.
//!
//! An entry is one top-level statement, however many lines it takes, or one loaded file. It takes
//! effect whole or not at all, so the entries in force are always a valid script: `:save` writes
//! that script, and `:undo` replays it. Only [`terminal`] knows where lines come from.

mod assist;
mod bot_paths;
mod commands;
mod commentary;
mod duel;
mod files;
mod input;
mod progress;
mod screen;
mod script;
mod shorthand;
mod snapshots;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod timeline;
mod tips;
mod view;

pub(crate) use screen::{Screen, Stream};
pub(crate) use state::Repl;
pub(crate) use terminal::{catch_ctrl_c, converse};
