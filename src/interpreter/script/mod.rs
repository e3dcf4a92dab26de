//! The scripting language: values, variables, control flow and functions.
//!
//! Variables are resolved to slots before a statement runs, and the tree is then walked as it is.

mod builtins;
mod calls;
mod commands;
mod environment;
mod errors;
mod evaluate;
mod machine;
mod memory;
mod operators;
mod random;
mod resolve;
mod value;

pub(crate) use builtins::BUILTINS;
pub(super) use environment::Environment;
pub(super) use machine::Machine;
pub(super) use resolve::resolve;
