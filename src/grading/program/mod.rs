//! Builds and runs other people's programs, any number at a time and from any thread.
//!
//! Whatever a program does, it is held to limits of time, output and memory, and none of its
//! processes outlives its run. The programs of [`Builder::confining`] also run in a sandbox, while
//! all others have the user's own rights.
//!
//! A command that runs programs holds [`Signals`] meanwhile, so that Ctrl-C and Ctrl-Z reach them.

mod build;
mod clock;
mod command;
mod compilation;
mod dialect;
mod dialogue;
mod error;
mod exit;
mod file;
mod full_width;
mod helpers;
mod imports;
mod java;
mod language;
#[cfg(target_os = "linux")]
mod linux;
mod messages;
mod pipes;
mod process;
mod process_tree;
mod project;
mod rejection;
mod remarks;
mod sandbox;
mod script;
mod signals;
mod source;
#[cfg(all(test, unix))]
mod tests;
mod text;
mod tokens;
mod toolchain;
#[cfg(windows)]
mod windows;
mod workspace;

pub(crate) use build::Builder;
pub(crate) use clock::Stopwatch;
pub(crate) use command::{Limits, Program, ProgramRun, find_program, is_executable};
pub(crate) use dialogue::{Dialogue, NoLine};
pub(crate) use error::BuildError;
pub(crate) use exit::{Crash, Exit};
pub(crate) use file::ProgramFile;
pub(crate) use helpers::helper_sources;
pub(crate) use imports::is_header;
pub(crate) use process::Stop;
pub(crate) use project::Neighbours;
pub(crate) use remarks::Relevance;
pub(crate) use sandbox::run_hidden_command;
pub(crate) use script::{BadInterpreter, usable_interpreter};
pub(crate) use signals::Signals;
pub(crate) use workspace::scratch_folder;
