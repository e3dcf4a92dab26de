//! Changes a script's text: applies fixes, and formats. Each takes a whole file's bytes and gives
//! new ones, or fails without a result, so that a file is changed whole or not at all.

mod fix;
mod format;
mod inclusion;

pub(crate) use fix::fix;
pub(crate) use format::{FormatError, format};
pub(crate) use inclusion::Inclusions;
