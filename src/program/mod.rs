//! Builds and runs other people's programs, any number at a time and from any thread.
//!
//! Whatever a program does, it is held to limits of time, output and memory, and none of its
//! processes outlives its run. It is no sandbox: programs have the user's own rights.
//!
//! A command that runs programs holds [`Signals`] meanwhile, so that Ctrl-C and Ctrl-Z reach them.

mod build;
mod clock;
mod command;
mod dialogue;
mod exit;
mod java;
mod language;
mod line_ends;
#[cfg(target_os = "linux")]
mod linux;
mod pipes;
mod process;
mod process_tree;
mod script;
mod signals;
#[cfg(all(test, unix))]
mod tests;
#[cfg(windows)]
mod windows;

pub(crate) use build::{BuildError, BuildOptions, MissingCompiler, prepare};
pub(crate) use command::{Limits, Program, find_program, is_executable};
pub(crate) use dialogue::{Dialogue, NoLine};
pub(crate) use exit::{Crash, Exit};
pub(crate) use process::Stop;
pub(crate) use script::{has_crlf_interpreter, interpreter_line};
pub(crate) use signals::{Signals, catch_interrupt_keys};
