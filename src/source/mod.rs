//! Bytes to numbered lines: encodings, line ends and blocks. Nothing here knows the grammar.

mod decode;
mod lines;

pub(crate) use decode::{Decoded, Encoding};
pub(crate) use lines::{Ending, LINE_LIMIT, LineReader, Next, RawLine};
