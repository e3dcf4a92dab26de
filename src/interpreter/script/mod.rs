//! The scripting language: values, variables, control flow and functions.
//!
//! The tree is walked as it is, with the slots that the analysis has given its variables.

mod builtins;
mod calls;
mod commands;
mod environment;
mod errors;
mod evaluate;
mod machine;
pub(crate) mod memory;
mod operators;
mod random;
mod value;

pub(super) use environment::Environment;
pub(super) use machine::Machine;
