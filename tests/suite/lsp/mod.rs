//! `rbc lsp`, through the protocol.

mod editor;
mod features;
mod files;
mod protocol;
mod random_edits;
