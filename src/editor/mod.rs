//! Help with writing scripts: fixes and formatting, what an editor shows, and the language server.

pub(crate) mod editing;
pub(crate) mod ide;
#[cfg(feature = "terminal")]
pub(crate) mod lsp;
