//! All the integration tests, built as one binary.

mod repl;
mod replay;
mod stress;
mod support;
