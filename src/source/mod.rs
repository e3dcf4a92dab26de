//! Reads files as numbered lines, in any encoding and with any line ends, and writes files safely.
//! Nothing here knows the grammar.

mod decode;
mod disk;
pub(crate) mod editable;
mod encoding;
mod file_kind;
mod file_set;
#[cfg(feature = "terminal")]
pub(crate) mod interrupt;
mod lines;
mod loader;
#[cfg(feature = "terminal")]
pub(crate) mod output_file;
mod remembering;
#[cfg(feature = "terminal")]
pub(crate) mod search;
mod stored_lines;

pub(crate) use decode::Decoded;
pub(crate) use disk::{DiskLoader, INTERRUPTED};
pub(crate) use encoding::Encoding;
pub(crate) use file_kind::{
    ANSWER_EXTENSIONS, OutputKind, SCRIPT_EXTENSIONS, SOURCE_EXTENSIONS, has_extension, is_script,
    is_source, is_special, is_zip, read_head, require_regular_file, starts_as_executable,
};
pub(crate) use file_set::FileSet;
pub(crate) use lines::{BYTE_ORDER_MARK, Ending, LINE_LIMIT, LineReader, Next, RawLine};
pub(crate) use loader::{Loader, NoFiles};
pub(crate) use remembering::RememberingLoader;
pub(crate) use stored_lines::{StoredLines, read_limited};
