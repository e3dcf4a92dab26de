//! The read loop: included files, what happens after an error, and a hook for each line.
//!
//! Files, the REPL, every tool and the library all run scripts through a [`Session`].

mod bots;
mod contest_input;
mod files;
mod include;
mod library;
mod listeners;
mod options;
mod reader;
mod recognition;
mod saved_duels;
mod series;
mod state;
mod stepping;
#[cfg(test)]
mod tests;

pub(crate) use bots::BotSource;
pub(crate) use files::{FileCache, FileMention, LoadedFiles};
pub(crate) use include::{file_at, resolve};
pub use library::{Output, Runner, run};
pub(crate) use listeners::{Both, OnDiagnostic};
pub use options::Options;
pub(crate) use options::{DEFAULT_MAX_ERRORS, Preset};
pub(crate) use reader::{Abort, ScriptState};
pub(crate) use series::PracticeSeries;
pub(crate) use state::{Findings, Session};
pub(crate) use stepping::SteppedScript;

pub(crate) use crate::analysis::{FileRole, Tally};
pub(crate) use crate::interpreter::{LineRole, Listener, Needs, ReportCost, SeenLine};
