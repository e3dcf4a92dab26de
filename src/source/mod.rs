//! Files to numbered lines: loading, encodings and line ends. Nothing here knows the grammar.

mod decode;
mod disk;
mod file_set;
mod lines;
mod loader;

pub(crate) use decode::{Decoded, Encoding};
pub(crate) use disk::DiskLoader;
pub(crate) use file_set::FileSet;
pub(crate) use lines::{Ending, LINE_LIMIT, LineReader, Next, RawLine};
pub(crate) use loader::{Loader, NoFiles};
