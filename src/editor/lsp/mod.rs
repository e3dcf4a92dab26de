//! The language server. Only this module knows LSP; what it shows comes from [`crate::editor::ide`].
//!
//! The main thread only keeps the open documents, and reads and writes messages. Checks and
//! requests run on other threads, each on a snapshot, so that none waits for another's script.

mod actions;
mod capabilities;
mod convert;
mod diagnostics;
mod documents;
mod query;
mod requests;
mod server;
mod snapshot;
mod transport;
mod uri;
mod workspace;

pub(crate) use server::serve;
